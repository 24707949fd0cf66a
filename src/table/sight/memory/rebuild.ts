import { Cells } from "../../../los/sight/cells";
import { columnFrom, columnMiddle, rowMiddle } from "../../../los/sight/raster";
import { enclosing, grown, mapBox } from "../../../map/box";
import { createGrid } from "../../../map/grid";
import type { Ground } from "../../../map/ground";
import type { Scene } from "../../../map/scene";
import type { Point } from "../../../map/units";
import type { Table } from "../../table";
import { boxOfChunk, cellsOf, chunkOf, chunksIn, emptyChunk } from "../fog/chunks";
import { brushedIn, refreshFog } from "../fog/layers";
import { setBrushing } from "../fog/paint";
import { shownCells } from "../fog/shown";
import type { SightRecords } from "../records";
import type { SceneChanges } from "../scene-changes";
import { Revealer } from "./revealer";

export function clear(table: Table, scene: string, ...collections: (keyof SightRecords)[]): void {
  for (const collection of collections) {
    for (const id of [...table.on(collection, scene).keys()]) table.set(collection, id, undefined);
  }
}

/** Follows the GM's brush, or its undoing, in these chunks. Returns whether the party may have forgotten anything. */
export function followBrush(table: Table, scene: string, ground: Ground, ids: readonly string[]): boolean {
  const box = ids.map(boxOfChunk).reduce(enclosing);
  const before = shownCells(table, scene, box);
  for (const id of ids) refreshFog(table, scene, id);
  const after = shownCells(table, scene, box);
  const revealer = new Revealer(table, scene, ground);
  const lost = before
    .copy()
    .add(brushedIn(table, scene, box, "hidden"))
    .remove(after);
  if (!lost.empty) revealer.takeBack(lost, shownCells(table, scene, grown(box, 8)));
  const gained = after.remove(before);
  if (!gained.empty) revealer.show(gained);
  return !lost.empty;
}

/** Forgets the explored ground or, if the reset is being undone, brings it back. */
function followReset(table: Table, scene: string, { before, after }: NonNullable<SceneChanges["reset"]>): void {
  const undone = (before?.resets ?? 0) - (after?.resets ?? 0);
  if (undone < 0) clear(table, scene, "explored");
  for (const [id, text] of undone > 0 && before ? before.chunks : []) {
    const since = table.get("explored", id);
    const cells = emptyChunk(id).read(text);
    table.set("explored", id, chunkOf(scene, since ? cells.add(cellsOf(since, id)) : cells));
  }
}

/** Moves the fog with the picture, so that it goes on covering the same part of it. */
function followPicture(table: Table, before: Scene, after: Scene): void {
  const [was, is] = [before.picture, after.picture];
  if (!was || was.id !== is?.id) return;
  const scale = is.pixels / was.pixels;
  const source = (point: Point): Point => [
    was.origin[0] + (point[0] - is.origin[0]) * scale,
    was.origin[1] + (point[1] - is.origin[1]) * scale,
  ];
  const [oldBox, box] = [mapBox(createGrid(before.grid)), mapBox(createGrid(after.grid))];
  const moved = (old: Cells): Cells => {
    const cells = Cells.over(box);
    const columns = old.empty ? 0 : columnFrom(box.right);
    for (let row = 0; row < cells.rows; row++) {
      for (let column = 0; column < columns; column++) {
        if (old.holds(source([columnMiddle(column), rowMiddle(row)]))) cells.addRun(row, column, column + 1);
      }
    }
    return cells;
  };

  const scene = after.id;
  const old = Cells.over(oldBox);
  for (const [id, chunk] of table.on("explored", scene)) old.add(cellsOf(chunk, id));
  const brushed = (["revealed", "hidden"] as const).map((how) => brushedIn(table, scene, oldBox, how));
  const [explored, revealed, hidden] = [old, ...brushed].map(moved);
  clear(table, scene, "explored", "brushed", "forgotten");
  for (const id of chunksIn(scene, box)) {
    const cells = emptyChunk(id).add(explored);
    if (!cells.empty) table.set("explored", id, chunkOf(scene, cells));
    setBrushing(table, scene, id, { revealed: emptyChunk(id).add(revealed), hidden: emptyChunk(id).add(hidden) });
  }
}

/** Starts the party's memory of a scene afresh, from the ground that it may be shown. */
export function rebuild(table: Table, scene: Scene, ground: Ground, changed: SceneChanges): void {
  const { id } = scene;
  if (changed.regridded) followPicture(table, changed.regridded, scene);
  else if (changed.reset && !changed.made) followReset(table, id, changed.reset);
  const chunks = (["fog", "explored", "brushed"] as const).flatMap((name) => [...table.on(name, id).keys()]);
  for (const chunk of new Set(chunks)) refreshFog(table, id, chunk);
  // A scene that is back from being deleted brings its memory with it.
  if (changed.made && table.on("seenWalls", id).size + table.on("seenProps", id).size > 0) return;
  clear(table, id, "seenWalls", "seenTerrain", "seenProps", "seenLights", "staleWalls");
  const shown = shownCells(table, id, grown(mapBox(ground.grid), 1));
  if (!shown.empty) new Revealer(table, id, ground).show(shown);
}
