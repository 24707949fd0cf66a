import equal from "fast-deep-equal";
import { pictureShift } from "../../src/map/picture-shift";
import type { Point } from "../../src/map/units";
import { isRefusal, type Refusal, refuse } from "../../src/refusal";
import { SKETCH, type SketchRecords } from "../../src/sync/documents";
import { checkSketchEdit, type SketchRights } from "../../src/sync/edit-rules";
import { SYNC_LIMITS } from "../../src/sync/limits";
import { CLOSE } from "../../src/sync/protocol";
import type { Decision } from "../../src/table/decision";
import { Records, type Write } from "../../src/table/records/records";
import { sceneOf } from "../../src/table/seats";
import type { Table } from "../../src/table/table";
import type { TableStore } from "../storage/table-store";
import type { Connection } from "./connection";
import { EditedDocument, type Staged } from "./edited-document";

export function sketchDocument(store: TableStore, scene: string): EditedDocument<SketchRecords> {
  return new EditedDocument(store, `sketch/${scene}`, SKETCH, SYNC_LIMITS.sketchBytes);
}

/** One scene's shared drawings. */
class Sketch {
  readonly document: EditedDocument<SketchRecords>;
  private readonly records = new Records<SketchRecords>();

  constructor(
    private readonly store: TableStore,
    scene: string,
  ) {
    this.document = sketchDocument(store, scene);
    this.records.apply(this.document.records());
  }

  /** Stages the drawings in new places. One that would be too far off the map stays where it is. */
  shift(move: (point: Point) => Point): Staged {
    const writes = Array.from(this.records.all("drawings"), ([id, drawing]): Write<SketchRecords> => {
      return { collection: "drawings", id, after: { ...drawing, points: drawing.points.map(move) } };
    });
    return this.stage(writes.filter((write) => SKETCH.parse(write, write.after).record));
  }

  stage(writes: readonly Write<SketchRecords>[]): Staged {
    const { document } = this;
    document.write(writes);
    return {
      checkSize: () => document.checkSize(),
      save: () => document.save(),
      publish: () => {
        this.records.apply(writes);
        document.publish();
      },
      discard: () => document.discard(),
    };
  }

  edit(update: Uint8Array, from: Connection, rights: SketchRights): Refusal | undefined {
    const { document } = this;
    try {
      const keys = document.receive(update, from);
      if (isRefusal(keys)) return keys;
      if (!document.hasStaged) return undefined;
      const entries = document.read(keys);
      // Every seat on the scene is sent the entry as it stands, so it must hold a drawing and nothing more.
      if (entries.some(({ id, after }) => !equal(document.doc.getMap("drawings").get(id), after))) {
        return refuse("invalid", "That isn't a drawing.");
      }
      const writes = entries.filter(({ id, after }) => !equal(this.records.get("drawings", id), after));
      const refusal = checkSketchEdit(this.records, writes, rights) ?? document.checkSize();
      if (refusal) return refusal;
      this.store.commit(() => document.save());
      this.records.apply(writes);
      document.publish();
      return undefined;
    } finally {
      document.discard();
    }
  }
}

/** The sketches that are open, each read and written only by the seats on its scene. */
export class Sketches {
  private readonly open = new Map<string, Sketch>();

  constructor(
    private readonly table: Table,
    private readonly store: TableStore,
  ) {}

  /** Closes the connection if its seat may not be on that scene, which can change at any moment. */
  admits(connection: Connection, scene: string): boolean {
    const seat = this.table.get("seats", connection.seatId);
    const here = seat?.role === "gm" ? this.table.get("scenes", scene) : seat && sceneOf(this.table, seat) === scene;
    if (!here) connection.close(CLOSE.notOnScene, "You have left the scene that these drawings were for.");
    return Boolean(here);
  }

  join(connection: Connection, scene: string): EditedDocument<SketchRecords> {
    const sketch = this.open.get(scene) ?? new Sketch(this.store, scene);
    this.open.set(scene, sketch);
    return sketch.document.join(connection, () => this.open.delete(scene));
  }

  /** A new scene gets the drawings that it comes with. Others keep their places on a picture that is laid differently. */
  follow({ changes, drawings }: Pick<Decision, "changes" | "drawings">): Staged[] {
    return changes.flatMap((change) => {
      if (change.collection !== "scenes") return [];
      if (!change.before && drawings?.size) {
        const writes = Array.from(drawings, ([id, after]) => ({ collection: "drawings" as const, id, after }));
        return new Sketch(this.store, change.id).stage(writes);
      }
      const [from, to] = [change.before?.picture, change.after?.picture];
      if (!from || from.id !== to?.id || equal(from, to)) return [];
      return (this.open.get(change.id) ?? new Sketch(this.store, change.id)).shift(pictureShift(from, to).forth);
    });
  }

  edit(update: Uint8Array, from: Connection, scene: string): Refusal | undefined {
    const sketch = this.open.get(scene);
    const seat = this.table.get("seats", from.seatId);
    for (const connection of sketch?.document.connections ?? []) this.admits(connection, scene);
    if (!seat || !from.open) return undefined;
    const locked = this.table.get("sceneStates", scene)?.sketchLocked ?? false;
    return sketch?.edit(update, from, { seat, scene, locked });
  }
}
