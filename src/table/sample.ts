import { stampAt } from "../map/props/prop";
import type { StampId } from "../map/props/stamps";
import { type Light, type Terrain, TORCHLIGHT, type Wall, type WallKind } from "../map/scene";
import type { Point, Space } from "../map/units";
import type { Game, ReadyMade } from "../rules/game";
import { PARTY, PIECE_DEFAULTS } from "../tokens/piece";
import type { Temper } from "./records/play";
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
  // The yard's fence, and what is left of a watchtower on the knoll.
  ...run("fence", 13, 2, 10, 2, 10, 6),
  ...run("fence", 10, 8, 10, 12, 14, 12),
  ...run("wall", 1, 3, 1, 2, 2, 1, 3, 1),
];

const GROUND = [
  "^^^^^.~~.............gg.",
  "^TTT^.~~..............g.",
  "^TTT^.~~.....########...",
  "^TTr^.~~.....########...",
  "^^^^..~~...==########...",
  "......~~...==########...",
  "======~~=====########...",
  "======~~=====########...",
  "......~~...==########...",
  ".....~~~...==########...",
  "g....~~.....==..........",
  "gg..~~~......===========",
  "gg..~~g.......==========",
  "g..~~~gg..............gg",
];
const PAINTS: Readonly<Record<string, Omit<Terrain, "at">>> = {
  ".": { surface: "grass" },
  "=": { surface: "road" },
  "#": { surface: "stone" },
  "~": { kind: "water" },
  "^": { surface: "grass", height: 1 },
  T: { surface: "stone", height: 1 },
  r: { surface: "stone", kind: "rubble", height: 1 },
  g: { surface: "grass", kind: "growth" },
};

/** Each stamp's middle, and how far it is turned. */
// biome-ignore format: places read best several to a line
const PROPS: readonly (readonly [StampId, Point, number?])[] = [
  ["bridge", [7, 7]], ["boat", [6.5, 2.5], 80], ["rocks", [8.5, 4.5]], ["bush", [5.5, 1.5]], ["bush", [8.5, 9.5]],
  ["campfire", [2.5, 9.5]], ["bedroll", [3.5, 10], 20], ["tree", [1.5, 12.5]], ["tree", [8.5, 12.5]],
  ["bush", [9.5, 0.5]], ["stump", [11.5, 0.5]], ["pine", [22.5, 1.5]], ["tree", [22.5, 5.5]], ["pine", [22.5, 8.5]], ["bush", [15.5, 1.5]],
  ["brazier", [10.5, 8.5]], ["barrel", [12.5, 2.5]], ["crate", [11.5, 2.5]], ["sacks", [12.5, 8.5]],
  ["cart", [19.5, 12]], ["log", [12.5, 13.4]], ["mushrooms", [19.5, 0.5]],
  // Indoors.
  ["rug", [15.5, 7]], ["table", [15, 3.5]], ["chair", [15.5, 2.5]], ["brazier", [17.5, 2.5]],
  ["bookcase", [20, 6.5]], ["bed", [20.5, 9]], ["barrel", [13.5, 9.5]], ["chest", [20.5, 2.5]], ["sacks", [20.5, 5.5]],
];

const LIGHTS: readonly Light[] = [{ at: [16, 7], radius: 5, color: TORCHLIGHT }];
// biome-ignore format: as above
const HERO_SPACES: readonly Space[] = [[4, 7], [3, 6], [3, 8], [2, 7]];
/** Each monster's space, its rank among the game's, weakest first, and how it fights. Two wait indoors. */
// biome-ignore format: as above
const MONSTER_POSTS: readonly (readonly [Space, number, Temper])[] = [
  [[9, 7], 1, "charge"], [[11, 4], 1, "skirmish"], [[11, 10], 0, "charge"], [[16, 5], 2, "guard"], [[16, 8], 3, "guard"],
];

/** By the game's id: who holds those posts, where its weakest monsters would give its heroes no fight. */
const STRONGER_CASTS: Readonly<Record<string, readonly string[]>> = {
  d20: ["Robber chief", "Hedge witch", "Hill brute", "Toll robber", "Robber chief"],
};

const FIRST_STEPS = `Start here

Robbers hold the toll bridge. Press **Start encounter**.

- On a hero's turn, drag them to move, and pick a foe to attack. The fence is cover, and the knoll is high ground.
- A monster proposes its own turn, which you accept or play yourself.
- Click the toll house's door to open it. Two more wait inside.`;

function planned(
  { id, name, size = 1, flying = false }: ReadyMade,
  at: Space,
  side: string,
  suffix = "",
): PlannedToken {
  return { ...PIECE_DEFAULTS, name: name + suffix, readyMade: id, at, side, size, flying };
}

/** A small fight that shows cover, high ground, a door and a secret, cast from a game's ready-made characters. */
export function sampleSkirmish({ id, readyMade }: Game): ScenePlan {
  const heroes = readyMade.filter(({ hero }) => hero).slice(0, HERO_SPACES.length);
  const monsters = readyMade.filter(({ hero, size = 1 }) => !hero && size === 1);
  const cast = MONSTER_POSTS.map(
    ([, rank], i) => readyMade.find(({ name }) => name === STRONGER_CASTS[id]?.[i]) ?? monsters[rank],
  );
  const terrain = GROUND.flatMap((letters, row) =>
    [...letters].map((letter, column): Terrain => ({ at: [column, row], ...PAINTS[letter] })),
  );
  return {
    name: "The old toll house",
    grid: { kind: "square", columns: GROUND[0].length, rows: GROUND.length, feet: 5 },
    lighting: "dim",
    fog: "sight",
    walls: [...WALLS],
    terrain,
    props: PROPS.map(([stamp, at, turn]) => ({ ...stampAt(stamp, at), ...(turn && { turn }) })),
    lights: [...LIGHTS],
    notes: [
      { at: [0.5, 5.5], text: FIRST_STEPS },
      { at: [19.5, 3.5], text: "The stolen tolls are in a chest behind the curtain." },
      { at: [17.5, 10.5], text: "A secret door. Reveal it to anyone who searches this wall." },
    ],
    tokens: [
      ...heroes.map((hero, i) => planned(hero, HERO_SPACES[i], PARTY)),
      ...MONSTER_POSTS.map(([at, , temper], i) => {
        const earlier = cast.slice(0, i).filter((other) => other === cast[i]).length;
        return { ...planned(cast[i], at, MONSTERS, earlier > 0 ? ` ${earlier + 1}` : ""), temper };
      }),
    ],
  };
}
