import { existsSync, readFileSync } from "node:fs";
import { readMap } from "../../src/formats/read-map";
import { spacesWithin } from "../../src/map/grid";
import { Ground } from "../../src/map/ground";
import type { Terrain } from "../../src/map/scene";
import type { Point, Space } from "../../src/map/units";
import type { PlannedToken, ScenePlan } from "../../src/table/records/scene-plan";
import { PARTY } from "../../src/tokens/piece";
import { nearestFreeSpace } from "../../src/tokens/standing";
import type { BenchPicture, BenchScene } from "../benchmark";
import { generatedDungeon } from "./dungeon";
import { paintedPicture, tiledPicture } from "./picture";
import { seededRandom } from "./random";

const PALACE = new URL("../../../shared/maps/fvtt-v13-palace.json", import.meta.url);
const PALACE_PICTURE = new URL("fvtt-v13-palace.webp", PALACE);
const PIXELS = 150;
const SEATS = 6;
const TOKENS = 50;
const TERRAIN_PATCHES = 24;
const [ACROSS, DOWN] = [5, 2];

/** A plan's ground. Each wall's id is its place in the plan. */
export function groundOf(plan: ScenePlan): Ground {
  const ground = new Ground(plan.grid);
  for (const [index, wall] of plan.walls.entries()) ground.setWall(String(index), wall);
  for (const { at, kind } of plan.terrain) ground.setTerrain(at, kind);
  return ground;
}

/** With its doors shut, a building has few long routes. */
export function opened(plan: ScenePlan): ScenePlan {
  return { ...plan, walls: plan.walls.map((wall) => (wall.kind === "door" ? { ...wall, open: true } : wall)) };
}

function palace(): ScenePlan {
  const map = readMap(readFileSync(PALACE));
  if (!map.ok) throw new Error(map.message);
  return map.plan;
}

/** Adds patches of rubble, the party in the middle, and monsters all about. */
export function furnished(plan: ScenePlan): ScenePlan {
  const ground = groundOf(plan);
  const { columns, rows } = plan.grid;
  const random = seededRandom(2);
  const anywhere = (): Space => [random(columns), random(rows)];
  const patches = Array.from({ length: TERRAIN_PATCHES }, () => spacesWithin(ground.grid, anywhere(), 1)).flat();
  const terrain = [...new Map(patches.map((at) => [String(at), { at, kind: "rubble" } satisfies Terrain])).values()];

  const tokens: (PlannedToken & { size: number })[] = [];
  const plain = { size: 1, elevation: 0, rateBonus: 0, small: false, heavyArmor: false, flying: false };
  while (tokens.length < TOKENS) {
    const hero = tokens.length < SEATS;
    const at = nearestFreeSpace(ground, { ...plain, at: hero ? [columns >> 1, rows >> 1] : anywhere() }, tokens);
    if (!at && hero) throw new Error("The middle of the map has no room for the party");
    const name = `${hero ? "Hero" : "Guard"} ${tokens.length + 1}`;
    if (at) tokens.push({ ...plain, at, name, side: hero ? PARTY : "monsters", down: false, hidden: false });
  }
  return { ...plan, terrain, tokens };
}

/** Ten copies side by side. The party stays in the first. */
export function tiled(plan: ScenePlan): ScenePlan {
  const { columns, rows } = plan.grid;
  const copies = <T>(items: readonly T[], copy: (item: T, shift: (at: Point) => Point, tile: number) => T): T[] =>
    Array.from({ length: ACROSS * DOWN }, (_, tile) => {
      const shift = ([x, y]: Point): Point => [x + (tile % ACROSS) * columns, y + Math.floor(tile / ACROSS) * rows];
      return items.map((item) => copy(item, shift, tile));
    }).flat();
  return {
    ...plan,
    grid: { ...plan.grid, columns: columns * ACROSS, rows: rows * DOWN },
    walls: copies(plan.walls, (wall, shift) => ({ ...wall, from: shift(wall.from), to: shift(wall.to) })),
    terrain: copies(plan.terrain, (terrain, shift) => ({ ...terrain, at: shift(terrain.at) })),
    lights: copies(plan.lights, (light, shift) => ({ ...light, at: shift(light.at) })),
    tokens: copies(plan.tokens, (token, shift, tile) =>
      tile ? { ...token, at: shift(token.at), side: "monsters" } : token,
    ).map((token, index) => (token.side === PARTY ? token : { ...token, name: `Guard ${index + 1}` })),
  };
}

function once(make: () => Promise<BenchPicture>): () => Promise<BenchPicture> {
  let made: Promise<BenchPicture> | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

/** The usual scene and the large one: a real palace if its file is beside the project, or else a generated dungeon. */
export function benchScenes(): { readonly source: string; readonly scenes: readonly [BenchScene, BenchScene] } {
  const real = existsSync(PALACE) && existsSync(PALACE_PICTURE);
  const plan = furnished(real ? palace() : generatedDungeon());
  const picture = once(async () =>
    real ? { bytes: readFileSync(PALACE_PICTURE), pixels: PIXELS } : paintedPicture(plan, PIXELS),
  );
  const largePicture = once(async () => tiledPicture(await picture(), ACROSS, DOWN));
  return {
    source: `${real ? "fvtt-v13-palace.json" : "a generated dungeon"} (${plan.walls.length} walls, tiled ten times for the large one)`,
    scenes: [
      { name: "usual", plan, seats: SEATS, picture },
      { name: "large", plan: tiled(plan), seats: SEATS, picture: largePicture },
    ],
  };
}
