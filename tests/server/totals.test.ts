import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { TableApi } from "../../src/client/api";
import { TABLE_LIMITS } from "../../src/table/limits";
import { planOf } from "../../src/table/table.testkit";
import { accepted } from "./people";
import { TestApp, UNLIMITED } from "./server.testkit";

const LIMITS = { ...TABLE_LIMITS };
let server;
beforeEach(async () => {
  server = await new TestApp({ rates: UNLIMITED }).start();
});
afterEach(async () => {
  Object.assign(TABLE_LIMITS, LIMITS);
  await server.remove();
});

const refused = (words) => ({ ok: false, code: "limit", message: expect.stringContaining(words) });

it("opens, plays and imports a table whose sheets are past their limit, and adds no more", async () => {
  const { id, gm, scene, token, room } = await server.table();
  const more = { type: "add-tokens", scene, tokens: Array(20).fill({ at: [5, 5], profile: {} }) };
  const { ids } = await accepted(gm, more);
  TABLE_LIMITS.allSheets = 2_000;
  await server.restart();

  const again = await server.open(id, gm.key);
  await accepted(again, { type: "change-health", characters: [token("orc")], kind: "harm", amount: "1" });
  expect(await again.send(more).reply).toMatchObject(refused("sheets hold at most"));
  expect(room().table.all("characters").size).toBe(23);
  const copy = await server.host.createTable({}, await TableApi.of(again).exportFile());
  expect(server.room(copy.id).table.all("characters").size).toBe(23);
  await accepted(again, { type: "remove-tokens", tokens: ids });
});

it("counts zones' spaces over all scenes, and lets a table that is past the limit lose some", async () => {
  const { gm, room } = await server.table();
  const zones = [{ name: "Pit", check: "", choices: {}, spaces: [0, 1, 2].map((column) => [column, 0]) }];
  const add = { type: "add-scene", plan: { ...planOf({}), zones } };
  TABLE_LIMITS.points = 6;
  const [[scene]] = [(await accepted(gm, add)).ids, await accepted(gm, add)];
  expect(await gm.send(add).reply).toMatchObject(refused("zones and private drawings"));
  expect(room().table.all("zones").size).toBe(2);
  TABLE_LIMITS.points = 1;
  await accepted(gm, { type: "delete-scene", scene });
});

it("reads a command once, however often it is sent, and whether or not it is refused", async () => {
  const { gm, room } = await server.table();
  for (const [id, given] of Object.entries({ good: { type: "chat", text: "Once" }, bad: refused("") })) {
    const read = vi.fn(() => given);
    const [first, second] = [room().run(gm.seat, id, read), room().run(gm.seat, id, read)];
    expect([second.reply, read.mock.calls.length]).toEqual([first.reply, 1]);
  }
});
