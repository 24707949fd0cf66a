import type { Cells } from "../../los/sight/cells";
import type { Box } from "../../map/box";
import { clampSpace, type Grid } from "../../map/grid";
import type { Ground } from "../../map/ground";
import type { Terrain } from "../../map/scene";
import type { Space } from "../../map/units";
import { terrainId } from "../layout";
import type { Table } from "../table";

/** The terrain in and just round a box, by way of the box's spaces or the scene's records, whichever are fewer. */
export function terrainIn(ground: Ground, records: ReadonlyMap<string, Terrain>, box: Box): Terrain[] {
  if (records.size === 0) return [];
  const { grid } = ground;
  const [left, top] = clampSpace(grid, grid.spaceAt([box.left - 1, box.top - 1]));
  const [right, bottom] = clampSpace(grid, grid.spaceAt([box.right + 1, box.bottom + 1]));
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
      const kind = ground.terrainAt([column, row]);
      if (kind) found.push({ at: [column, row], kind });
    }
  }
  return found;
}

const darkened = new WeakMap<Ground, { version: number; any: boolean }>();

/** Most scenes have none, and every step of a walk asks. */
export function darknessIn(ground: Ground, records: ReadonlyMap<string, Terrain>, box: Box): Terrain[] {
  const isDarkness = ({ kind }: Terrain): boolean => kind === "darkness";
  if (darkened.get(ground)?.version !== ground.version) {
    darkened.set(ground, { version: ground.version, any: [...records.values()].some(isDarkness) });
  }
  return darkened.get(ground)?.any ? terrainIn(ground, records, box).filter(isDarkness) : [];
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
  return SAMPLES.some((offset) => cells.holds([centre[0] + offset[0], centre[1] + offset[1]]));
}

/** Makes the party's memory of one space agree with the ground. */
export function learnSpace(table: Table, scene: string, ground: Ground, at: Space): void {
  const kind = ground.terrainAt(at);
  const id = terrainId(scene, at);
  if (table.get("seenTerrain", id)?.kind !== kind) table.set("seenTerrain", id, kind && { scene, at, kind });
}

/** Learns each space in a box that the party has wrong and that `shows`. */
export function learnTerrain(table: Table, scene: string, box: Box, shows: (space: Space) => boolean): void {
  const [ground, seen] = [table.ground(scene), table.seenGround(scene)];
  if (!ground || !seen) return;
  const there = terrainIn(ground, table.on("terrain", scene), box);
  const remembered = terrainIn(seen, table.on("seenTerrain", scene), box);
  for (const { at } of there.concat(remembered)) {
    if (ground.terrainAt(at) !== seen.terrainAt(at) && shows(at)) learnSpace(table, scene, ground, at);
  }
}
