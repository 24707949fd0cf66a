import { CELLS_PER_SPACE, Cells } from "../../../los/sight/cells";
import type { Box } from "../../../map/box";
import type { FogStart } from "../../../map/scene";
import type { Point } from "../../../map/units";
import type { Table, TableRecords } from "../../table";
import { cellsOf, chunkAt, chunkOf, chunksIn, emptyChunk } from "./chunks";

type Brushed = TableRecords["brushed"];

export interface Brushing {
  readonly revealed: Cells;
  readonly hidden: Cells;
}

export function fogStart(table: Table, scene: string): FogStart {
  return table.get("sceneStates", scene)?.fog ?? "sight";
}

function readBrushing({ revealed, hidden }: Brushed, id: string): Brushing {
  return { revealed: emptyChunk(id).read(revealed), hidden: emptyChunk(id).read(hidden) };
}

/** What the GM has brushed in one chunk. It must not be changed. */
export function brushingOf(table: Table, id: string): Brushing | undefined {
  return table.derived("brushed", id, readBrushing);
}

export function brushedIn(table: Table, scene: string, box: Box, how: keyof Brushing): Cells {
  const cells = Cells.over(box);
  for (const id of chunksIn(scene, cells.box)) {
    const brushing = table.get("brushed", id)?.[how] && brushingOf(table, id);
    if (brushing) cells.add(brushing[how]);
  }
  return cells;
}

/** Whether the GM keeps this point from the players, whatever they could see. */
export function isConcealed(table: Table, scene: string, point: Point): boolean {
  if (table.on("brushed", scene).size === 0) return fogStart(table, scene) === "covered";
  const brushing = brushingOf(table, chunkAt(scene, point[0] * CELLS_PER_SPACE, point[1] * CELLS_PER_SPACE));
  if (brushing?.hidden.holds(point)) return true;
  return fogStart(table, scene) === "covered" && !brushing?.revealed.holds(point);
}

export function concealsAny(table: Table, scene: string): boolean {
  return fogStart(table, scene) === "covered" || [...table.on("brushed", scene).values()].some(({ hidden }) => hidden);
}

/** Whether a change to a chunk of `brushed` bears on sight. To reveal ground doesn't, unless it was kept from players. */
export function altersConcealed(table: Table, scene: string, before?: Brushed, after?: Brushed): boolean {
  return fogStart(table, scene) === "covered" || (before?.hidden ?? "") !== (after?.hidden ?? "");
}

/** The ground that the GM keeps from the players, whatever they could see. */
export function concealedIn(table: Table, scene: string, box: Box): Cells {
  const hidden = brushedIn(table, scene, box, "hidden");
  if (fogStart(table, scene) !== "covered") return hidden;
  return hidden.add(
    hidden
      .blank()
      .fill()
      .remove(brushedIn(table, scene, box, "revealed")),
  );
}

/** The ground that players know without looking. */
export function revealedIn(table: Table, scene: string, box: Box): Cells {
  const revealed =
    fogStart(table, scene) === "uncovered" ? Cells.over(box).fill() : brushedIn(table, scene, box, "revealed");
  return revealed.remove(brushedIn(table, scene, box, "hidden"));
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
