import { SCENE_LIMITS } from "../map/limits";
import { type Refusal, refuse } from "../refusal";
import { TABLE_LIMITS } from "../table/limits";
import type { LayoutRecords } from "../table/records/layout";
import type { Seat } from "../table/records/play";
import type { Records, Write } from "../table/records/records";
import type { SketchRecords } from "./documents";

// A browser checks these before it writes, and the server again before it saves.

type Edited = LayoutRecords & SketchRecords;

const MOST: Record<keyof Edited, readonly [count: number, what: string]> = {
  scenes: [TABLE_LIMITS.scenes, "scenes"],
  walls: [SCENE_LIMITS.walls, "walls"],
  terrain: [SCENE_LIMITS.spacesAcross ** 2, "spaces of terrain"],
  props: [SCENE_LIMITS.props, "props"],
  lights: [SCENE_LIMITS.lights, "lights"],
  notes: [SCENE_LIMITS.notes, "notes"],
  zones: [SCENE_LIMITS.zones, "zones"],
  stairs: [SCENE_LIMITS.stairEnds, "ends of stairs"],
  privateDrawings: [SCENE_LIMITS.drawings, "private drawings"],
  drawings: [SCENE_LIMITS.drawings, "drawings"],
};

/** Takes at most one write for each record. Writes that add nothing pass, even where a limit is already passed. */
export function checkCounts<Shape extends Partial<Edited>>(
  records: Records<Shape>,
  writes: readonly Write<Shape>[],
): Refusal | undefined {
  const growth = new Map<string, number>();
  const count = (collection: keyof Shape, record: unknown, by: number): void => {
    if (record === undefined) return;
    const place = `${String(collection)}/${(record as { scene?: string }).scene ?? ""}`;
    growth.set(place, (growth.get(place) ?? 0) + by);
  };
  for (const { collection, id, after } of writes) {
    count(collection, records.get(collection, id), -1);
    count(collection, after, 1);
  }
  for (const [place, added] of growth) {
    const [collection, scene] = place.split("/") as [keyof Edited, string];
    const [most, what] = MOST[collection];
    const held = scene ? records.on(collection, scene).size : records.all(collection).size;
    if (added > 0 && held + added > most) {
      return refuse("limit", `A ${scene ? "scene" : "table"} holds at most ${most} ${what}.`);
    }
  }
  return undefined;
}

export interface SketchRights {
  readonly seat: Seat;
  readonly scene: string;
  readonly locked: boolean;
}

export function checkSketchEdit(
  records: Records<SketchRecords>,
  writes: readonly Write<SketchRecords>[],
  { seat, scene, locked }: SketchRights,
): Refusal | undefined {
  if (seat.role === "display") return refuse("read-only", "A display can't draw.");
  if (seat.role === "player" && locked) return refuse("locked", "The GM has locked the drawings.");
  for (const { id, after } of writes) {
    if (after && after.scene !== scene) return refuse("other-scene", "That drawing is for another scene.");
    const others = [records.get("drawings", id), after].some((drawing) => drawing && drawing.seat !== seat.id);
    if (others && seat.role !== "gm") return refuse("not-yours", "You can change only your own drawings.");
  }
  return checkCounts(records, writes);
}
