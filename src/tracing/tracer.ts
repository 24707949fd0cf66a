import { refusingFaults } from "../formats/checking";
import { cutUnder } from "../formats/walls/cut";
import type { Wall } from "../map/scene";
import type { Segment } from "../map/segments";
import type { Point } from "../map/units";
import { isRefusal, type Refusal } from "../refusal";
import { Cells, type Placed, type Spot } from "./cells";
import { findDoors } from "./doors";
import { type Examples, type Found, findWalls } from "./find";
import { followStroke } from "./follow";
import { findGaps, findRooms } from "./gaps-and-rooms";
import { Planes } from "./planes";
import { SAME_WALL, straighten } from "./straighten";

export interface Question extends Examples {
  /** The likely doors that the GM has taken. */
  readonly doors: readonly Segment[];
}

export interface Proposal {
  readonly ok: true;
  /** Cut where the taken doors are. */
  readonly walls: readonly Segment[];
  /** Those not taken. */
  readonly likelyDoors: readonly Segment[];
  readonly gaps: readonly Segment[];
  readonly rooms: readonly (readonly Point[])[];
}

export interface Stroke extends Omit<Examples, "struck"> {
  readonly points: readonly Point[];
  /** Whether it follows what was last learnt of this picture's walls, rather than any edge. */
  readonly learnt: boolean;
}

interface Learnt {
  readonly examples: string;
  readonly doors: readonly Segment[];
  readonly found: Found;
  readonly likelyDoors: readonly Segment[];
}

function isAmong(segments: readonly Segment[], { from, to }: Segment): boolean {
  return segments.some((other) => String([other.from, other.to]) === String([from, to]));
}

/** All that the workshop asks about one picture. */
export class Tracer {
  private readonly planes: Planes;
  private learnt?: Learnt;

  /** `rgba` has the size that `sampleSize` gives. */
  constructor(picture: Placed, rgba: Uint8Array | Uint8ClampedArray) {
    this.planes = new Planes(new Cells(picture), rgba);
  }

  propose(question: Question, onProgress?: (done: number) => void): Proposal | Refusal {
    return refusingFaults(() => {
      const learnt = this.learn(question, onProgress);
      if (isRefusal(learnt)) return learnt;
      this.learnt = learnt;
      const { box } = this.planes.cells;
      const walls = learnt.found.walls.flatMap((wall) => cutUnder(wall, question.doors));
      const all = [...walls, ...question.doors, ...question.walls];
      const likelyDoors = learnt.likelyDoors.filter((door) => !isAmong(question.doors, door));
      return { ok: true, walls, likelyDoors, gaps: findGaps(all, box), rooms: findRooms(all, box) };
    });
  }

  /** The walls along a hand's stroke. */
  follow({ points, walls, grid, learnt }: Stroke): Segment[] {
    const { planes } = this;
    const { cells } = planes;
    const strength = learnt ? this.learnt?.found.strength : undefined;
    const pull = (spot: Spot): number => (strength ? strength[spot.cell] + 0.1 : planes.edgeAt(spot));
    const isTaken = cells.near(cells.underAll(walls), SAME_WALL);
    return straighten(cells, [followStroke(cells, points, pull, (cell) => isTaken[cell] === 1)], walls, grid);
  }

  /** Taking a door changes nothing else, so that the proposal holds still while the GM clicks round it. */
  private learn({ doors, ...given }: Question, onProgress?: (done: number) => void): Learnt | Refusal {
    const { planes, learnt } = this;
    const examples = JSON.stringify(given);
    if (learnt?.examples === examples && learnt.doors.every((door) => isAmong(doors, door))) return learnt;
    const walls = [...given.walls, ...doors.map((door): Wall => ({ ...door, kind: "door" }))];
    const found = findWalls(planes, { ...given, walls }, onProgress);
    if (isRefusal(found)) return found;
    const gaps = findGaps([...found.walls, ...walls], planes.cells.box);
    return { examples, doors, found, likelyDoors: findDoors(planes, found.walls, walls, gaps) };
  }
}
