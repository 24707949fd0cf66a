import { once } from "node:events";
import { rmSync, watch, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { Worker } from "node:worker_threads";
import { afterEach, beforeEach, expect, it } from "vitest";
import { DataFolder } from "../../server/storage/data-folder";
import { Database } from "../../server/storage/database";
import { DISK_FAULT, storageFault } from "../../server/storage/faults";
import { HEAVY } from "../../server/threads/heavy";
import { TableApi } from "../../src/client/api";
import { answerTo, requester } from "../../src/client/connection/http";
import { post, upload } from "../../src/client/importing/upload";
import { TableLibrary } from "../../src/client/library/library-api";
import { writeScenario } from "../../src/formats/scenario/write";
import { KEY_PREFIX, PROTOCOL } from "../../src/sync/protocol";
import { hero, planOf } from "../../src/table/table.testkit";
import { accepted, keyIn, settled } from "./people";
import { heldBy, linesOf, put, stroke, TestApp, UNLIMITED, wall } from "./server.testkit";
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
const threadOf = ({ id }) => server.app.threads.homes.get(id).thread;
const isInOverflow = (table) => threadOf(table) === server.app.threads.overflow;
const threadsStarted = () => server.logged.filter((line) => line.includes("A thread has started")).length;
const chat = (text) => ({ type: "chat", text });

/** Heavy as a message, in memory and in the file. */
function quarry() {
  const terrain = Array.from({ length: 100 * 100 }, (_, i) => ({ at: [i % 100, Math.floor(i / 100)], kind: "rubble" }));
  return { ...planOf({ grid: { kind: "square", columns: 100, rows: 100, feet: 5 } }), name: "Quarry", terrain };
}

async function heavyTable() {
  const { id, gmUrl } = await server.host.createTable({ columns: 200, rows: 200 });
  const gm = await server.join(gmUrl);
  await accepted(gm, chat("first line"));
  return { id, gm };
}

/** It never closes its own side, like a phone that has gone to sleep. */
function bareGet(path, headers = {}) {
  const socket = connect({ host: "127.0.0.1", port: new URL(server.origin).port, allowHalfOpen: true });
  server.closers.push(() => socket.destroy());
  const lines = Object.entries({ host: "localhost", ...headers }).map((header) => `${header.join(": ")}\r\n`);
  socket.write(`GET ${path} HTTP/1.1\r\n${lines.join("")}\r\n`);
  return socket;
}

it("moves a table in the middle of play, and loses or repeats nothing", async () => {
  const { id, gm, ann, bob, scene } = await server.table();
  const other = await server.host.createTable();
  await server.join(other.gmUrl);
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
  const sleeper = await heavyTable();
  sleeper.gm.close();
  await expect.poll(() => server.app.threads.busy).toEqual([]);
  const other = await heavyTable();
  expect(threadsStarted()).toBe(1);

  const woken = await server.open(sleeper.id, sleeper.gm.key);
  await Promise.all([woken, other.gm].map((gm) => accepted(gm, chat("second line"))));
  expect(threadsStarted()).toBe(2);
  expect(linesOf(woken, " line")).toHaveLength(2);
});

it("opens a table again when its thread has died", async () => {
  const { gm } = await heavyTable();
  await server.app.threads.busy[0].worker.terminate();
  await accepted(gm, chat("second line"));
  await settled(gm);
  expect(linesOf(gm, " line")).toHaveLength(2);
});

it("forgets a request that was given up while its thread started", async () => {
  const { id } = await server.host.createTable();
  server.app.threads.take(id);
  const socket = bareGet(`/api/tables/${id}/thumbnail`);
  await once(server.app.http.server, "request");
  socket.destroy();
  await server.host.table(id).links();
  await expect.poll(() => server.app.threads.busy.length).toBe(0);
});

it("lets go of a socket that its thread has closed", async () => {
  const { id, gm } = await heavyTable();
  gm.close();
  const socket = bareGet(`/api/tables/${id}/view`, {
    connection: "upgrade",
    upgrade: "websocket",
    "sec-websocket-version": 13,
    "sec-websocket-key": btoa("sixteen letters."),
    "sec-websocket-protocol": `${PROTOCOL}, ${KEY_PREFIX}${gm.key}`,
  });
  await once(socket, "data");
  const closeFrame = Uint8Array.of(0x88, 0x80, 0, 0, 0, 0);
  socket.write(closeFrame);
  await once(socket, "end");
  await expect.poll(() => server.app.threads.busy.length).toBe(0);
});

it("goes on answering after it has refused a piece of an upload unread", async () => {
  const { gm } = await heavyTable();
  const headers = { "content-type": "application/octet-stream" };
  for (const bytes of [100_000, 300_000, 1_000_000, 4_000_000]) {
    const piece = await gm.request("/uploads/forgotten?at=0", { method: "PUT", headers, body: Buffer.alloc(bytes) });
    expect(await piece.json()).toMatchObject({ code: "not-found" });
    expect((await gm.request("/key")).status).toBe(200);
  }
});

it("outlives a thread that dies while its table is being copied", async () => {
  const { id, gm } = await heavyTable();
  const folder = new DataFolder(server.data);
  const watcher = watch(folder.unfinishedFolder);
  server.closers.push(() => watcher.close());
  const { worker } = server.app.threads.busy[0];
  const file = new Database(folder.tableFile(id), "write");
  file.exec("CREATE TABLE file.ballast AS SELECT zeroblob(50000000)");
  file.close();
  const copied = TableApi.of(gm).takeSnapshot();
  await once(watcher, "change");
  await Promise.allSettled([copied, worker.terminate()]);
  await accepted(gm, chat("second line"));
  server.logged = [];
});

it("lists a table whose file another thread has locked for a moment", async () => {
  const { id } = await server.host.createTable({ name: "Crypt" });
  const locker = new Worker(
    `const { parentPort, workerData } = require("node:worker_threads");
    const file = new (require("libsql"))(workerData);
    file.exec("BEGIN EXCLUSIVE");
    parentPort.postMessage("locked");
    setTimeout(() => file.exec("COMMIT"), 300);`,
    { eval: true, workerData: new DataFolder(server.data).tableFile(id) },
  );
  await once(locker, "message");
  expect(await server.host.listTables()).toMatchObject([{ name: "Crypt" }]);
});

it("says what is wrong with the disk when a job on another thread meets it", async () => {
  const { libraryFile, unfinishedFolder } = new DataFolder(server.data);
  writeFileSync(libraryFile, "Not a database. ".repeat(256));
  const { jobs } = server.app.threads;
  expect(await jobs.bundleOfEntry("table", "entry").catch(storageFault)).toMatch(/library's file is damaged/);
  rmSync(unfinishedFolder, { recursive: true });
  expect(await jobs.createTable({}).catch(storageFault)).toBe(DISK_FAULT);
});

it("moves a small table whose undo journal has grown long", async () => {
  const { id, gm, room } = await server.table();
  const { journal } = room().store;
  const [step] = journal.latestFirst();
  const what = "x".repeat(HEAVY.journalBytes / 100);
  for (let at = 1; at <= 200; at++) journal.add({ ...step, id: `old${at}`, at, what }, false);
  await accepted(gm, chat("still here"));
  expect(isOnMainThread(id)).toBe(false);
});

it("moves a small table whose drawings have grown many, and opens it on a thread", async () => {
  const { id, gm, scene: first } = await server.table();
  const [second] = (await accepted(gm, { type: "add-scene", plan: planOf({}) })).ids;
  const points = Array.from({ length: 2_000 }, (_, i) => [i / 199, i / 201]);
  for (let i = 0; i < 16; i++) {
    const scene = i < 8 ? first : second;
    gm.openSketch(scene);
    gm.editSketch(put("drawings", `line${i}`, { ...stroke(scene, gm.seat), points }));
    await settled(gm);
  }
  expect(isOnMainThread(id)).toBe(false);
  await server.restart();
  await server.host.table(id).links();
  expect(isOnMainThread(id)).toBe(false);
});

it("puts the light tables that the main thread has no room for on one other", async () => {
  server.app.threads.tablesOnMain = 1;
  const tables = [await server.table(), await server.table(), await server.table()];
  for (const { ann } of tables) await accepted(ann, chat("a line"));
  expect(tables.map(({ id }) => isOnMainThread(id))).toEqual([true, false, false]);
  expect(server.app.threads.busy).toHaveLength(1);
});

it("gives a table that grows heavy among the light ones a thread of its own, and loses nothing", async () => {
  server.app.threads.tablesOnMain = 0;
  const [light, growing] = [await server.table(), await server.table()];
  const { gm, ann } = growing;
  const sent = [accepted(gm, { type: "add-scene", plan: quarry() }), accepted(gm, chat("second line"))];
  await Promise.all([accepted(ann, chat("first line")), accepted(light.ann, chat("a line")), ...sent]);
  await Promise.all([gm, ann].map(settled));
  expect([light, growing, await server.table()].map(isInOverflow)).toEqual([true, false, true]);
  expect([gm.records.all("terrain").size, linesOf(ann, " line").length]).toEqual([100 * 100, 2]);
});

it("reads a light table's large file on a thread that the light ones don't share", async () => {
  server.app.threads.tablesOnMain = 0;
  const table = await server.table();
  const file = new File([writeScenario(quarry())], "quarry.json");
  const { plan } = await post(table.gm, "/imports", { upload: await upload(table.gm, file) });
  expect([plan.terrain.length, threadsStarted()]).toEqual([100 * 100, 2]);
  expect(isInOverflow(table)).toBe(true);
});

it("keeps light tables off the thread that they shared, once a heavy one has it", async () => {
  const { threads } = server.app;
  threads.tablesOnMain = 0;
  const sleeper = await server.host.createTable();
  (await server.join(sleeper.gmUrl)).close();
  await expect.poll(() => threads.busy).toEqual([]);
  threads.tablesOnMain = 1;
  const heavy = await heavyTable();
  expect(threadOf(heavy) === threadOf(sleeper)).toBe(true);
  await accepted(await server.join(sleeper.gmUrl), chat("a line"));
  expect(threadOf(heavy) === threadOf(sleeper)).toBe(false);
});

it("gives a table with a neighbour a thread for building, but only while one is to spare", async () => {
  const tables = [];
  for (let i = 0; i < 4; i++) {
    const { id, gmUrl } = await server.host.createTable();
    const gm = await server.join(gmUrl);
    await accepted(gm, { type: "add-scene", plan: planOf({}) });
    tables.push({ id, gm });
  }
  for (const { gm } of tables) await accepted(gm, chat("a line"));
  expect(tables.map(({ id }) => isOnMainThread(id))).toEqual([true, false, false, true]);
});

it("keeps a request for a seat, and who sent a picture, as their table moves", async () => {
  const { id, gm, ann, bob, playerUrl } = await server.table();
  const picture = await post(ann, "/pictures", { upload: await upload(ann, await png("#468", 64, 64)), use: "token" });
  const request = requester(`${server.origin}/api/tables/${id}/seat-requests`, keyIn(playerUrl));
  const headers = { "content-type": "application/json" };
  const asked = await answerTo(request("", { method: "POST", headers, body: JSON.stringify({ seat: bob.seat }) }));
  server.app.threads.take(id);
  expect((await gm.request(`/seat-requests/${asked.id}/allow`, { method: "POST" })).status).toBe(204);
  expect(await answerTo(request(`/${asked.id}`))).toEqual({ key: bob.key });
  const statusFor = async (link) => (await link.request(`/pictures/${picture.id}`)).status;
  expect([await statusFor(ann), await statusFor(bob)]).toEqual([200, 404]);
});

it("answers a request whose table moves while its body is on the way", async () => {
  const { id, playerUrl } = await server.host.createTable();
  server.app.http.server.once("request", (request) => request.once("end", () => server.app.threads.take(id)));
  const ann = await server.join(playerUrl, "Ann");
  expect([isOnMainThread(id), ann.records.all("seats").size]).toEqual([false, 1]);
});

it("ends a large thread that isn't in use, after a snapshot, when memory is short", async () => {
  const { threads } = server.app;
  const sleeper = await heavyTable();
  const [thread] = threads.busy;
  thread.weigh = async () => Object.assign(thread, { bloated: true });
  threads.hasMemoryFor = () => false;
  sleeper.gm.close();
  await expect.poll(() => threads.busy).toEqual([]);
  await heavyTable();
  await thread.ended;
  expect(new DataFolder(server.data).snapshots(sleeper.id)).toHaveLength(1);
  expect(linesOf(await server.open(sleeper.id, sleeper.gm.key), " line")).toHaveLength(1);
});
