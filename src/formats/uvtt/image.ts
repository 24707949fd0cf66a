import { fromBase64 } from "lib0/buffer";
import { MB } from "../../numbers";

const BACKSLASH = 0x5c;
const SLICE_BYTES = MB;
const LONGEST_ESCAPE = "\\u0000".length;

/** Decodes a JSON string of base64 a slice at a time. Undefined if it is something else, such as a path. */
export function decodeImage(text: Uint8Array): Uint8Array | undefined {
  const image = new Uint8Array(Math.ceil((text.length * 3) / 4));
  let written = 0;
  let carried = "";
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = endOfSlice(text, start);
    const slice = unescaped(text.subarray(start, end));
    if (slice === undefined) return undefined;
    const digits = carried + (start === 0 ? slice.replace(/^data:[^,]*,/, "") : slice).replace(/\s+/g, "");
    if (/[^A-Za-z0-9+/=]/.test(digits)) return undefined;
    const whole = end === text.length ? digits.length : digits.length - (digits.length % 4);
    const decoded = fromBase64(digits.slice(0, whole));
    image.set(decoded, written);
    written += decoded.length;
    carried = digits.slice(whole);
  }
  return written > 0 ? image.subarray(0, written) : undefined;
}

/** A slice never ends inside an escape such as `\/`. */
function endOfSlice(text: Uint8Array, start: number): number {
  const end = start + SLICE_BYTES;
  if (end >= text.length) return text.length;
  const backslash = text.subarray(end - LONGEST_ESCAPE, end).lastIndexOf(BACKSLASH);
  return backslash === -1 ? end : end - LONGEST_ESCAPE + backslash;
}

function unescaped(slice: Uint8Array): string | undefined {
  try {
    return JSON.parse(`"${new TextDecoder().decode(slice)}"`);
  } catch {
    return undefined;
  }
}
