import { SCENE_LIMITS } from "../../map/limits";
import type { Note, Terrain, Wall, WallKind } from "../../map/scene";
import { circle, loop } from "../../map/segments";
import type { Point } from "../../map/units";
import { checked } from "../checking";
import { type MapFile, remarkOn, sceneName } from "../map-file";
import { checkGridSize } from "../on-picture";
import { checkWallCount } from "../walls/clean";
import { isWithin } from "../walls/clip";
import { floorOutlines, floorTest } from "./floor";
import { type Doorway, type Dungeon, dungeonSchema } from "./schema";

/** Spaces of rock round the dungeon. */
const MARGIN = 1;
const COLUMN = { radius: 0.2, sides: 8 };

/** By the generator's type. The rest are joins, archways and stairs, with nothing in the way. */
const BARRIERS: Readonly<Record<number, WallKind>> = { 1: "door", 4: "window", 5: "door", 6: "secret-door", 7: "door" };
const STAIRS: Readonly<Record<number, string>> = { 3: "Entrance", 8: "Stairs down" };
const LAST_KNOWN_TYPE = 9;

export function readOnePageDungeon(json: unknown, fileName: string): MapFile {
  const dungeon = checked(dungeonSchema, json, "One Page Dungeon");
  const { rects } = dungeon;
  const origin: Point = [Math.min(...rects.map(({ x }) => x)) - MARGIN, Math.min(...rects.map(({ y }) => y)) - MARGIN];
  const columns = Math.max(...rects.map(({ x, w }) => x + w)) + MARGIN - origin[0];
  const rows = Math.max(...rects.map(({ y, h }) => y + h)) + MARGIN - origin[1];
  checkGridSize(columns, rows);
  const shift = ([x, y]: Point): Point => [x - origin[0], y - origin[1]];
  const isOnMap = (point: Point): boolean => isWithin({ origin, size: [columns, rows] }, point);
  const isFloor = floorTest(dungeon);

  const pillars = dungeon.columns
    .filter(({ x, y }) => isOnMap([x, y]))
    .map(({ x, y }) => circle([x, y], COLUMN.radius, COLUMN.sides));
  const floor = [...floorOutlines(dungeon), ...pillars].map((outline) => outline.map(shift));
  const doorways = dungeon.doors.filter(({ x, y }) => isFloor(x, y));
  const walls: Wall[] = [
    ...floor.flatMap(loop).map((segment): Wall => ({ ...segment, kind: "wall" })),
    ...doorways.flatMap(barrierOf).map((wall) => ({ ...wall, from: shift(wall.from), to: shift(wall.to) })),
  ];
  checkWallCount(walls.length);
  const water = new Map(dungeon.water.map(({ x, y }) => [`${x} ${y}`, [x, y] as const]));
  const terrain = [...water.values()]
    .filter(([x, y]) => isFloor(x, y))
    .map((at): Terrain => ({ at: shift(at), kind: "water" }));
  const notes = notesOf(dungeon)
    .filter(({ at }) => isOnMap(at))
    .map(({ at, text }) => ({ at: shift(at), text: text.slice(0, SCENE_LIMITS.noteLength) }));

  const portcullises = walls.filter((wall) => wall.kind === "window").length;
  const strange = doorways.filter(({ type }) => type < 0 || type > LAST_KNOWN_TYPE).length;
  return {
    ok: true,
    format: "one-page-dungeon",
    plan: {
      name: sceneName(dungeon.title, fileName),
      grid: { kind: "square", columns, rows, feet: 5 },
      lighting: "lit",
      fog: "sight",
      walls,
      terrain,
      lights: [],
      notes,
      tokens: [],
    },
    remarks: [
      "The file gives no scale, so a space is 5 feet.",
      ...remarkOn(terrain.length, "space", (some) => `Made ${some} of water difficult terrain.`),
      ...remarkOn(portcullises, "window", (some) => `Portcullises came in as ${some}, which the GM can open.`),
      ...remarkOn(strange, "doorway", (some) => `Left ${some} of an unknown type open.`),
    ],
  };
}

/** Across the middle of its cell. A secret door lies flush with the wall behind it, or an alcove would give it away. */
function barrierOf({ x, y, dir, type }: Doorway): Wall[] {
  const kind = BARRIERS[type];
  if (!kind) return [];
  const back = kind === "secret-door" ? 0.5 : 0;
  const [cx, cy] = [x + 0.5 - dir.x * back, y + 0.5 - dir.y * back];
  const [dx, dy] = [Math.abs(dir.y) / 2, Math.abs(dir.x) / 2];
  return [{ from: [cx - dx, cy - dy], to: [cx + dx, cy + dy], kind }];
}

function notesOf({ story, rects, doors, notes }: Dungeon): Note[] {
  const [first] = rects;
  const tale: Note[] = story.trim() ? [{ at: [first.x - 0.5, first.y - 0.5], text: story.trim() }] : [];
  return [
    ...tale,
    ...notes.map(({ pos, ref, text }): Note => ({ at: [pos.x, pos.y], text: ref ? `${ref}. ${text}` : text })),
    ...doors.flatMap(({ x, y, type }): Note[] =>
      STAIRS[type] ? [{ at: [x + 0.5, y + 0.5], text: STAIRS[type] }] : [],
    ),
  ];
}
