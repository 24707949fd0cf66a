import { lengthOf, type Segment } from "../../../map/segments";
import type { Point } from "../../../map/units";
import type { Ink, Mark } from "../../marks";

export function wallMark({ from, to }: Segment, ink: Ink = "accent"): Mark {
  return { kind: "line", points: [from, to], ink, width: 4 };
}

export function endMark(at: Point): Mark {
  return { kind: "handle", at, ink: "accent" };
}

export function measure(spaces: number): string {
  return String(Number(spaces.toFixed(1)));
}

/** A wall on its way: its line, its ends and its length. */
export function sketchMarks(segment: Segment): Mark[] {
  const length: Mark = { kind: "label", at: segment.to, text: measure(lengthOf(segment)), ink: "muted" };
  return [wallMark(segment), endMark(segment.from), endMark(segment.to), length];
}
