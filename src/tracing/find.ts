import { findBridges } from "../formats/walls/gaps";
import { SCENE_LIMITS } from "../map/limits";
import type { GridKind, Wall } from "../map/scene";
import { along, distanceTo, lengthOf, type Segment } from "../map/segments";
import { sumBy } from "../numbers";
import { type Refusal, refuse } from "../refusal";
import { growForest, judgeCells, type Likeness, type Random } from "./forest";
import { lessonsFrom, sortFinds, type Taught } from "./lessons";
import { findLines } from "./lines";
import type { Planes } from "./planes";
import { SAME_WALL, straighten } from "./straighten";

export interface Examples {
  /** The solid ones are learnt from. None is found again. */
  readonly walls: readonly Wall[];
  /** Where there is no wall. */
  readonly struck: readonly Segment[];
  readonly grid: GridKind;
}

export interface Found {
  readonly ok: true;
  readonly walls: readonly Segment[];
  /** How like a wall each cell is. */
  readonly strength: Float32Array;
}

/** The second learns also from the first one's surest finds, and from what it nearly took for walls. */
const ROUNDS = 2;
/** The first learns from features with this much noise, as a share of their spread. */
const NOISE = 0.4;
/** In spaces. Any gap up to this wide is closed. */
const CRACK = 0.45;

const TOO_MANY = refuse("over-limit", `That would make more than the ${SCENE_LIMITS.walls} walls that a scene holds.`);
const COVERED = refuse("over-limit", "Walls cover too much of this picture to learn from.");
const NO_EXAMPLES = refuse(
  "no-examples",
  "Draw along a few of the picture's walls first, to show what they look like.",
);

/** The picture's other walls, learnt from these examples alone. The same input always gives the same walls. */
export function findWalls(
  planes: Planes,
  { walls, struck, grid }: Examples,
  onProgress: (done: number) => void = () => {},
): Found | Refusal {
  const { cells } = planes;

  if (sumBy(walls, (wall) => lengthOf(wall)) * cells.scale[0] > 2 * cells.count) return COVERED;
  const drawn = cells.underAll(
    walls.filter(({ kind }) => kind === "wall" || kind === "door" || kind === "secret-door"),
  );
  if (drawn.length === 0) return NO_EXAMPLES;
  const settled = {
    drawn: cells.near(cells.underAll(walls), 0),
    struck: cells.near(cells.underAll(struck), SAME_WALL),
  };
  const random = seeded();
  let taught: Taught = { drawn, struck: cells.underAll(struck), sure: [], unsure: [], tempting: [] };
  let likeness: Likeness | undefined;
  for (let round = 1; ; round++) {
    const lessons = lessonsFrom(cells, taught, random);
    const forest = growForest(planes, lessons.walls, lessons.others, random, round === 1 ? NOISE : 0);
    likeness = judgeCells(planes, forest, likeness, (done) => onProgress((round - 1 + done) / ROUNDS));
    const lines = findLines(cells, likeness, settled);
    if (round === ROUNDS) {
      const found = withCracksClosed(straighten(cells, lines, walls, grid), walls, struck);
      return found.length + walls.length > SCENE_LIMITS.walls
        ? TOO_MANY
        : { ok: true, walls: found, strength: likeness.strength };
    }
    taught = { ...taught, ...sortFinds(cells, lines, likeness) };
  }
}

function withCracksClosed(found: readonly Segment[], walls: readonly Wall[], struck: readonly Segment[]): Segment[] {
  const all = [...found.map((wall): Wall => ({ ...wall, kind: "wall" })), ...walls];
  const isStruck = (crack: Segment): boolean => struck.some((wall) => distanceTo(wall, along(crack, 0.5)) < CRACK / 2);
  const cracks = findBridges(all, CRACK).filter((crack) => !isStruck(crack));
  return [...found, ...cracks.map(({ from, to }) => ({ from, to }))];
}

function seeded(): Random {
  let state = 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}
