export const DROP_USES = ["map", "token", "prop", "handout"] as const;
export type DropUse = (typeof DROP_USES)[number];

/** What can be told of a picture before it is sent. */
export interface Glance {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  /** What is left where it is transparent: a disc that fills it, some other shape, or nothing since it is opaque. */
  readonly cutOut?: "disc" | "shape";
}

const NAMED: readonly (readonly [DropUse, RegExp])[] = [
  ["token", /\b(token|portrait|avatar)s?\b/],
  ["handout", /\b(handout|letter|poster)s?\b/],
  ["prop", /\b(prop|asset)s?\b/],
  ["map", /\b(battle)?maps?\b/],
];

/** In pixels. */
const LEAST_MAP = 1_000;
const MOST_PORTRAIT = 600;
const MOST_PAGE = 2_000;

export function likelyUse({ name, width, height, cutOut }: Glance): DropUse {
  const words = name.toLowerCase().replace(/[^a-z]+/g, " ");
  const named = NAMED.find(([, pattern]) => pattern.test(words))?.[0];
  const longest = Math.max(width, height);
  const square = Math.min(width, height) > 0.9 * longest;
  if (named) return named;
  if (cutOut) return cutOut === "disc" && square ? "token" : "prop";
  if (/\d ?x ?\d/i.test(name)) return "map";
  if (longest < LEAST_MAP) return square && longest <= MOST_PORTRAIT ? "token" : "handout";
  return height > 1.2 * width && longest < MOST_PAGE ? "handout" : "map";
}

/** Of a square copy of a picture, given as the alpha of each pixel, row by row. */
export function cutOutOf(alphas: readonly number[]): Glance["cutOut"] {
  const side = Math.sqrt(alphas.length);
  const clear = alphas.map((alpha) => alpha < 128);
  if (clear.filter(Boolean).length < 0.03 * alphas.length) return undefined;
  const fitsDisc = clear.every((isClear, i) => {
    const away = Math.hypot((i % side) + 0.5 - side / 2, Math.floor(i / side) + 0.5 - side / 2) / (side / 2);
    return isClear ? away > 0.85 : away < 1.1;
  });
  return fitsDisc ? "disc" : "shape";
}
