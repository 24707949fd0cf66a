import { SCENE_LIMITS } from "../../src/map/limits";
import { stampAt } from "../../src/map/props/prop";
import type { Terrain, Wall } from "../../src/map/scene";
import type { Space } from "../../src/map/units";
import type { PlannedToken, ScenePlan } from "../../src/table/records/scene-plan";
import { PARTY } from "../../src/tokens/piece";
import { seededRandom } from "./random";

const ACROSS = SCENE_LIMITS.spacesAcross;
const GRID = { kind: "square", columns: ACROSS, rows: ACROSS, feet: 5 } as const;
/** Nothing stands in this row or those beside it, so a walk along it is never stopped. */
export const ROAD = ACROSS / 2;

/** Every space painted, and all of it shown to the players. */
export function paintedScene(): ScenePlan {
  const terrain = Array.from({ length: ACROSS ** 2 }, (_, i): Terrain => {
    return { at: [i % ACROSS, Math.floor(i / ACROSS)], kind: "rubble" };
  });
  const nothing = { walls: [], lights: [], notes: [], tokens: [] };
  return { name: "Scree", grid: GRID, lighting: "lit", fog: "uncovered", terrain, ...nothing };
}

/** All the walls, lights and props that a scene may hold, strewn so that sight goes far, and all but `spare` tokens. */
export function fullestScene(heroes: number, spare: number): ScenePlan {
  const random = seededRandom(5);
  const anywhere = (): Space => {
    const row = random(ACROSS - 8);
    return [random(ACROSS - 1), row < ROAD - 3 ? row : row + 7];
  };
  const many = <Item>(length: number, make: (at: Space, index: number) => Item): Item[] =>
    Array.from({ length }, (_, index) => make(anywhere(), index));
  const plain = { elevation: 0, rateBonus: 0, small: false, heavyArmor: false, down: false, hidden: false };
  return {
    name: "Ruins",
    grid: GRID,
    lighting: "lit",
    fog: "sight",
    walls: many(SCENE_LIMITS.walls, ([x, y], i): Wall => {
      return { from: [x, y], to: i % 2 ? [x + 1, y] : [x, y + 1], kind: "wall" };
    }),
    lights: many(SCENE_LIMITS.lights, ([x, y]) => ({ at: [x + 0.5, y + 0.5], radius: 100 })),
    props: many(SCENE_LIMITS.props, ([x, y]) => stampAt("barrel", [x + 0.5, y + 0.5])),
    terrain: many(SCENE_LIMITS.walls, (at) => ({ at, kind: "rubble" })),
    notes: [],
    tokens: many(SCENE_LIMITS.tokens - spare, (at, i): PlannedToken => {
      if (i < heroes) return { ...plain, at: [i, ROAD + i], name: `Hero ${i + 1}`, side: PARTY };
      return { ...plain, at, name: `Guard ${i + 1}`, side: "monsters" };
    }),
  };
}
