/** What a prop does to the map. */
export interface PropRules {
  readonly cover?: boolean;
  readonly blocksWay?: boolean;
  readonly blocksSight?: boolean;
  readonly difficult?: boolean;
  /** The radius that it lights, in spaces. */
  readonly light?: number;
}

export interface Stamp {
  readonly name: string;
  /** Across and down, in spaces. */
  readonly size: readonly [number, number];
  readonly rules: PropRules;
  /** Its rules hold in a rounded outline, not a rectangle. */
  readonly round?: boolean;
  /** The share of its size in which its rules hold, if not all: a tree's trunk. */
  readonly core?: number;
  /** It is walked on, so the difficult ground under it slows nobody. */
  readonly floor?: boolean;
}

const LOW = { cover: true, difficult: true };
const BULKY = { cover: true, blocksWay: true };
const SOLID = { blocksWay: true, blocksSight: true };

const CATALOGUE = {
  tree: { name: "Tree", size: [3, 3], rules: BULKY, round: true, core: 1 / 3 },
  pine: { name: "Pine", size: [3, 3], rules: SOLID, round: true, core: 1 / 3 },
  "dead-tree": { name: "Dead tree", size: [3, 3], rules: BULKY, round: true, core: 1 / 3 },
  bush: { name: "Bush", size: [1, 1], rules: LOW, round: true },
  stump: { name: "Stump", size: [1, 1], rules: { difficult: true }, round: true },
  log: { name: "Fallen log", size: [3, 1], rules: LOW },
  boulder: { name: "Boulder", size: [2, 2], rules: SOLID, round: true },
  rocks: { name: "Heap of rocks", size: [1, 1], rules: LOW, round: true },
  mushrooms: { name: "Patch of mushrooms", size: [1, 1], rules: {}, round: true },
  cart: { name: "Cart", size: [3, 2], rules: BULKY },
  wagon: { name: "Covered wagon", size: [4, 2], rules: SOLID },
  boat: { name: "Rowing boat", size: [3, 1], rules: { cover: true } },
  bridge: { name: "Bridge", size: [4, 2], rules: {}, floor: true },
  tent: { name: "Tent", size: [3, 2], rules: { blocksSight: true } },
  campfire: { name: "Campfire", size: [1, 1], rules: { difficult: true, light: 4 }, round: true },
  bedroll: { name: "Bedroll", size: [1, 2], rules: {} },
  haystack: { name: "Haystack", size: [2, 2], rules: { blocksSight: true, difficult: true }, round: true },
  well: { name: "Well", size: [2, 2], rules: BULKY, round: true },
  barrel: { name: "Barrel", size: [1, 1], rules: BULKY, round: true },
  crate: { name: "Crate", size: [1, 1], rules: BULKY },
  sacks: { name: "Pile of sacks", size: [1, 1], rules: LOW, round: true },
  chest: { name: "Chest", size: [1, 1], rules: { difficult: true } },
  table: { name: "Table", size: [2, 1], rules: LOW },
  "round-table": { name: "Round table", size: [2, 2], rules: LOW, round: true },
  chair: { name: "Chair", size: [1, 1], rules: { difficult: true } },
  bed: { name: "Bed", size: [1, 2], rules: { difficult: true } },
  bookcase: { name: "Bookcase", size: [2, 1], rules: SOLID },
  rug: { name: "Rug", size: [3, 2], rules: {} },
  brazier: { name: "Brazier", size: [1, 1], rules: { blocksWay: true, light: 4 }, round: true },
  pillar: { name: "Pillar", size: [1, 1], rules: SOLID, round: true },
  altar: { name: "Altar", size: [2, 1], rules: BULKY },
  tomb: { name: "Tomb", size: [1, 2], rules: BULKY },
  stairs: { name: "Staircase", size: [1, 2], rules: {} },
  "spiral-stairs": { name: "Spiral staircase", size: [2, 2], rules: {}, round: true },
  trapdoor: { name: "Trapdoor", size: [1, 1], rules: {} },
} satisfies Record<string, Stamp>;

export type StampId = keyof typeof CATALOGUE;

/** The bundled props. */
export const STAMPS: Readonly<Record<StampId, Stamp>> = CATALOGUE;
export const STAMP_IDS = Object.keys(STAMPS) as StampId[];
