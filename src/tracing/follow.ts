import { lengthBetween } from "../map/plane";
import { chain } from "../map/segments";
import type { Point } from "../map/units";
import type { Cells, Spot } from "./cells";
import type { Line } from "./skeleton";

/** In cells: how far the line may leave the stroke, and how near its start a stroke must end to be a ring. */
const REACH = 6;
const RING = 6;
/** What each cell off the stroke costs, and each sidestep, where the strongest pull is 1. */
const STRAYING = 0.07;
const SIDESTEP = 0.4;

/** The line near a hand's stroke along which `pull` is greatest. An end that `isHeld` stays where it was drawn. */
export function followStroke(
  cells: Cells,
  stroke: readonly Point[],
  pull: (spot: Spot) => number,
  isHeld: (cell: number) => boolean,
): Line {
  const drawn = cells.underAll(chain(stroke)).map(({ cell }) => cell);
  const distinct = drawn.filter((cell, i) => cell !== drawn[i - 1]);
  const spots = cells.spotsOf(distinct, 8);
  if (spots.length < 2) return [];
  const places = spots.map(({ cell }) => cells.place(cell));
  const choices = spots.map(({ cell, direction }, i) => {
    const [before, after] = [places[Math.max(0, i - 8)], places[Math.min(places.length - 1, i + 8)]];
    const angle = Math.atan2(after[1] - before[1], after[0] - before[0]);
    const held = (i === 0 || i === spots.length - 1) && isHeld(cell);
    return Array.from({ length: 2 * REACH + 1 }, (_, lane) => {
      const [x, y] = [-Math.sin(angle), Math.cos(angle)].map((share) => Math.round(share * (lane - REACH)));
      const aside = cell + y * cells.width + x;
      const barred = cells.inset(aside) < 0 || (held && lane !== REACH);
      return { cell: aside, pull: barred ? -Infinity : pull({ cell: aside, direction }) };
    });
  });
  const strongest =
    choices.reduce((sum, lanes) => sum + Math.max(...lanes.map(({ pull }) => pull)), 0) / choices.length || 1;

  let totals = choices[0].map(() => 0);
  const cameFrom = choices.map((lanes) => {
    const best = lanes.map((_, lane) => {
      const [from] = [lane, lane - 1, lane + 1]
        .filter((other) => other in totals)
        .map((other) => ({ other, total: totals[other] - (other === lane ? 0 : SIDESTEP) }))
        .sort((a, b) => b.total - a.total);
      return from;
    });
    totals = best.map(({ total }, lane) => total + lanes[lane].pull / strongest - STRAYING * Math.abs(lane - REACH));
    return best.map(({ other }) => other);
  });
  const line: Line = [];
  for (let i = choices.length - 1, lane = totals.indexOf(Math.max(...totals)); i >= 0; lane = cameFrom[i--][lane]) {
    line.push(choices[i][lane].cell);
  }
  const isRing = line.length > 4 * RING && lengthBetween(places[0], places[places.length - 1]) <= RING;
  return isRing ? [...line, line[0]] : line;
}
