import { type Refusal, refuse } from "../refusal";
import { noRoomIn } from "../table/limits";
import type { Seat } from "../table/records/play";
import type { Records, Write } from "../table/records/records";
import type { SketchRecords } from "./documents";

// A browser checks these before it writes, and the server again before it saves.

/** Takes at most one write for each record. Writes that add nothing pass, even where a limit is already passed. */
export function checkCounts<Shape>(records: Records<Shape>, writes: readonly Write<Shape>[]): Refusal | undefined {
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
    const [collection, scene] = place.split("/") as [keyof Shape, string];
    const refusal = added > 0 && noRoomIn(records, collection, scene, added);
    if (refusal) return refusal;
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
