import { HEAVY } from "../../server/threads/heavy";
import { SCENE_LIMITS } from "../../src/map/limits";
import { stampAt } from "../../src/map/props/prop";
import type { Terrain, Wall } from "../../src/map/scene";
import type { Space } from "../../src/map/units";
import { TABLE_LIMITS } from "../../src/table/limits";
import type { PlannedToken, ScenePlan } from "../../src/table/records/scene-plan";
import { PARTY } from "../../src/tokens/piece";
import { seededRandom } from "./random";

const ACROSS = SCENE_LIMITS.spacesAcross;

/** How much a scene holds, and what is then done on it. `added` of its tokens come later, and a hero grows to `size`. */
export type Fullness = Readonly<
  Record<"across" | "walls" | "lights" | "radius" | "props" | "tokens" | "added" | "steps" | "size" | "seats", number>
>;

export const AT_THE_LIMITS: Fullness = {
  ...SCENE_LIMITS,
  across: ACROSS,
  radius: 100,
  added: 200,
  steps: TABLE_LIMITS.pathLength,
  size: 10,
  seats: TABLE_LIMITS.seats,
};

/** As much as leaves its table within this weight. */
export function fullnessAt(weight: number): Fullness {
  const share = (heavy: number, step = 1): number => step * Math.floor((heavy * weight) / step);
  const added = Math.max(1, share(HEAVY.tokenSpaces / 30));
  return {
    across: 2 * Math.floor(Math.sqrt(share(HEAVY.spaces)) / 2),
    // With as many painted spaces, they nearly fill the largest message.
    walls: share(600),
    lights: share(HEAVY.light / 100),
    radius: 10,
    props: share(100),
    // Each that is added takes 16 spaces.
    tokens: share(HEAVY.tokenSpaces) - 15 * added,
    added,
    steps: share(HEAVY.steps, 4),
    size: 1,
    seats: HEAVY.seats,
  };
}

/** Every space of so many rows painted, and all of it shown to the players. */
export function paintedScene(rows: number = ACROSS): ScenePlan {
  const terrain = Array.from({ length: ACROSS * rows }, (_, i): Terrain => {
    return { at: [i % ACROSS, Math.floor(i / ACROSS)], kind: "rubble" };
  });
  const grid = { kind: "square", columns: ACROSS, rows, feet: 5 } as const;
  const nothing = { walls: [], lights: [], notes: [], tokens: [] };
  return { name: "Scree", grid, lighting: "lit", fog: "uncovered", terrain, ...nothing };
}

/** Strewn so that sight goes far. Nothing stands in the middle row or those beside it, so a walk along it is never stopped. */
export function fullestScene(fullness: Fullness, heroes: number): ScenePlan {
  const { across, walls, lights, radius, props, tokens, added } = fullness;
  const random = seededRandom(5);
  const anywhere = (): Space => {
    const row = random(across - 8);
    return [random(across - 1), row < across / 2 - 3 ? row : row + 7];
  };
  const many = <Item>(length: number, make: (at: Space, index: number) => Item): Item[] =>
    Array.from({ length }, (_, index) => make(anywhere(), index));
  const plain = { elevation: 0, rateBonus: 0, small: false, heavyArmor: false, down: false, hidden: false };
  return {
    name: "Ruins",
    grid: { kind: "square", columns: across, rows: across, feet: 5 },
    lighting: "lit",
    fog: "sight",
    walls: many(walls, ([x, y], i): Wall => {
      return { from: [x, y], to: i % 2 ? [x + 1, y] : [x, y + 1], kind: "wall" };
    }),
    lights: many(lights, ([x, y]) => ({ at: [x + 0.5, y + 0.5], radius })),
    props: many(props, ([x, y]) => stampAt("barrel", [x + 0.5, y + 0.5])),
    terrain: many(walls, (at) => ({ at, kind: "rubble" })),
    notes: [],
    tokens: many(tokens - added, (at, i): PlannedToken => {
      if (i < heroes) return { ...plain, at: [i, across / 2 + i], name: `Hero ${i + 1}`, side: PARTY };
      return { ...plain, at, name: `Guard ${i + 1}`, side: "monsters" };
    }),
  };
}
