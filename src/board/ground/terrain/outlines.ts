import { addTo } from "../../../collections";
import { type Box, grown } from "../../../map/box";
import { clampSpace, type Grid, spacesWithin } from "../../../map/grid";
import type { Ground } from "../../../map/ground";
import { pointAlong } from "../../../map/plane";
import { bodyHolds, type Prop } from "../../../map/props/prop";
import type { Terrain } from "../../../map/scene";
import type { Point, Space } from "../../../map/units";
import { pathOf, scatter } from "../../draw/canvas";
import { borderOf } from "../../marks/shapes";

/** How far a space's paint may change the drawing round it. Tiles that look this far past their edges agree. */
export const TERRAIN_REACH = 2.5;

/** Every space in and round a box, bare ones too. The outermost are repeated past the map's edge, so no border is drawn there. */
export function spacesRound(ground: Ground, box: Box): Terrain[] {
  const { grid } = ground;
  const wide = grown(box, TERRAIN_REACH);
  const [[left, top], [right, bottom]] = [grid.spaceAt([wide.left, wide.top]), grid.spaceAt([wide.right, wide.bottom])];
  const found: Terrain[] = [];
  for (let row = Math.max(top, -2); row <= Math.min(bottom, grid.rows + 1); row++) {
    for (let column = Math.max(left, -2); column <= Math.min(right, grid.columns + 1); column++) {
      found.push({ ...ground.paintAt(clampSpace(grid, [column, row])), at: [column, row] });
    }
  }
  return found;
}

/** A player can't see the ground under a prop that blocks sight, so the surface beside it is carried on beneath it. */
export function carriedUnder(ground: Ground, terrain: Terrain[], props: readonly Prop[]): Terrain[] {
  const { grid } = ground;
  const covers = props.map((prop): Prop => ({ ...prop, size: [prop.size[0] + 1, prop.size[1] + 1] }));
  return terrain.map((space) => {
    if (space.surface || !covers.some((prop) => bodyHolds(prop, grid.centre(space.at)))) return space;
    const near = spacesWithin(grid, space.at, 2).map((at) => ground.paintAt(at)?.surface);
    return { ...space, surface: near.find((surface) => surface && surface !== "pit") };
  });
}

function whole(length: number): number {
  return Math.round(length * 97);
}

/** From 0 to 1, and always the same at one point. */
export function luckAt([x, y]: Point, salt: number): number {
  return scatter(whole(x), whole(y), salt);
}

export function jostled(point: Point, by: number): Point {
  return [point[0] + by * (2 * luckAt(point, 1) - 1), point[1] + by * (2 * luckAt(point, 2) - 1)];
}

/** The corners round these spaces, with the spaces on the right hand. Squares that touch at a corner are joined. */
export function loopsRound(grid: Grid, spaces: readonly Space[]): Point[][] {
  const keyOf = ([x, y]: Point): number => whole(x) * 200_000 + whole(y);
  const sides = new Set(borderOf(grid, spaces));
  const leaving = new Map<number, [Point, Point][]>();
  for (const side of sides) addTo(leaving, keyOf(side[0]), side);
  const loops: Point[][] = [];
  for (const first of sides) {
    const loop: Point[] = [];
    for (let side = first; sides.delete(side); ) {
      const [from, to] = side;
      loop.push(from);
      const turnsLeft = ([, next]: readonly Point[]): boolean =>
        (to[0] - from[0]) * (next[1] - to[1]) < (to[1] - from[1]) * (next[0] - to[0]);
      const ways = leaving.get(keyOf(to)) ?? [];
      side = ways.find(turnsLeft) ?? ways[0];
    }
    loops.push(loop);
  }
  return loops;
}

/** A curve that loses the grid's steps, as a bank or a verge does. Unless it is `winding`, it keeps near its corners. */
export function softOutline(grid: Grid, spaces: readonly Space[], winding: boolean): Path2D {
  return pathOf((path) => {
    for (const loop of loopsRound(grid, spaces)) {
      const middles = loop.map((corner, i) => pointAlong(corner, loop[(i + 1) % loop.length], 0.5));
      // A long bend is eased further than a lone space could bear.
      const bends = middles.map((middle, i) => {
        const [before, after] = [middles.at(i - 1) ?? middle, middles[(i + 1) % middles.length]];
        const [x, y] = jostled(middle, 0.06);
        const eased = pointAlong(middle, pointAlong(before, after, 0.5), winding && loop.length > 8 ? 0.4 : 0);
        return [eased[0] + x - middle[0], eased[1] + y - middle[1]] as const;
      });
      path.moveTo(...pointAlong(bends[bends.length - 1], bends[0], 0.5));
      for (const [i, bend] of bends.entries()) {
        path.quadraticCurveTo(...bend, ...pointAlong(bend, bends[(i + 1) % bends.length], 0.5));
      }
    }
  });
}
