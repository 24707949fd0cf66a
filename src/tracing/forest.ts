import { DIRECTIONS, MARGIN, type Spot } from "./cells";
import { type Feature, type Planes, wallFeatures } from "./planes";

/** From 0 up to 1. */
export type Random = () => number;

const TREES = 32;
/** So many trees look first, and the rest only where their mean vote reaches `SCOUTED`, or in one cell `HINT`. */
const SCOUTS = 8;
const SCOUTED = 0.1;
const HINT = 0.06;
/** Each branch takes the best of this many random splits. */
const TRIES = 6;
const SMALLEST_SPLIT = 8;
const DEEPEST = 18;
const LEAF = -1;
/** Votes are averaged along a line, this many cells each way. */
const ALONG = 4;

/** Extremely randomised trees, flattened. A branch's second child follows its first. */
export interface Forest {
  readonly features: readonly Feature[];
  readonly roots: number[];
  readonly feature: number[];
  /** A branch's threshold, or a leaf's share of walls in thousandths. */
  readonly value: number[];
  readonly child: number[];
}

export function growForest(
  planes: Planes,
  walls: readonly Spot[],
  others: readonly Spot[],
  random: Random,
  noise: number,
): Forest {
  const features = wallFeatures();
  const spots = [...walls, ...others];
  const columns = measure(planes, features, spots);
  if (noise) blur(columns, noise, random);
  const forest: Forest = { features, roots: [], feature: [], value: [], child: [] };
  const addNode = (): number => {
    forest.feature.push(LEAF);
    forest.value.push(0);
    return forest.child.push(0) - 1;
  };
  const wallCount = walls.length;

  const grow = (node: number, rows: Int32Array, depth: number): void => {
    const size = rows.length;
    let ofWalls = 0;
    for (let i = 0; i < size; i++) if (rows[i] < wallCount) ofWalls++;
    forest.value[node] = Math.round((1000 * ofWalls) / size);
    if (ofWalls === 0 || ofWalls === size || size < SMALLEST_SPLIT || depth === DEEPEST) return;
    let [best, threshold, purest] = [LEAF, 0, 0];
    for (let tried = 0; tried < TRIES; tried++) {
      const feature = Math.floor(random() * features.length);
      const column = columns[feature];
      const cut = (column[rows[Math.floor(random() * size)]] + column[rows[Math.floor(random() * size)]]) >> 1;
      const purity = purityOf(column, cut, rows, wallCount, ofWalls);
      if (purity > purest) [best, threshold, purest] = [feature, cut, purity];
    }
    if (best === LEAF) return;
    const below = partition(columns[best], threshold, rows);
    const child = addNode();
    addNode();
    [forest.feature[node], forest.value[node], forest.child[node]] = [best, threshold, child];
    grow(child, rows.subarray(0, below), depth + 1);
    grow(child + 1, rows.subarray(below), depth + 1);
  };

  for (let tree = 0; tree < TREES; tree++) {
    const rows: number[] = [];
    for (let row = 0; row < spots.length; row++) if (random() < 0.5) rows.push(row);
    forest.roots.push(addNode());
    grow(forest.roots[tree], Int32Array.from(rows), 0);
  }
  return forest;
}

/** Each feature's value at each spot. Every other spot is seen from its far side, since a wall has no front. */
function measure(planes: Planes, features: readonly Feature[], spots: readonly Spot[]): Int16Array[] {
  const { values } = planes;
  const cells = Int32Array.from(spots, ({ cell }) => cell);
  const facings = Uint8Array.from(spots, ({ direction }, row) => direction + (row & 1) * DIRECTIONS);
  return features.map((feature) => {
    const offsets = Int32Array.from(
      Array.from({ length: 2 * DIRECTIONS }, (_, facing) => planes.offsets(feature, facing)).flat(),
    );
    const column = new Int16Array(cells.length);
    for (let row = 0; row < cells.length; row++) {
      column[row] = values[cells[row] + offsets[2 * facings[row]]] - values[cells[row] + offsets[2 * facings[row] + 1]];
    }
    return column;
  });
}

/** Without noise, the trees would tell the drawn walls from the undrawn ones by some slight chance difference. */
function blur(columns: readonly Int16Array[], share: number, random: Random): void {
  const rows = columns[0].length;
  const noise = Float32Array.from({ length: 2 * rows }, () => 2 * share * (random() + random() - 1));
  for (const column of columns) {
    let [sum, squares] = [0, 0];
    for (let row = 0; row < rows; row++) {
      sum += column[row];
      squares += column[row] ** 2;
    }
    const spread = Math.sqrt(Math.max(0, squares / rows - (sum / rows) ** 2));
    const start = Math.floor(random() * rows);
    for (let row = 0; row < rows; row++) column[row] += Math.round(spread * noise[start + row]);
  }
}

/** Gini's measure, higher for a better split; 0 for one that parts nothing. */
function purityOf(column: Int16Array, cut: number, rows: Int32Array, wallCount: number, ofWalls: number): number {
  let above = 0;
  let wallsAbove = 0;
  for (let i = 0; i < rows.length; i++) {
    const isAbove = (cut - column[rows[i]]) >>> 31;
    above += isAbove;
    wallsAbove += isAbove & ((rows[i] - wallCount) >>> 31);
  }
  if (above === 0 || above === rows.length) return 0;
  return wallsAbove ** 2 / above + (ofWalls - wallsAbove) ** 2 / (rows.length - above);
}

/** Moves the rows at or below the cut to the front, and counts them. */
function partition(column: Int16Array, cut: number, rows: Int32Array): number {
  let below = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (column[row] > cut) continue;
    rows[i] = rows[below];
    rows[below++] = row;
  }
  return below;
}

/** For each cell, how like a wall it is, from 0 to 1, in the direction in which it is most so. */
export interface Likeness {
  readonly strength: Float32Array;
  readonly direction: Uint8Array;
  /** A bit for each direction in which it is at all like one. */
  readonly hints: Uint8Array;
}

/** With the likeness of the round `before`, it looks only where that saw something. */
export function judgeCells(
  planes: Planes,
  forest: Forest,
  before: Likeness | undefined,
  onProgress: (done: number) => void,
): Likeness {
  const { cells, values } = planes;
  const likeness = {
    strength: new Float32Array(cells.count),
    direction: new Uint8Array(cells.count),
    hints: new Uint8Array(cells.count),
  };
  const roots = Int32Array.from(forest.roots, (root) => 4 * root);
  const scores = new Float32Array(cells.count);
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const nodes = laidOut(planes, forest, direction);
    const bit = 1 << direction;
    const hints = before?.hints ?? scout(planes, nodes, roots, bit);
    const hinted: number[] = [];
    for (let cell = 0; cell < hints.length; cell++) if (hints[cell] & bit && cells.inset(cell) >= 0) hinted.push(cell);
    for (const cell of hinted) {
      const first = votes(nodes, roots, 0, SCOUTS, values, cell);
      scores[cell] =
        first < HINT * SCOUTS ? first / SCOUTS : (first + votes(nodes, roots, SCOUTS, TREES, values, cell)) / TREES;
    }
    const taps = Int32Array.from({ length: 2 * ALONG + 1 }, (_, tap) => cells.offset(direction, tap - ALONG, 0));
    for (const cell of hinted) {
      let sum = 0;
      for (let tap = 0; tap < taps.length; tap++) sum += scores[cell + taps[tap]] * (ALONG + 1 - Math.abs(tap - ALONG));
      const strength = sum / (ALONG + 1) ** 2;
      if (strength >= HINT) likeness.hints[cell] |= bit;
      if (strength <= likeness.strength[cell]) continue;
      likeness.strength[cell] = strength;
      likeness.direction[cell] = direction;
    }
    scores.fill(0);
    onProgress((direction + 1) / DIRECTIONS);
  }
  return likeness;
}

/** A few trees look at every other cell, and mark round those where they see something. */
function scout({ cells, values }: Planes, nodes: Int32Array, roots: Int32Array, bit: number): Uint8Array {
  const { width, height, around } = cells;
  const hints = new Uint8Array(cells.count);
  for (let y = MARGIN; y <= height - MARGIN; y += 2) {
    for (let cell = y * width + MARGIN; cell <= (y + 1) * width - MARGIN; cell += 2) {
      const half = votes(nodes, roots, 0, SCOUTS / 2, values, cell);
      if (half === 0 || half + votes(nodes, roots, SCOUTS / 2, SCOUTS, values, cell) < SCOUTED * SCOUTS) continue;
      hints[cell] = bit;
      for (const step of around) hints[cell + step] = bit;
    }
  }
  return hints;
}

/** Four numbers a node: its first child, or 0; its value; and where its feature's two terms lie. */
function laidOut(planes: Planes, { features, feature, value, child }: Forest, direction: number): Int32Array {
  const offsets = features.map((each) => planes.offsets(each, direction));
  const nodes = new Int32Array(4 * feature.length);
  for (let node = 0; node < feature.length; node++) {
    nodes[4 * node] = 4 * child[node];
    nodes[4 * node + 1] = value[node];
    if (feature[node] !== LEAF) nodes.set(offsets[feature[node]], 4 * node + 2);
  }
  return nodes;
}

function votes(
  nodes: Int32Array,
  roots: Int32Array,
  first: number,
  end: number,
  values: Int16Array,
  cell: number,
): number {
  let sum = 0;
  for (let tree = first; tree < end; tree++) {
    let node = roots[tree];
    for (let child = nodes[node]; child !== 0; child = nodes[node]) {
      // The sign bit picks the child, since a branch here could not be predicted.
      node = child + (((nodes[node + 1] - values[cell + nodes[node + 2]] + values[cell + nodes[node + 3]]) >> 31) & 4);
    }
    sum += nodes[node + 1];
  }
  return sum / 1000;
}
