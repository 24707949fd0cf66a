import { Cells } from "../../los/sight/cells";
import { type Box, enclosing, meet } from "../../map/box";
import type { Look } from "./look";

/** Looks that lie together, so that a party spread over a large map doesn't work on all the ground between. */
export function inGroups(looks: readonly Look[], boxFor = (look: Look): Box | undefined => look.box): Look[][] {
  const groups: { box: Box; looks: Look[] }[] = [];
  for (const look of looks) {
    const box = boxFor(look);
    if (!box) continue;
    const group = groups.find((other) => meet(other.box, box));
    if (group) {
      group.box = enclosing(group.box, box);
      group.looks.push(look);
    } else groups.push({ box, looks: [look] });
  }
  return groups.map((group) => group.looks);
}

export function boxOf(looks: readonly Look[]): Box {
  return looks.map(({ box }) => box).reduce(enclosing);
}

export function cellsSeenBy(looks: readonly Look[]): Cells {
  return looks.reduce((cells, look) => cells.add(look.cells), Cells.over(boxOf(looks)));
}
