import {
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { IDLE_MS, SNAPSHOT_EVERY_MS } from "../../../server/rooms/rooms";
import { backUp } from "../../../server/storage/backup";
import { COMMANDS_KEPT } from "../../../server/storage/command-history";
import { CrashGuard } from "../../../server/storage/crash-guard";
import { Database } from "../../../server/storage/database";
import { FORMAT_VERSION, MIGRATIONS, migrate, versionOf } from "../../../server/storage/migrations";
import { surplus } from "../../../server/storage/snapshots";
import { STEPS_KEPT } from "../../../server/storage/undo-journal";
import { TableApi } from "../../../src/client/api";
import { planOf } from "../../../src/table/table.testkit";
import { accepted, keyIn, settled, stateOf } from "../people";
import { dueTo, heldBy, linesOf, plain, put, stroke, TestApp, UNLIMITED, wall } from "../server.testkit";

let server;
beforeEach(async () => {
  server = await new TestApp({ rates: UNLIMITED }).start();
});
afterEach(async () => {
  vi.useRealTimers();
  await server.remove();
});

const chat = (text) => ({ type: "chat", text });
const fileOf = (id) => join(server.data, "tables", `${id}.sqlite`);
const wait = (ms) => vi.setSystemTime(Date.now() + ms);

describe("a full disk", () => {
  it("refuses each kind of change, says so, and the table goes on once there is room", async () => {
    const { gm, ann, scene, room } = await server.table();
    await accepted(gm, { type: "add-page", page: "long" });
    gm.openPage("long");
    await stateOf(gm, ({ pageText }) => pageText !== undefined);
    const { database } = room().store;
    database.exec("VACUUM file; PRAGMA file.max_page_count = 1");
    const long = "x".repeat(9_000);
    const before = plain(room().table.everything());
    const plan = { ...planOf({}), notes: [{ at: [1, 1], text: long }] };
    expect(await gm.send({ type: "add-scene", plan }).reply).toMatchObject({
      message: expect.stringMatching(/disk is full/),
    });
    expect(await ann.send(chat("\u{4e16}".repeat(2_000))).reply).toMatchObject({ code: "not-saved" });

    gm.state.getState().pageText.insert(0, long);
    gm.editLayout(Array.from({ length: 200 }, (_, i) => put("notes", `n${i}`, { scene, at: [1, 1], page: "long" })[0]));
    ann.openSketch(scene);
    ann.editSketch(put("drawings", "long", stroke(scene, ann.seat, { points: Array(2_000).fill([0.1, 0.1]) })));
    for (const link of [gm, ann]) await stateOf(link, ({ reason, unsent }) => unsent && /disk is full/.test(reason));
    expect(plain(room().table.everything())).toEqual(before);

    database.exec("PRAGMA file.max_page_count = 100000");
    await Promise.all([gm, ann].map(settled));
    await accepted(gm, chat("room again"));
    expect(gm.state.getState()).toMatchObject({ reason: undefined, status: "live" });
    await server.restart();
    expect([
      room().table.all("scenes").size,
      room().table.get("pageTexts", "long").text,
      room().table.all("notes").size,
    ]).toEqual([gm.records.all("scenes").size, long, 200]);
    expect(heldBy(gm)).toEqual(dueTo(room(), gm.seat));
  });
});

describe("a change on its way to the disk", () => {
  /** Each flush from now on waits to be settled by the test. */
  function holdFlushes(room) {
    const held = [];
    room.store.gate.flush = () => new Promise((resolve, reject) => held.push({ resolve, reject }));
    return held;
  }

  it("is told to nobody until it is there, and holds up no other table", async () => {
    const [{ id, gm, ann, bob, scene, room }, other] = [await server.table(), await server.table()];
    const held = holdFlushes(room());
    const first = accepted(ann, chat("first"));
    await vi.waitFor(() => expect(held).toHaveLength(1), 20_000);
    gm.editLayout(put("walls", "second", wall(scene, 1)));
    await vi.waitFor(() => expect(room().table.get("walls", "second")).toBeDefined(), 20_000);
    const answered = vi.fn();
    const log = bob.olderLog(Number.MAX_SAFE_INTEGER).then(answered);
    await accepted(other.gm, chat("elsewhere"));
    await other.gm.olderLog(1);
    expect([linesOf(bob, "first"), ann.state.getState().pending.size]).toEqual([[], 1]);
    expect(answered).not.toHaveBeenCalled();

    held[0].resolve();
    await first;
    await accepted(other.gm, chat("elsewhere"));
    expect([held.length, gm.state.getState().unsent]).toEqual([2, true]);
    held[1].resolve();
    await Promise.all([log, settled(gm)]);
    expect(await server.app.rooms.flushed(id)).toBe(true);
  });

  it("that may not have got there is not confirmed, and happens once when it is sent again", async () => {
    const { ann, room } = await server.table();
    const held = holdFlushes(room());
    const said = accepted(ann, chat("once"));
    await vi.waitFor(() => expect(held).toHaveLength(1), 20_000);
    held[0].reject(Object.assign(new Error("The disk failed"), { code: "EIO" }));
    await stateOf(ann, ({ reason }) => /can't use its disk/.test(reason));
    expect(linesOf(ann, "once")).toEqual([]);
    await said;
    expect(linesOf(ann, "once")).toHaveLength(1);
  });
});

describe("a table that can't be opened", () => {
  const change = (id, sql) => {
    const database = new Database(fileOf(id), "write");
    database.exec(sql);
    database.close();
  };

  it.each([
    ["overwritten", (id) => writeFileSync(fileOf(id), "junk".repeat(2_000)), /damaged/],
    ["cut short", (id) => writeFileSync(fileOf(id), readFileSync(fileOf(id)).subarray(0, 9_000)), /damaged/],
    ["cut by part of a page", (id) => truncateSync(fileOf(id), statSync(fileOf(id)).size - 1_000), /damaged/],
    ["emptied", (id) => writeFileSync(fileOf(id), ""), /empty/],
    ["garbled in its maps", (id) => change(id, "UPDATE updates SET bytes = x'ffff'"), /damaged/],
    ["from a newer version", (id) => change(id, `PRAGMA file.user_version = ${FORMAT_VERSION + 1}`), /newer version/],
  ])("%s: is left as it is, stops no other, and comes back from a snapshot", async (_, spoil, cause) => {
    const [{ id }, sound] = [await server.host.createTable({ name: "Spoilt" }), await server.host.createTable()];
    const [snapshot] = await server.host.table(id).takeSnapshot();
    await server.restart(() => spoil(id));
    const bytes = readFileSync(fileOf(id));

    await expect(server.host.table(id).links()).rejects.toMatchObject({
      status: 503,
      message: expect.stringMatching(cause),
    });
    const faults = Object.fromEntries((await server.host.listTables()).map((table) => [table.id, table.fault]));
    expect(faults).toEqual({ [id]: expect.stringMatching(cause), [sound.id]: undefined });
    await accepted(await server.join(sound.gmUrl), chat("fine"));
    const restored = await server.host.table(id).restore(snapshot);
    expect(server.room(restored.id).table.settings.name).toBe("Spoilt (restored)");
    expect(readFileSync(fileOf(id)).equals(bytes)).toBe(true);
  });
});

describe("format versions", () => {
  const FIXTURES = "tests/fixtures/format";
  const versions = Array.from({ length: FORMAT_VERSION }, (_, i) => i + 1);
  const playsOn = async (links) => {
    const gm = await server.join(links.gmUrl);
    const { scene } = gm.records.get("you", "only");
    const named = (name) => [...gm.records.on("tokens", scene).values()].find((token) => token.name === name);
    expect(named("ann").at).toEqual([4, 1]);
    expect(gm.records.get("encounters", scene).round).toBe(1);
    expect([
      gm.records.on("walls", scene).size,
      gm.records.get("pageTexts", gm.records.get("notes", "note").page).text,
    ]).toEqual([3, "A trap"]);
    expect(linesOf(gm, "2d6")).toHaveLength(1);
    gm.openSketch(scene);
    await expect.poll(() => gm.records.all("drawings").size).toBe(1);
    await accepted(gm, { type: "move", token: named("ann").id, from: [4, 1], path: [[5, 1]] });
    await accepted(gm, { type: "act", token: named("ann").id, action: "magic", choices: {}, target: named("orc").id });
    expect((await server.join(links.playerUrl, "Zed")).records.all("fog").size).toBeGreaterThan(0);
    expect(server.errors).toEqual([]);
  };

  it.each(versions)("plays on from a table and an export of version %i", async (version) => {
    const id = "0123456789abcdef";
    copyFileSync(`${FIXTURES}/${version}.sqlite`, fileOf(id));
    await playsOn(await server.host.table(id).links());
    await playsOn(await server.host.createTable({}, new Blob([readFileSync(`${FIXTURES}/${version}.sightline`)])));
  });

  it("plays on from the middle of a fight that version 1 stored, with its conditions and their rounds", async () => {
    const id = "0123456789abcdef";
    copyFileSync(`${FIXTURES}/1-fight.sqlite`, fileOf(id));
    const imported = await server.host.createTable({}, new Blob([readFileSync(`${FIXTURES}/1-fight.sightline`)]));
    for (const links of [await server.host.table(id).links(), imported]) {
      const gm = await server.join(links.gmUrl);
      const { scene } = gm.records.get("you", "only");
      const encounter = () => gm.records.get("encounters", scene);
      const conditions = () =>
        [...gm.records.all("characters").values()]
          .flatMap((each) => each.conditions.map(({ name, rounds }) => `${each.name} ${name} ${rounds ?? "-"}`))
          .sort();
      const turn = gm.records.get("tokens", encounter().turn);
      expect([encounter().round, turn.name, turn.budget]).toMatchObject([2, "orc", { spent: 2, actions: 0 }]);
      expect(conditions()).toEqual(["ann Blessed 3", "ann Prone -", "bob Dazed 1", "orc Slowed 2"]);
      for (let turns = 0; turns < 3; turns++) await accepted(gm, { type: "next-turn", scene });
      expect([encounter().round, encounter().turn]).toEqual([3, turn.id]);
      expect(conditions()).toEqual(["ann Blessed 2", "ann Prone -", "orc Slowed 1"]);
    }
  });

  it("runs the migrations that are due in order, all or none", () => {
    const database = new Database(join(server.data, "trial"), "create");
    migrate(database);
    const adding = (each) => each.exec("CREATE TABLE file.later (n); INSERT INTO later VALUES (1)");
    const doubling = (each) => each.exec("UPDATE later SET n = n * 2");
    expect(() => migrate(database, [...MIGRATIONS, adding, (each) => each.exec("nonsense")])).toThrow();
    expect(versionOf(database)).toBe(FORMAT_VERSION);
    for (let i = 0; i < 2; i++) migrate(database, [...MIGRATIONS, adding, doubling]);
    expect(database.rows("SELECT n FROM later")).toEqual([[2]]);
    expect(() => migrate(database)).toThrow(/newer version/);
    database.close();
  });
});

describe("history", () => {
  it("keeps a bounded number of commands and layout updates, and a quiet seat's own", async () => {
    const { id, gm, ann, scene, room } = await server.table();
    room().store.database.exec("PRAGMA file.synchronous = OFF");
    const first = room().run(ann.seat, "quiet", () => chat("once"));
    for (let i = 0; i < 2 * COMMANDS_KEPT; i++) room().run(gm.seat, `c${i}`, () => chat("x"));
    for (let i = 0; i < 510; i++) gm.editLayout(put("walls", "moving", wall(scene, i % 10)));
    await settled(gm);
    await server.restart();

    const count = (table) => room().store.database.value(`SELECT count(*) FROM ${table}`);
    expect(count("commands")).toBeLessThan(1.2 * COMMANDS_KEPT);
    expect(count("updates")).toBeLessThan(20);
    expect(room().table.get("walls", "moving")).toEqual(wall(scene, 9));
    const lines = count("log");
    expect((await (await server.socket(id, "view", ann.key)).command("quiet", chat("once"))).reply).toEqual(
      first.reply,
    );
    expect([lines > 2 * COMMANDS_KEPT, count("log")]).toEqual([true, lines]);
  });
});

it("forgets a removed seat's commands, and a deleted scene's drawings once no undo can bring them back", async () => {
  const { gm, gmUrl, room } = await server.table();
  const other = await server.join(gmUrl);
  const [scene] = (await accepted(other, { type: "add-scene", plan: planOf({}) })).ids;
  other.openSketch(scene);
  other.editSketch(put("drawings", "mark", stroke(scene, other.seat)));
  await settled(other);
  await accepted(other, { type: "delete-scene", scene });
  await server.restart();
  expect(room().store.updates(`sketch/${scene}`)).toHaveLength(1);
  await accepted(gm, { type: "remove-seat", seat: other.seat });
  room().store.database.exec("PRAGMA file.synchronous = OFF");
  for (let i = 0; i < 1.2 * STEPS_KEPT.usually; i++)
    room().run(gm.seat, `c${i}`, () => ({ type: "configure", name: `T${i}` }));
  await server.restart();
  expect(room().store.updates(`sketch/${scene}`)).toEqual([]);
  expect(room().store.database.value("SELECT count(*) FROM commands WHERE seat = ?", other.seat)).toBe(0);
});

it("takes back a step of any size, but none that lies under more bytes of later steps than a rewind may hold", async () => {
  const { gm, room } = await server.table();
  const { journal } = room().store;
  const run = (id, command) => room().run(gm.seat, id, () => command).reply;
  run("first", { type: "configure", name: "First" });
  run("second", { type: "configure", paused: true });
  const ballast = "x".repeat(STEPS_KEPT.bytes);
  room().store.database.run("UPDATE journal SET step = json_set(step, '$.ballast', ?) WHERE id = 'second'", ballast);
  expect(Array.from(journal.latestFirst(), ({ id }) => id)).toEqual(["second"]);
  expect(run("too-far", { type: "undo", command: "first" })).toMatchObject({ code: "too-old" });
  expect(run("back", { type: "undo", command: "second" }).ok).toBe(true);
});

it("clears pictures that a kill left with no table, but not those that a snapshot needs", async () => {
  const [kept, lost, orphan] = await Promise.all([1, 2, 3].map(async () => (await server.host.createTable()).id));
  await server.host.table(lost).takeSnapshot();
  await server.restart(() => {
    for (const name of [kept, lost, orphan, "mine"])
      mkdirSync(join(server.data, "pictures", name), { recursive: true });
    for (const id of [lost, orphan]) rmSync(fileOf(id));
  });
  expect(readdirSync(join(server.data, "pictures")).sort()).toEqual([kept, lost, "mine"].sort());
});

it("lists each table as it stands now, in memory or not", async () => {
  const { id } = await server.host.createTable({ name: "Before" });
  const names = async () => (await server.host.listTables()).map(({ name }) => name);
  await server.restart();
  expect(await names()).toEqual(["Before"]);
  await accepted(await server.join((await server.host.table(id).links()).gmUrl), { type: "configure", name: "After" });
  server.app.rooms.evict(id);
  expect(await names()).toEqual(["After"]);
});

it("reads a seat's log without looking at others' whispers", async () => {
  const { gm, ann, bob, room } = await server.table();
  const everything = () => [...room().store.logBefore(Number.MAX_SAFE_INTEGER)];
  await accepted(gm, chat("to all"));
  const [{ order, versions }] = everything();
  const audiences = [[false, ann.seat], [true, ann.seat], [false, bob.seat, gm.seat], [true], [false, ann.seat]];
  room().store.commit(() => {
    for (let i = 1; i <= 600; i++) {
      const [forGms, ...seats] = audiences[i % audiences.length];
      room().store.addLogEntry({ order: order + i, versions: [{ ...versions[0], audience: { gm: forGms, seats } }] });
    }
  });
  for (const { seat } of [gm, ann, bob]) {
    const reach = { seat, gm: seat === gm.seat, readsFrom: 0 };
    const mayRead = ({ audience }) =>
      audience.seats === "all" || audience.seats.includes(seat) || (reach.gm && audience.gm);
    const due = everything().filter((entry) => entry.versions.some(mayRead));
    expect([...room().store.logBefore(Number.MAX_SAFE_INTEGER, reach)]).toEqual(due);
  }
});

it("keeps the write-ahead log short, by checkpoints off the main thread", async () => {
  const { id, gm, room } = await server.table();
  const { store } = room();
  for (let round = 0; round < 3; round++) {
    store.commit(() => store.addUpdate("ballast", new Uint8Array(5 << 20)));
    expect(statSync(fileOf(id)).size).toBeLessThan((round + 1) * (5 << 20));
    await Promise.all([1, 2, 3].map((n) => accepted(gm, chat(`during ${n}`))));
    await store.checkpoint;
    expect(statSync(fileOf(id)).size).toBeGreaterThan((round + 1) * (5 << 20));
    expect(statSync(`${fileOf(id)}-wal`).size).toBeLessThanOrEqual(4 << 20);
  }
  expect([linesOf(gm, "during").length, server.errors]).toEqual([9, []]);
});

it.each([
  [1, { ok: true }],
  [2, { code: "fatal" }],
])("answers a command in which %i servers have died with %j", async (deaths, reply) => {
  const { id, ann, room } = await server.table();
  const file = join(server.data, "cache", "crashes", id);
  await server.restart(() => {
    for (let i = 0; i < deaths; i++) {
      const guard = new CrashGuard(file);
      const atDeath = guard.run(`${ann.seat}/deadly`, () => readFileSync(file), undefined);
      guard.close();
      writeFileSync(file, atDeath);
    }
  });
  expect(room().run(ann.seat, "deadly", () => chat("boom")).reply).toMatchObject(reply);
  await accepted(ann, chat("still here"));
});

describe("snapshots", () => {
  it("are taken as a table changes and as it leaves memory, and not otherwise", async () => {
    const { id, gm, ann, bob } = await server.table();
    const { rooms } = server.app;
    const countAfter = async (ms) => {
      wait(ms);
      await rooms.sweep();
      return readdirSync(join(server.data, "snapshots", id)).length;
    };
    expect([await countAfter(0), await countAfter(SNAPSHOT_EVERY_MS)]).toEqual([1, 1]);
    await accepted(gm, chat("one"));
    expect(await countAfter(1)).toBe(2);
    await accepted(gm, chat("two"));
    expect([await countAfter(IDLE_MS), rooms.size]).toEqual([2, 1]);

    const room = server.room(id);
    for (const link of [gm, ann, bob]) link.close();
    while (room.connections.size > 0) await new Promise(setImmediate);
    expect([await countAfter(IDLE_MS), rooms.size]).toEqual([3, 0]);
    expect(linesOf(await server.open(id, gm.key), "two")).toHaveLength(1);
  });

  it("go on being taken, and kept, after the clock is put back", async () => {
    const { id, gm } = await server.table();
    const api = server.host.table(id);
    for (let day = 0; day < 19; day++) {
      wait(86_400_000);
      await server.app.rooms.takeSnapshot(server.room(id));
    }
    await accepted(gm, chat("in the future"));
    await server.app.rooms.sweep();
    wait(-365 * 86_400_000);
    await accepted(gm, chat("in the past"));
    await server.app.rooms.sweep();
    const snapshots = await api.snapshots();
    expect([snapshots.length, snapshots[0].takenAt]).toEqual([18, Date.now()]);
    expect(linesOf(await server.join((await api.restore(snapshots[0])).gmUrl), "in the past")).toHaveLength(1);
  });

  it("are not taken of a file that is cut short while it is open, and the host is told", async () => {
    const { id } = await server.table();
    const api = server.host.table(id);
    const good = await api.takeSnapshot();
    truncateSync(fileOf(id), statSync(fileOf(id)).size - 1_000);
    await expect(api.takeSnapshot()).rejects.toThrow(/damaged/);
    expect([await api.snapshots(), (await server.host.listTables())[0].fault]).toEqual([
      good,
      expect.stringMatching(/damaged/),
    ]);
  });

  it("thin out to one a day", () => {
    const hourly = Array.from({ length: 24 * 30 }, (_, i) => ({ takenAt: (24 * 30 - i - 1) * 3_600_000 }));
    const kept = hourly
      .filter((snapshot) => !surplus(hourly).includes(snapshot))
      .map(({ takenAt }) => takenAt / 3_600_000);
    expect(kept).toEqual([719, 718, 717, 716, 715, 714, 713, 712, 711, 695, 671, 647, 623, 599, 575, 551, 527, 503]);
  });

  it("restore as a new table with new keys, where a name gets its seat back but not its whispers", async () => {
    const { id, gm, ann, token, playerUrl, room } = await server.table();
    await accepted(gm, chat("/w Ann you are the traitor"));
    const [snapshot] = await TableApi.of(gm).takeSnapshot();
    const then = plain(room().table.everything());
    await accepted(gm, { type: "remove-tokens", tokens: [token("orc")] });

    const restored = await TableApi.of(gm).restore(snapshot);
    then["settings/only"].name += " (restored)";
    expect(plain(server.room(restored.id).table.everything())).toEqual(then);
    expect(server.room(id).table.get("tokens", token("orc"))).toBeUndefined();
    for (const key of [gm.key, ann.key, keyIn(playerUrl)])
      expect(readFileSync(fileOf(restored.id)).includes(key)).toBe(false);

    expect((await server.join(restored.gmUrl)).seat).toBe(gm.seat);
    const namesake = await server.join(restored.playerUrl, "ann");
    expect([namesake.seat, linesOf(namesake, "traitor")]).toEqual([ann.seat, []]);
    const link = await server.host.table(restored.id).replaceSeatLink(ann.seat);
    expect(linesOf(await server.open(restored.id, keyIn(link)), "traitor")).toHaveLength(1);
  });
});

describe("a backup", () => {
  it("taken while serving is a data folder in which the same links work", async () => {
    const { id, gm, ann } = await server.table();
    await accepted(gm, chat("before the backup"));
    const copy = new TestApp();
    expect(await backUp(server.data, copy.data)).toMatchObject({ tables: 1, damaged: [] });
    await expect(backUp(server.data, copy.data)).rejects.toThrow(/isn't empty/);
    await copy.start();
    expect(heldBy(await copy.open(id, ann.key))).toEqual(dueTo(server.room(id), ann.seat));
    await copy.remove();
  });
});
