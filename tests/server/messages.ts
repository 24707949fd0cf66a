import { inflateSync } from "node:zlib";
import { MESSAGE } from "../../src/sync/protocol";

/** Takes a socket's frames, and passes on each message as it was before it was deflated and cut into pieces. */
export function wholeMessages(hear: (message: Buffer) => void): (frame: string | Uint8Array) => void {
  const pieces: Buffer[] = [];
  return (frame) => {
    const bytes = Buffer.from(frame);
    const [kind, isLast] = bytes;
    if (kind !== MESSAGE.piece) return hear(bytes);
    pieces.push(bytes.subarray(2));
    if (isLast) hear(inflateSync(Buffer.concat(pieces.splice(0))));
  };
}
