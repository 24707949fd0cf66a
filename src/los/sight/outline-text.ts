import { fromBase64, toBase64 } from "lib0/buffer";
import { createDecoder, hasContent, readVarInt, readVarUint } from "lib0/decoding";
import { createEncoder, toUint8Array, writeVarInt, writeVarUint } from "lib0/encoding";
import type { Point } from "../../map/units";

const STEPS_PER_SPACE = 32;
/** Keeps round numbers off the midpoint between two steps, where the last bit of a float would choose. */
const BIAS = 0.0037;

/** Polygons as a few bytes a corner. */
export function writeOutlines(outlines: readonly (readonly Point[])[]): string {
  const encoder = createEncoder();
  const last = [0, 0];
  for (const corners of outlines) {
    writeVarUint(encoder, corners.length);
    for (const corner of corners) {
      for (let axis = 0; axis < 2; axis++) {
        const steps = Math.round(corner[axis] * STEPS_PER_SPACE + BIAS) + 0;
        writeVarInt(encoder, steps - last[axis]);
        last[axis] = steps;
      }
    }
  }
  return toBase64(toUint8Array(encoder));
}

export function readOutlines(text: string): Point[][] {
  const decoder = createDecoder(fromBase64(text));
  const outlines: Point[][] = [];
  let [x, y] = [0, 0];
  while (hasContent(decoder)) {
    outlines.push(
      Array.from({ length: readVarUint(decoder) }, () => {
        x += readVarInt(decoder);
        y += readVarInt(decoder);
        return [x / STEPS_PER_SPACE, y / STEPS_PER_SPACE];
      }),
    );
  }
  return outlines;
}
