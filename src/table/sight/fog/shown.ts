import { CELLS_PER_SPACE, Cells } from "../../../los/sight/cells";
import { type Box, grown } from "../../../map/box";
import type { Point } from "../../../map/units";
import type { SceneState } from "../../records/play";
import type { Chunk } from "../records";
import { cellsOf, chunkAt, chunksIn, emptyChunk } from "./chunks";

/** A `Table`, or a browser's records. */
export interface FogRecords {
  derived(collection: "fog", id: string, read: (chunk: Chunk, id: string) => Cells): Cells | undefined;
  get(collection: "sceneStates", id: string): SceneState | undefined;
}

/** How far past shown ground the picture is sent, so that the art of a wall shows. Its far corners are 0.47 space out. */
const MARGIN_CELLS = 3;

export function startsUncovered(records: FogRecords, scene: string): boolean {
  return records.get("sceneStates", scene)?.fog === "uncovered";
}

/** Whether players may be shown the ground at this point. */
export function groundShown(records: FogRecords, scene: string, point: Point): boolean {
  const id = chunkAt(scene, point[0] * CELLS_PER_SPACE, point[1] * CELLS_PER_SPACE);
  return records.derived("fog", id, cellsOf)?.holds(point) ?? startsUncovered(records, scene);
}

/** The shown ground, in a frame that holds the box. */
export function shownCells(records: FogRecords, scene: string, box: Box): Cells {
  const shown = Cells.over(box);
  const uncovered = startsUncovered(records, scene);
  if (uncovered) shown.fill();
  for (const id of chunksIn(scene, shown.box)) {
    const chunk = records.derived("fog", id, cellsOf);
    if (!chunk) continue;
    if (uncovered) shown.remove(emptyChunk(id).fill());
    shown.add(chunk);
  }
  return shown;
}

function widened(shown: Cells): Cells {
  const wide = shown.blank();
  const { wordsAcross, rows, words } = shown;
  for (let row = 0; row < rows; row++) {
    for (let word = 0; word < wordsAcross; word++) {
      const at = row * wordsAcross + word;
      const before = word > 0 ? words[at - 1] : 0;
      const after = word < wordsAcross - 1 ? words[at + 1] : 0;
      let spread = words[at];
      if ((spread | before | after) === 0) continue;
      for (let across = 0; across <= MARGIN_CELLS; across++) {
        if (across > 0) {
          spread |= (words[at] << across) | (before >>> (32 - across));
          spread |= (words[at] >>> across) | (after << (32 - across));
        }
        const down = Math.floor(Math.sqrt(MARGIN_CELLS ** 2 - across ** 2));
        for (let y = Math.max(0, row - down); y <= Math.min(rows - 1, row + down); y++) {
          wide.words[y * wordsAcross + word] |= spread;
        }
      }
    }
  }
  return wide;
}

/** Where a player may have the picture within a box: the shown ground, with its margin. */
export function shownWithMargin(records: FogRecords, scene: string, box: Box): Cells {
  return widened(shownCells(records, scene, grown(box, (MARGIN_CELLS + 1) / CELLS_PER_SPACE)));
}

/** Where `shownWithMargin` may differ once the `fog` record with this id has changed. */
export function fogBounds(id: string): Box {
  return grown(emptyChunk(id).box, MARGIN_CELLS / CELLS_PER_SPACE);
}
