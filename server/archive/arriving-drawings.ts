import { addTo } from "../../src/collections";
import type { SketchRecords } from "../../src/sync/documents";
import { checkCounts } from "../../src/sync/edit-rules";
import { Records, type Write } from "../../src/table/records/records";
import { sketchDocument } from "../rooms/sketch";
import type { TableStore } from "../storage/table-store";
import { ArchiveError } from "./zip-reader";

/** About as many as one scene has room for. */
const POINTS_AT_ONCE = 250_000;

/** Saves an export's shared drawings as they are read. Those of all its scenes may be more than memory holds. */
export class ArrivingDrawings {
  private readonly byScene = new Map<string, Write<SketchRecords>[]>();
  private points = 0;

  constructor(private readonly store: TableStore) {}

  add(write: Write<SketchRecords>): void {
    addTo(this.byScene, write.after?.scene ?? "", write);
    this.points += write.after?.points.length ?? 0;
    if (this.points > POINTS_AT_ONCE) this.save();
  }

  save(): void {
    for (const [scene, writes] of this.byScene) {
      const sketch = sketchDocument(this.store, scene);
      sketch.write(writes);
      const refusal = checkCounts(new Records<SketchRecords>(), sketch.records()) ?? sketch.checkSize();
      if (refusal) throw new ArchiveError(refusal.message, "too-large");
      sketch.save();
    }
    this.byScene.clear();
    this.points = 0;
  }
}
