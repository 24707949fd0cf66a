import { SCENE_LIMITS } from "../../map/limits";
import { TOUCH } from "../../map/plane";
import type { Wall } from "../../map/scene";
import { lengthOf } from "../../map/segments";
import { Fault } from "../checking";
import { type Frame, remarkOn } from "../map-file";
import { clip } from "./clip";
import { cutUnder, UNDER } from "./cut";
import { findBridges } from "./gaps";
import { indexSegments } from "./nearby";

/** A gap this narrow is a slip of the map maker's hand. */
export const CRACK = 0.1;

/** Clips to the picture, drops what has no length, cuts walls under portals, and bridges cracks. */
export function cleanWalls(
  drawnWalls: readonly Wall[],
  drawnPortals: readonly Wall[],
  frame: Frame,
): { walls: Wall[]; remarks: string[] } {
  const drawn = [drawnWalls, drawnPortals].map((some) => some.filter((wall) => lengthOf(wall) > TOUCH));
  const [walls, portals] = drawn.map((some) => some.flatMap((wall) => clip(wall, frame) ?? []));
  const outside = drawn.flat().length - walls.length - portals.length;
  checkWallCount(walls.length + portals.length);

  const portalsNear = indexSegments(portals);
  const kept: Wall[] = [];
  let cut = 0;
  for (const wall of walls) {
    const pieces = cutUnder(wall, portalsNear(wall, UNDER + TOUCH));
    if (pieces[0] !== wall) cut++;
    kept.push(...pieces);
    checkWallCount(kept.length + portals.length);
  }
  kept.push(...portals);

  const bridges = findBridges(kept, CRACK);
  checkWallCount(kept.length + bridges.length);
  return {
    walls: [...kept, ...bridges],
    remarks: [
      ...remarkOn(outside, "wall", (some) => `Left out ${some} beyond the picture.`),
      ...remarkOn(cut, "wall", (some) => `Cut ${some} that lay under a door or window.`),
      ...remarkOn(bridges.length, "crack", (some) => `Closed ${some} between walls that nearly met.`),
    ],
  };
}

export function checkWallCount(count: number): void {
  if (count <= SCENE_LIMITS.walls) return;
  throw new Fault(`This map has too many walls. A scene holds at most ${SCENE_LIMITS.walls}.`, "over-limit");
}
