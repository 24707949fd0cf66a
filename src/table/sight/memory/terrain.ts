import equal from "fast-deep-equal";
import type { Cells } from "../../../los/sight/cells";
import type { Box } from "../../../map/box";
import { clampSpace, type Grid } from "../../../map/grid";
import type { Ground } from "../../../map/ground";
import type { Terrain } from "../../../map/scene";
import type { Space } from "../../../map/units";
import { terrainId } from "../../records/layout";
import type { Table } from "../../table";

/** The first and last of the spaces in and just round a box. */
function spacesRound(grid: Grid, box: Box): [Space, Space] {
  return [
    clampSpace(grid, grid.spaceAt([box.left - 1, box.top - 1])),
    clampSpace(grid, grid.spaceAt([box.right + 1, box.bottom + 1])),
  ];
}

/** The terrain in and just round a box, by way of the box's spaces or the scene's records, whichever are fewer. */
export function terrainIn(ground: Ground, records: ReadonlyMap<string, Terrain>, box: Box): Terrain[] {
  if (records.size === 0) return [];
  const [[left, top], [right, bottom]] = spacesRound(ground.grid, box);
  const found: Terrain[] = [];
  if (records.size < (right - left + 1) * (bottom - top + 1)) {
    for (const terrain of records.values()) {
      const { at } = terrain;
      if (at[0] >= left && at[0] <= right && at[1] >= top && at[1] <= bottom) found.push(terrain);
    }
    return found;
  }
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      const terrain = ground.paintAt([column, row]);
      if (terrain) found.push(terrain);
    }
  }
  return found;
}

const SAMPLES = [
  [0, 0],
  [-0.3, -0.3],
  [0.3, -0.3],
  [-0.3, 0.3],
  [0.3, 0.3],
];

/** Whether enough of a space is among the cells to tell its terrain. */
export function showsSpace(grid: Grid, cells: Cells, space: Space): boolean {
  const centre = grid.centre(space);
  for (const offset of SAMPLES) if (cells.holdsAt(centre[0] + offset[0], centre[1] + offset[1])) return true;
  return false;
}

/** Makes the party's memory of one space agree with the ground. */
export function learnSpace(table: Table, scene: string, ground: Ground, at: Space): void {
  const id = terrainId(scene, at);
  const seen = ground.paintAt(at) && table.get("terrain", id);
  if (!equal(table.get("seenTerrain", id), seen)) table.set("seenTerrain", id, seen);
}

/** Learns each space in a box that the party has wrong and that `shows`. */
export function learnTerrain(table: Table, scene: string, box: Box, shows: (space: Space) => boolean): void {
  const [ground, seen] = [table.ground(scene), table.seenGround(scene)];
  if (!ground || !seen || table.on("terrain", scene).size + table.on("seenTerrain", scene).size === 0) return;
  for (const at of ground.terrainUnlike(seen, ...spacesRound(ground.grid, box))) {
    if (shows(at)) learnSpace(table, scene, ground, at);
  }
}
