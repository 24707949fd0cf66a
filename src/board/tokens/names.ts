import { addTo } from "../../collections";
import { type Box, shareArea } from "../../map/box";
import type { Point } from "../../map/units";

/** How far a name may reach past its token on a side where nobody stands, in spaces. */
const OVERHANG = 0.5;
/** The most of a space that a name under a token is ever high. */
const DEPTH = 0.5;
/** Tokens are round, so a corner of a space is still free. */
const SLACK = 0.08;

/** The number that tells "Goblin 12" from the other goblins. */
export function copyNumber(name: string): string | undefined {
  return /\S\s+(\d{1,4})\s*$/.exec(name)?.[1];
}

export function withoutNumber(name: string): string {
  return copyNumber(name) ? name.replace(/\s+\d+\s*$/, "") : name;
}

export interface Disc {
  readonly centre: Point;
  readonly width: number;
}

function boxOf({ centre: [x, y], width }: Disc): Box {
  const half = width / 2 - SLACK;
  return { left: x - half, top: y - half, right: x + half, bottom: y + half };
}

/** How far a name may reach to each side of its token's middle, in spaces. */
export type Room = readonly [left: number, right: number];

function under({ centre: [x, y], width }: Disc, [left, right]: Room): Box {
  return { left: x - left + SLACK, top: y + width / 2, right: x + right - SLACK, bottom: y + width / 2 + DEPTH };
}

function cellsOf({ left, top, right, bottom }: Box): number[] {
  const cells = [];
  for (let y = Math.floor(top); y <= bottom; y++)
    for (let x = Math.floor(left); x <= right; x++) cells.push(y * 100_000 + x);
  return cells;
}

/** The room for a name under each token, clear of the others and their names. Both sides are 0 if there is none. */
export function roomForNames(discs: readonly Disc[]): Room[] {
  const cells = new Map<number, Disc[]>();
  const widest = (disc: Disc): Box => under(disc, [disc.width / 2 + OVERHANG, disc.width / 2 + OVERHANG]);
  for (const disc of discs) {
    for (const cell of cellsOf({ ...widest(disc), top: boxOf(disc).top })) addTo(cells, cell, disc);
  }
  return discs.map((disc) => {
    const meets = (box: Box, part: (other: Disc) => Box): boolean =>
      cellsOf(box).some((cell) => cells.get(cell)?.some((other) => other !== disc && shareArea(box, part(other))));
    const [half, far] = [disc.width / 2, disc.width / 2 + OVERHANG];
    if (meets(under(disc, [half, half]), boxOf)) return [0, 0];
    const reach = (side: Room): number =>
      meets(under(disc, side), boxOf) || meets(under(disc, side), widest) ? half : far;
    return [reach([far, 0]), reach([0, far])];
  });
}

const letters = new Intl.Segmenter();

function first(word: string, count: number): string {
  return Array.from(letters.segment(word), ({ segment }) => segment)
    .slice(0, count)
    .join("");
}

/** "Wren" is W, "Old Tom" OT, and "Goblin 12" G12. */
export function initials(name: string): string {
  const [head = "", ...rest] = name.trim().split(/\s+/);
  const last = rest.at(-1) ?? "";
  return (first(head, 1) + first(last, /^\d+$/.test(last) ? 3 : 1)).toUpperCase();
}
