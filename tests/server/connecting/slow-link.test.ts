import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { afterAll, beforeAll, expect, it } from "vitest";
import { WebSocket } from "ws";
import { KEY_PREFIX, MESSAGE, PIECE_BYTES, PROTOCOL } from "../../../src/sync/protocol";
import { accepted, linkTo } from "../people";
import { dueTo, heldBy, TestApp, UNLIMITED } from "../server.testkit";

const server = new TestApp({ rates: UNLIMITED });
beforeAll(() => server.start());
afterAll(() => server.remove());

/** Long even when it is deflated. */
const noise = () => randomBytes(25_000).toString("hex");

it("sends a page a large document deflated and in pieces, so that it is never silent for long", async () => {
  const { id, gm, room } = await server.table();
  for (let i = 0; i < 7; i++) await accepted(gm, { type: "add-page", page: `n${i}`, text: noise() });
  const sizes = [];
  class Measured extends WebSocket {
    constructor(...args) {
      super(...args);
      this.on("message", (data) => sizes.push(data.byteLength));
    }
  }
  expect(heldBy(await server.open(id, gm.key, Measured))).toEqual(dueTo(room(), gm.seat));
  expect(Math.max(...sizes)).toBe(PIECE_BYTES + 2);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(7 * 40_000);
});

it("forgets half a document when the provider itself reconnects, as it does after a laptop has slept", async () => {
  const { id, gm, room } = await server.table();
  await accepted(gm, { type: "add-page", page: "long", text: noise() });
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

it("holds what follows a large message until that has been inflated", async () => {
  const { gm } = await server.table();
  const pages = ["one", "two", "three"];
  const replies = pages.map(async (page) => {
    await accepted(gm, { type: "add-page", page, text: noise() });
    return gm.records.get("pageTexts", page) !== undefined;
  });
  expect(await Promise.all(replies)).toEqual([true, true, true]);
});

it("declines a socket's own compression, after which Safari drops it", async () => {
  const { id, gm } = await server.table();
  const url = `${server.origin.replace("http", "ws")}/api/tables/${id}/view`;
  const socket = new WebSocket(url, [PROTOCOL, KEY_PREFIX + gm.key], { perMessageDeflate: true });
  await once(socket, "open");
  expect(socket.extensions).toBe("");
  socket.terminate();
});
