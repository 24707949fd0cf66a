import { afterEach, beforeEach, expect, it } from "vitest";
import { HEAVY } from "../../server/threads/heavy";
import { TableApi } from "../../src/client/api";
import { post, upload } from "../../src/client/importing/upload";
import { TableLibrary } from "../../src/client/library/library-api";
import { hero, planOf } from "../../src/table/table.testkit";
import { accepted, settled } from "./people";
import { heldBy, linesOf, put, TestApp, UNLIMITED, wall } from "./server.testkit";
import { bring, exported, mapScene, png } from "./storing/bundles.testkit";

let server;
beforeEach(async () => {
  server = await new TestApp({ rates: UNLIMITED, threads: 2 }).start();
});
afterEach(async () => {
  const { errors } = server;
  await server.remove();
  expect(errors).toEqual([]);
});

const isOnMainThread = (id) => server.app.rooms.peek(id) !== undefined;
const chat = (text) => ({ type: "chat", text });

/** Heavy as a message, in memory and in the file. */
function quarry() {
  const terrain = Array.from({ length: 100 * 100 }, (_, i) => ({ at: [i % 100, Math.floor(i / 100)], kind: "rubble" }));
  return { ...planOf({ grid: { kind: "square", columns: 100, rows: 100, feet: 5 } }), name: "Quarry", terrain };
}

it("moves a table in the middle of play, and loses or repeats nothing", async () => {
  const { id, gm, ann, bob, scene } = await server.table();
  const other = await server.table();
  const begun = await upload(gm, await png("#468", 500, 250));
  const statuses = new Set();
  ann.state.subscribe(({ status }) => statuses.add(status));

  const lines = Array.from({ length: 30 }, (_, i) => accepted(i % 2 ? ann : bob, chat(`line ${i}.`)));
  gm.editLayout(put("walls", "before", wall(scene, 1)));
  const added = accepted(gm, { type: "add-scene", plan: quarry() });
  gm.editLayout(put("walls", "during", wall(scene, 2)));
  await Promise.all([...lines, added, accepted(gm, chat("line 30."))]);
  await Promise.all([gm, ann, bob].map(settled));
  expect([isOnMainThread(id), isOnMainThread(other.id)]).toEqual([false, true]);
  expect([...statuses].slice(0, 2)).toEqual(["live", "connecting"]);
  const { plan } = await post(gm, "/imports", { upload: begun, grid: { kind: "square", columns: 10 } });
  expect(plan.picture).toMatchObject({ width: 500 });
  expect((await server.host.listTables()).find((table) => table.id === id).seats).toHaveLength(3);

  const held = heldBy(gm);
  await server.restart();
  const again = await server.open(id, gm.key);
  expect(isOnMainThread(id)).toBe(false);
  expect(heldBy(again)).toEqual(held);
  expect(linesOf(again, "line ")).toHaveLength(31);
  expect([...again.records.all("scenes").values()].filter(({ name }) => name === "Quarry")).toHaveLength(1);
  expect(["before", "during"].map((name) => again.records.get("walls", name)?.from[0])).toEqual([1, 2]);
});

it("serves a heavy table's pictures, links, library, copies and deletion", async () => {
  const { id, gm, ann, playerUrl } = await server.table();
  const [scene] = (await accepted(gm, { type: "add-scene", plan: quarry() })).ids;
  const [api, host] = [TableApi.of(gm), server.host.table(id)];
  const { picture } = gm.records.get("scenes", await mapScene(gm));
  const tile = `/pictures/${picture.id}/tiles/0/0/0`;
  await expect.poll(async () => (await gm.request(tile)).status, { timeout: 50_000 }).toBe(200);
  expect((await ann.request(tile)).status).toBe(404);
  await expect(TableApi.of(ann).links()).rejects.toMatchObject({ status: 403 });
  expect((await host.links()).playerUrl).toBe(playerUrl);

  await server.host.library.openTo(id, gm.seat);
  const entry = await new TableLibrary(gm).save({ from: "scenes", id: scene });
  const [fromLibrary, fromFile] = [await server.table(), await server.table()];
  await server.host.library.openTo(fromLibrary.id, fromLibrary.gm.seat);
  await bring(fromLibrary.gm, { entry: entry.id });
  await bring(fromFile.gm, await exported(gm, "scenes", scene));
  const file = await api.exportFile();
  const copies = [await server.host.createTable({}, file), await api.restore((await api.takeSnapshot())[0])];
  for (const link of [
    fromLibrary.gm,
    fromFile.gm,
    ...(await Promise.all(copies.map(({ gmUrl }) => server.join(gmUrl)))),
  ]) {
    expect(link.records.all("terrain").size).toBe(100 * 100);
  }
  await expect(server.host.createTable({}, new Blob([Buffer.alloc(HEAVY.bytes + 1)]))).rejects.toMatchObject({
    status: 422,
  });

  await server.host.deleteTable(id);
  await expect.poll(() => ann.state.getState().reason).toMatch(/deleted this table/);
  expect((await server.host.listTables()).map((table) => table.id)).not.toContain(id);
});

it("moves a small table for a long walk, and not for a short one", async () => {
  const { id, gm, token } = await server.table({ tokens: [hero("ann", [2, 2])] });
  const walk = (length) => {
    const path = Array.from({ length }, (_, i) => [3 - (i % 2), 2]);
    return accepted(gm, { type: "move", token: token("ann"), from: [2, 2], path });
  };
  await walk(HEAVY.steps);
  expect(isOnMainThread(id)).toBe(true);
  await walk(HEAVY.steps + 2);
  expect(isOnMainThread(id)).toBe(false);
});

it("gives a table that wakes another thread if its own has been taken, and one that is idle otherwise", async () => {
  const count = (text) => server.logged.filter((line) => line.includes(text)).length;
  const heavyTable = async () => {
    const { id, gmUrl } = await server.host.createTable({ columns: 200, rows: 200 });
    const gm = await server.join(gmUrl);
    await accepted(gm, chat("first line"));
    return { id, gm };
  };
  const sleeper = await heavyTable();
  sleeper.gm.close();
  await expect.poll(() => server.app.threads.busy).toEqual([]);
  const other = await heavyTable();
  expect(count("A thread has started")).toBe(1);

  const woken = await server.open(sleeper.id, sleeper.gm.key);
  await Promise.all([woken, other.gm].map((gm) => accepted(gm, chat("second line"))));
  expect(count("A thread has started")).toBe(2);
  expect(linesOf(woken, " line")).toHaveLength(2);
});

it("opens a table again when its thread has died", async () => {
  const { gmUrl } = await server.host.createTable({ columns: 200, rows: 200 });
  const gm = await server.join(gmUrl);
  await accepted(gm, chat("first line"));
  await server.app.threads.busy[0].worker.terminate();
  await accepted(gm, chat("second line"));
  await settled(gm);
  expect(linesOf(gm, " line")).toHaveLength(2);
});
