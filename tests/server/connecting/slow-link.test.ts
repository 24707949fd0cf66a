import { once } from "node:events";
import { afterAll, beforeAll, expect, it } from "vitest";
import { WebSocket } from "ws";
import { KEY_PREFIX, MESSAGE, PIECE_BYTES, PROTOCOL } from "../../../src/sync/protocol";
import { accepted, linkTo } from "../people";
import { dueTo, heldBy, TestApp, UNLIMITED } from "../server.testkit";

const server = new TestApp({ rates: UNLIMITED });
beforeAll(() => server.start());
afterAll(() => server.remove());

it("sends a page a large document in pieces, so that it is never silent for long", async () => {
  const { id, gm, room } = await server.table();
  for (let i = 0; i < 7; i++) await accepted(gm, { type: "add-page", page: `n${i}`, text: "é".repeat(50_000) });
  const sizes = [];
  class Measured extends WebSocket {
    constructor(...args) {
      super(...args);
      this.on("message", (data) => sizes.push(data.byteLength));
    }
  }
  expect(heldBy(await server.open(id, gm.key, Measured))).toEqual(dueTo(room(), gm.seat));
  expect(Math.max(...sizes)).toBe(PIECE_BYTES + 2);
});

it("forgets half a document when the provider itself reconnects, as it does after a laptop has slept", async () => {
  const { id, gm, room } = await server.table();
  await accepted(gm, { type: "add-page", page: "long", text: "é".repeat(50_000) });
  const link = linkTo({ origin: server.origin, tableId: id, key: gm.key });
  const { provider } = link.view.channel;
  const takePiece = provider.messageHandlers[MESSAGE.piece];
  provider.messageHandlers[MESSAGE.piece] = (...given) => {
    provider.messageHandlers[MESSAGE.piece] = takePiece;
    takePiece(...given);
    provider.disconnect();
    provider.connect();
  };
  await expect.poll(() => heldBy(link), { timeout: 60_000 }).toEqual(dueTo(room(), gm.seat));
  link.close();
});

it.each([
  ["Safari", "AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.4 Safari/605.1.15", ""],
  ["Chrome on an iPhone", "AppleWebKit/605.1.15 (KHTML, like Gecko) CriOS/123.0 Mobile/15E148 Safari/604.1", ""],
  ["Chrome", "AppleWebKit/537.36 (KHTML, like Gecko) Chrome/123.0.0.0 Safari/537.36", "permessage-deflate"],
  ["Firefox", "Gecko/20100101 Firefox/124.0", "permessage-deflate"],
])("compresses for %s only if it can take it", async (_, agent, extensions) => {
  const { id, gm } = await server.table();
  const url = `${server.origin.replace("http", "ws")}/api/tables/${id}/view`;
  const socket = new WebSocket(url, [PROTOCOL, KEY_PREFIX + gm.key], {
    headers: { "user-agent": `Mozilla/5.0 ${agent}` },
  });
  await once(socket, "open");
  expect(socket.extensions).toBe(extensions);
  socket.terminate();
});
