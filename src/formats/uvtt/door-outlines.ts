import { lengthBetween } from "../../map/plane";
import type { Wall } from "../../map/scene";
import { along, lengthOf } from "../../map/segments";

const JOINED = 1e-3;
const THICKEST_DOOR = 0.6;

/**
 * Arkenforge writes a door as four portals round its outline, which would have to be opened one by one.
 * Each outline becomes one door down its middle, and its two short sides become the frame.
 */
export function mergeDoorOutlines(portals: readonly Wall[]): { portals: Wall[]; frames: Wall[] } {
  const merged: Wall[] = [];
  const frames: Wall[] = [];
  for (let i = 0; i < portals.length; i++) {
    const sides = portals.slice(i, i + 4);
    const jambs = shortSides(sides);
    if (jambs) {
      merged.push({ ...sides[0], from: along(jambs[0], 0.5), to: along(jambs[1], 0.5) });
      frames.push(...jambs.map(({ from, to }): Wall => ({ from, to, kind: "wall" })));
      i += 3;
    } else {
      merged.push(portals[i]);
    }
  }
  return { portals: merged, frames };
}

function shortSides(sides: readonly Wall[]): Wall[] | undefined {
  if (sides.length < 4 || sides.some((side, i) => lengthBetween(side.to, sides[(i + 1) % 4].from) > JOINED))
    return undefined;
  const jambs = lengthOf(sides[0]) < lengthOf(sides[1]) ? [sides[0], sides[2]] : [sides[1], sides[3]];
  return jambs.every((jamb) => lengthOf(jamb) <= THICKEST_DOOR) ? jambs : undefined;
}
