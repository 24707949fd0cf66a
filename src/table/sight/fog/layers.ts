import { CELLS_PER_SPACE, Cells } from "../../../los/sight/cells";
import type { Box } from "../../../map/box";
import type { FogStart } from "../../../map/scene";
import type { Point } from "../../../map/units";
import type { Table, TableRecords } from "../../table";
import { cellsOf, chunkAt, chunkOf, chunksIn, emptyChunk } from "./chunks";

export interface Brushing {
  readonly revealed: Cells;
  readonly hidden: Cells;
}

export function fogStart(table: Table, scene: string): FogStart {
  return table.get("sceneStates", scene)?.fog ?? "sight";
}

function readBrushing({ revealed, hidden }: TableRecords["brushed"], id: string): Brushing {
  return { revealed: emptyChunk(id).read(revealed), hidden: emptyChunk(id).read(hidden) };
}

/** What the GM has brushed in one chunk. It must not be changed. */
export function brushingOf(table: Table, id: string): Brushing | undefined {
  return table.derived("brushed", id, readBrushing);
}

export function brushingIn(table: Table, scene: string, box: Box): Brushing {
  const [revealed, hidden] = [Cells.over(box), Cells.over(box)];
  for (const id of chunksIn(scene, revealed.box)) {
    const brushing = brushingOf(table, id);
    if (!brushing) continue;
    revealed.add(brushing.revealed);
    hidden.add(brushing.hidden);
  }
  return { revealed, hidden };
}

/** Whether the GM keeps this point from the players, whatever they could see. */
export function isConcealed(table: Table, scene: string, point: Point): boolean {
  if (table.on("brushed", scene).size === 0) return fogStart(table, scene) === "covered";
  const brushing = brushingOf(table, chunkAt(scene, point[0] * CELLS_PER_SPACE, point[1] * CELLS_PER_SPACE));
  if (brushing?.hidden.holds(point)) return true;
  return fogStart(table, scene) === "covered" && !brushing?.revealed.holds(point);
}

export function mayConceal(table: Table, scene: string): boolean {
  return fogStart(table, scene) === "covered" || table.on("brushed", scene).size > 0;
}

/** Nothing, on a scene where the GM has concealed nothing. */
export function concealedIn(table: Table, scene: string, box: Box): Cells | undefined {
  if (!mayConceal(table, scene)) return undefined;
  const { revealed, hidden } = brushingIn(table, scene, box);
  return fogStart(table, scene) === "covered" ? hidden.add(revealed.blank().fill().remove(revealed)) : hidden;
}

/** The ground that players know without looking. */
export function revealedIn(table: Table, scene: string, box: Box): Cells {
  const { revealed, hidden } = brushingIn(table, scene, box);
  return (fogStart(table, scene) === "uncovered" ? revealed.fill() : revealed).remove(hidden);
}

/** Makes one chunk of `fog` agree with what is explored and brushed. */
export function refreshFog(table: Table, scene: string, id: string): void {
  const start = fogStart(table, scene);
  const brushing = brushingOf(table, id);
  let chunk = start === "sight" ? table.get("explored", id) : undefined;
  if (brushing) {
    const shown = emptyChunk(id);
    if (start === "uncovered") shown.fill();
    else if (chunk) shown.add(cellsOf(chunk, id));
    shown.add(brushing.revealed).remove(brushing.hidden);
    const asItStarts = start === "uncovered" ? brushing.hidden.empty : shown.empty;
    chunk = asItStarts ? undefined : chunkOf(scene, shown);
  }
  if (chunk?.cells !== table.get("fog", id)?.cells) table.set("fog", id, chunk);
}

export function explore(table: Table, scene: string, cells: Cells): void {
  for (const id of chunksIn(scene, cells.box, (frame) => cells.anyIn(frame))) {
    const explored = table.derived("explored", id, cellsOf);
    if (explored?.covers(cells)) continue;
    const more = (explored?.copy() ?? emptyChunk(id)).add(cells);
    const chunk = chunkOf(scene, more);
    table.presume(cellsOf, chunk, more);
    table.set("explored", id, chunk);
    refreshFog(table, scene, id);
  }
}
