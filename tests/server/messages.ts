import { inflateSync } from "node:zlib";
import { WebSocket } from "ws";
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

/** A class of socket, and all that its sockets have been sent, as text. */
export function wiretap(): { Tapped: typeof WebSocket; heard(): string } {
  let heard = "";
  class Tapped extends WebSocket {
    constructor(url: string, protocols?: string[]) {
      super(url, protocols);
      this.on(
        "message",
        wholeMessages((message) => {
          heard += message;
        }),
      );
    }
  }
  return { Tapped: Tapped as typeof WebSocket, heard: () => heard };
}
