import { readMap } from "./read-map";

export const bytesOf = (value) => new TextEncoder().encode(typeof value === "string" ? value : JSON.stringify(value));

export function read(value, fileName?, wanted?) {
  const map = readMap(value instanceof Uint8Array ? value : bytesOf(value), fileName, wanted);
  if (!map.ok) throw new Error(map.message);
  return map;
}

export function refusalOf(value) {
  const map = readMap(value instanceof Uint8Array ? value : bytesOf(value));
  if (map.ok) throw new Error("The file was read");
  return map.message;
}

export const rounded = (numbers) => numbers.map((number) => Number(number.toFixed(3)) + 0);

/** Walls as sorted text, such as "door 4,2 4,3". */
export const described = (walls) =>
  walls
    .map(({ kind, from, to, open, locked }) =>
      [
        kind,
        ...[rounded(from), rounded(to)].sort((a, b) => a[0] - b[0] || a[1] - b[1]),
        open && "open",
        locked && "locked",
      ]
        .filter(Boolean)
        .join(" "),
    )
    .sort();

export const line = (...numbers) =>
  Array.from({ length: numbers.length / 2 }, (_, i) => ({ x: numbers[2 * i], y: numbers[2 * i + 1] }));

export const uvtt = (more = {}, origin = [0, 0], size = [8, 5]) => ({
  format: 0.3,
  resolution: { map_origin: line(...origin)[0], map_size: line(...size)[0], pixels_per_grid: 70 },
  ...more,
});

export const foundry = (more = {}) => ({
  name: "Cellar",
  width: 800,
  height: 500,
  padding: 0,
  grid: { size: 100, type: 1, distance: 5, units: "ft" },
  background: { src: "worlds/maps/Old%20Cellar.webp" },
  ...more,
});

/** Two rooms joined by a door, the second one round. */
export const dungeon = (more = {}) => ({
  title: "The Twin Halls",
  story: "Nobody came back.",
  rects: [
    { x: -3, y: -1, w: 3, h: 3 },
    { x: 0, y: 0, w: 1, h: 1 },
    { x: 1, y: -2, w: 5, h: 5, rotunda: true },
  ],
  doors: [{ x: 0, y: 0, dir: { x: 1, y: 0 }, type: 1 }],
  notes: [{ text: "A dry well.", ref: "1", pos: { x: 3.5, y: 0.5 } }],
  columns: [],
  water: [],
  ...more,
});

export const scenario = (more = {}) => ({
  grid: { kind: "square", columns: 8, rows: 5, feet: 5 },
  walls: [{ from: [3, 2], to: [3, 3], kind: "window" }],
  terrain: [{ kind: "rubble", spaces: [[1, 2]] }],
  tokens: [
    { id: "a", name: "Zoë", at: [0, 2], side: "party" },
    { id: "b", at: [5, 1], side: "monsters", size: 2 },
  ],
  ...more,
});
