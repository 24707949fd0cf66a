import { STAMPS, type StampId } from "../../map/props/stamps";
import type { Pen } from "../draw/canvas";
import { type Art, STAMP_UNITS } from "./brushes";
import { INDOORS } from "./indoors";
import { OUTDOORS } from "./outdoors";

const ART: Readonly<Record<StampId, Art>> = { ...OUTDOORS, ...INDOORS };

/** Draws a stamp round (0, 0), stretched to this size in the pen's units. */
export function paintStamp(pen: Pen, stamp: StampId, width: number, height: number): void {
  const { size } = STAMPS[stamp];
  pen.save();
  Object.assign(pen, { lineCap: "round", lineJoin: "round" });
  pen.scale(width / size[0] / STAMP_UNITS, height / size[1] / STAMP_UNITS);
  ART[stamp](pen);
  pen.restore();
}
