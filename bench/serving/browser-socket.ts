import { once } from "node:events";
import { WebSocket } from "ws";
import type { Destination } from "../../src/client/connection/endpoint";
import { encodeSync, KEY_PREFIX, MESSAGE, PROTOCOL, SYNC } from "../../src/sync/protocol";

/** Where the server agrees to compression, a browser compresses every message, however short. */
export class BrowserSocket extends WebSocket {
  constructor(url: string, protocols?: string[]) {
    super(url, protocols, { perMessageDeflate: { threshold: 0 } });
  }
}

/** A page's socket, or a stock provider's, that has been sent its document, and keeps none of it. */
export async function subscribe(
  { origin, tableId, key }: Destination,
  path: string,
  asPage = true,
): Promise<WebSocket> {
  const socket = new BrowserSocket(
    `${origin.replace("http", "ws")}/api/tables/${tableId}/${path}${asPage ? "?page" : ""}`,
    [PROTOCOL, KEY_PREFIX + key],
  );
  await once(socket, "open");
  socket.send(encodeSync(SYNC.stateVector, Uint8Array.of(0)));
  await new Promise<void>((resolve, reject) =>
    socket
      .once("close", (code) => reject(new Error(`The socket closed with ${code}`)))
      .on("message", ([kind, step]: Buffer) => {
        if ((kind === MESSAGE.sync && step === SYNC.missing) || (kind === MESSAGE.piece && step)) resolve();
      }),
  );
  return socket.removeAllListeners("message");
}
