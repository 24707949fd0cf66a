import equal from "fast-deep-equal";
import { common, WHOLE, without } from "../../../los/sight/stretches";
import type { Ground } from "../../../map/ground";
import type { Stretch } from "../../../map/plane";
import type { Wall } from "../../../map/scene";
import { lengthOf, offsetOf, partOf, type Segment, shareOf } from "../../../map/segments";
import type { Point } from "../../../map/units";
import type { Table } from "../../table";
import { type SeenWall, STEPS_PER_SPACE } from "../records";

const IN_LINE = 2e-6;
/** A shorter piece is rounding noise. */
const LEAST_PIECE = 2e-5;

/** How a wall looks to players, apart from where it is. */
export type Appearance = Pick<SeenWall, "kind" | "open" | "cover" | "door">;

/** An open secret door is only a gap. */
export function appearanceOf(id: string, { kind, cover, open }: Wall): Appearance | undefined {
  if (kind === "secret-door") return open ? undefined : { kind: "wall" };
  const covers = cover !== undefined && (kind === "window" || kind === "fence");
  const opens = kind === "door" || kind === "window";
  return { kind, ...(covers && { cover }), ...(opens && { door: id }), ...(opens && open && { open }) };
}

/** Where `other` lies along the line of `segment`, if it lies on that line. */
export function lieOf(segment: Segment, other: Segment): Stretch | undefined {
  const long = lengthOf(segment) >= lengthOf(other) ? segment : other;
  const short = long === segment ? other : segment;
  if (!(Math.abs(offsetOf(long, short.from)) <= IN_LINE && Math.abs(offsetOf(long, short.to)) <= IN_LINE)) {
    return undefined;
  }
  const from = shareOf(segment, other.from);
  const to = shareOf(segment, other.to);
  return from < to ? [from, to] : [to, from];
}

/** Whether these parts of a segment are more than rounding noise. */
export function amountsTo(segment: Segment, stretches: readonly Stretch[]): boolean {
  return stretches.some(([start, end]) => (end - start) * lengthOf(segment) >= LEAST_PIECE);
}

export function runsAlong(segment: Segment, other: Segment): boolean {
  const lie = lieOf(segment, other);
  return lie !== undefined && amountsTo(segment, common(WHOLE, [lie]));
}

function rounded(point: Point): Point {
  return [
    Math.round(point[0] * STEPS_PER_SPACE) / STEPS_PER_SPACE + 0,
    Math.round(point[1] * STEPS_PER_SPACE) / STEPS_PER_SPACE + 0,
  ];
}

/** The same whichever way the wall was drawn. */
function tidied(segment: Segment): Segment {
  const [one, other] = [rounded(segment.from), rounded(segment.to)];
  const inOrder = one[0] < other[0] || (one[0] === other[0] && one[1] <= other[1]);
  return inOrder ? { from: one, to: other } : { from: other, to: one };
}

/** A hash of the record alone, so that it says nothing of the walls behind it. */
export function idFor({
  scene,
  from,
  to,
  kind = "",
  cover = 0,
}: Segment & { scene: string; kind?: string; cover?: number }): string {
  let [high, low] = [cover, 1];
  const mix = (word: number): void => {
    high = Math.imul(high ^ word, 0x9e3779b1);
    high ^= high >>> 15;
    low = Math.imul(low + high, 0x85ebca6b);
    low ^= low >>> 13;
  };
  for (const text of [scene, kind]) for (let i = 0; i < text.length; i++) mix(text.charCodeAt(i));
  for (const length of [from[0], from[1], to[0], to[1]]) {
    mix(Math.floor(length));
    mix(Math.floor(length * STEPS_PER_SPACE));
  }
  return ((high >>> 13) * 2 ** 32 + (low >>> 0)).toString(36);
}

/** From the first end to the last of segments in a line. */
function spanning(segments: readonly Segment[]): Segment {
  const line = segments.reduce((longest, other) => (lengthOf(other) > lengthOf(longest) ? other : longest));
  let { from, to } = line;
  for (const segment of segments) {
    for (const end of [segment.from, segment.to]) {
      if (shareOf(line, end) < shareOf(line, from)) from = end;
      else if (shareOf(line, end) > shareOf(line, to)) to = end;
    }
  }
  return { from, to };
}

/** The walls that the party remembers on one scene. Plain walls in a line are kept as one, and each door as one. */
export class WallMemory {
  constructor(
    private readonly table: Table,
    private readonly scene: string,
    private readonly seen: Ground,
  ) {}

  remember(wall: Segment, appearance: Appearance, stretches: readonly Stretch[]): void {
    for (const stretch of stretches) {
      if (!amountsTo(wall, [stretch])) continue;
      if (appearance.door === undefined) this.addPiece(partOf(wall, stretch), appearance);
      else this.addDoor(appearance.door, wall, partOf(wall, stretch), appearance);
    }
  }

  /** Forgets all that lies along these parts of a line. */
  forget(line: Segment, stretches: readonly Stretch[]): void {
    for (const stretch of stretches) {
      const part = partOf(line, stretch);
      if (lengthOf(part) < LEAST_PIECE) continue;
      for (const { id, wall } of this.seen.walls.along(part.from, part.to)) {
        const lie = lieOf(wall, part);
        if (lie) this.trim(id, common(WHOLE, [lie]));
      }
    }
  }

  /** Takes these parts out of one remembered wall. */
  trim(id: string, stretches: readonly Stretch[]): void {
    const record = this.table.get("seenWalls", id);
    if (!record) return;
    const { scene: _, from, to, ...appearance } = record;
    if (!amountsTo(record, stretches)) return;
    this.table.set("seenWalls", id, undefined);
    const left = without(WHOLE, stretches).filter((stretch) => amountsTo(record, [stretch]));
    // A door is one record, which can't have a gap.
    for (const stretch of appearance.door === undefined ? left : left.slice(0, 1))
      this.put(partOf(record, stretch), appearance);
  }

  /** Whether anything is remembered along a segment. */
  holds(segment: Segment): boolean {
    return this.seen.walls.along(segment.from, segment.to).some(({ wall }) => runsAlong(segment, wall));
  }

  private addPiece(piece: Segment, appearance: Appearance): void {
    const slack = LEAST_PIECE / lengthOf(piece);
    const mates: { id: string; wall: Segment }[] = [];
    for (const other of this.seen.obstacles.inLineWith(piece.from, piece.to)) {
      if (other.prop !== undefined || other.wall.kind !== appearance.kind || other.wall.cover !== appearance.cover)
        continue;
      const lie = lieOf(piece, other.wall);
      if (!lie || lie[0] > 1 + slack || lie[1] < -slack) continue;
      if (lie[0] <= slack && lie[1] >= 1 - slack) return;
      mates.push(other);
    }
    for (const { id } of mates) this.table.set("seenWalls", id, undefined);
    this.put(spanning([...mates.map(({ wall }) => wall), piece]), appearance);
  }

  private addDoor(id: string, door: Segment, piece: Segment, appearance: Appearance): void {
    const known = this.table.get("seenWalls", id);
    const lie = known && lieOf(door, known);
    const slack = LEAST_PIECE / lengthOf(door);
    this.put(known && lie && lie[0] >= -slack && lie[1] <= 1 + slack ? spanning([known, piece]) : piece, appearance);
  }

  private put(segment: Segment, appearance: Appearance): void {
    const record = { scene: this.scene, ...tidied(segment), ...appearance };
    const id = appearance.door ?? idFor(record);
    if (!equal(this.table.get("seenWalls", id), record)) this.table.set("seenWalls", id, record);
  }
}

export function wallMemory(table: Table, scene: string): WallMemory {
  return new WallMemory(table, scene, table.seenGround(scene) as Ground);
}
