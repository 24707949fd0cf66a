import type { Light, Terrain, TerrainKind, Wall, WallKind } from "../map/scene";
import type { Point, Space } from "../map/units";
import type { Game, ReadyMade } from "../rules/game";
import { PARTY } from "../tokens/piece";
import { MONSTERS } from "./records/profiles";
import type { PlannedToken, ScenePlan } from "./records/scene-plan";

/** Walls through the corners, given as x, y, x, y… */
function run(kind: WallKind, ...coordinates: number[]): Wall[] {
  const corner = (i: number): Point => [coordinates[2 * i], coordinates[2 * i + 1]];
  return Array.from({ length: coordinates.length / 2 - 1 }, (_, i) => ({ kind, from: corner(i), to: corner(i + 1) }));
}

const WALLS: readonly Wall[] = [
  // The toll house: its hall, and the strongroom behind a curtain.
  ...run("wall", 13, 4, 13, 2, 21, 2, 21, 10, 18, 10),
  ...run("window", 13, 4, 13, 5),
  ...run("wall", 13, 5, 13, 6),
  ...run("door", 13, 6, 13, 7),
  ...run("wall", 13, 7, 13, 10, 15, 10),
  ...run("window", 15, 10, 16, 10),
  ...run("wall", 16, 10, 17, 10),
  ...run("secret-door", 17, 10, 18, 10),
  ...run("wall", 18, 2, 18, 4),
  ...run("curtain", 18, 4, 18, 5),
  ...run("wall", 18, 5, 18, 6, 21, 6),
  // The yard's fence, and what is left of a watchtower.
  ...run("fence", 10, 2, 10, 6),
  ...run("fence", 10, 8, 10, 12, 14, 12),
  ...run("wall", 4, 4, 4, 2, 5, 1, 7, 1, 8, 2, 8, 3),
];

/** r is rubble, g growth. */
const GROUND = [
  "gg                   g",
  "gg   r                ",
  "g    rr               ",
  "      rrr             ",
  "     r rr             ",
  "        r             ",
  "                      ",
  "                      ",
  "              r       ",
  "      g       rr      ",
  "     ggg              ",
  "g    gggg          gg ",
  "gg    ggg         gggg",
  "ggg    g         ggggg",
];
const TERRAIN_LETTERS: Readonly<Record<string, TerrainKind>> = { r: "rubble", g: "growth" };

const LIGHTS: readonly Light[] = [{ at: [16, 6], radius: 5, color: "#ffb45e" }];
// biome-ignore format: places read best on one line
const HERO_SPACES: readonly Space[] = [[4, 7], [3, 6], [3, 8], [2, 7]];
/** Each monster's space, and its rank among the game's, weakest first. Two wait indoors. */
// biome-ignore format: as above
const MONSTER_POSTS: readonly (readonly [Space, number])[] = [[[9, 7], 1], [[11, 4], 1], [[11, 10], 0], [[16, 5], 2], [[16, 8], 3]];

function planned({ id, name, flying = false }: ReadyMade, at: Space, side: string, suffix = ""): PlannedToken {
  const plain = { elevation: 0, rateBonus: 0, small: false, heavyArmor: false, down: false, hidden: false };
  return { ...plain, name: name + suffix, readyMade: id, at, side, size: 1, flying };
}

/** A small fight that shows cover, terrain, a door and a secret, cast from a game's ready-made characters. */
export function sampleSkirmish({ readyMade }: Game): ScenePlan {
  const heroes = readyMade.filter(({ hero }) => hero).slice(0, HERO_SPACES.length);
  const monsters = readyMade.filter(({ hero, size = 1 }) => !hero && size === 1);
  const terrain = GROUND.flatMap((letters, row) =>
    [...letters].flatMap((letter, column): Terrain[] =>
      letter === " " ? [] : [{ at: [column, row], kind: TERRAIN_LETTERS[letter] }],
    ),
  );
  return {
    name: "The old toll house",
    grid: { kind: "square", columns: GROUND[0].length, rows: GROUND.length, feet: 5 },
    lighting: "lit",
    fog: "sight",
    walls: [...WALLS],
    terrain,
    lights: [...LIGHTS],
    notes: [
      { at: [19.5, 3.5], text: "The stolen tolls are in a chest behind the curtain." },
      { at: [17.5, 10.5], text: "A secret door. Reveal it to anyone who searches this wall." },
    ],
    tokens: [
      ...heroes.map((hero, i) => planned(hero, HERO_SPACES[i], PARTY)),
      ...MONSTER_POSTS.map(([at, rank], i) => {
        const earlier = MONSTER_POSTS.slice(0, i).filter(([, other]) => other === rank).length;
        return planned(monsters[rank], at, MONSTERS, earlier > 0 ? ` ${earlier + 1}` : "");
      }),
    ],
  };
}
