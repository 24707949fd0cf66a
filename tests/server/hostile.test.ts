import { randomBytes } from "node:crypto";
import fc from "fast-check";
import { createEncoder, toUint8Array, writeVarUint } from "lib0/encoding";
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import * as Y from "yjs";
import { SEAT_RATES } from "../../server/limits";
import { EditedDocument } from "../../server/rooms/edited-document";
import { sketchDocument } from "../../server/rooms/sketch";
import { SKETCH } from "../../src/sync/documents";
import { SYNC_LIMITS } from "../../src/sync/limits";
import { CLOSE, encodeJson, encodeSync, SYNC } from "../../src/sync/protocol";
import { commandSchema } from "../../src/table/commands/schema";
import { TABLE_LIMITS } from "../../src/table/limits";
import { accepted, seatBy, settled } from "./people";
import { dueTo, heldBy, plain, put, stroke, TestApp, UNLIMITED, updateOf, wall } from "./server.testkit";

const RUNS = Number(process.env.SIGHTLINE_RUNS ?? 200);
const open = new TestApp({ rates: UNLIMITED });
// Nothing trickles back in, so that a slow machine meets the same limits.
const limited = new TestApp({
  rates: Object.fromEntries(Object.entries(SEAT_RATES).map(([name, rate]) => [name, { ...rate, perSecond: 0 }])),
});
beforeAll(() => Promise.all([open.start(), limited.start()]));
afterEach(() => {
  for (const server of [open, limited]) for (const close of server.closers.splice(0).reverse()) close();
});
afterAll(() => Promise.all([open.remove(), limited.remove()]));

const chat = (text) => ({ type: "chat", text });
const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 10 });

/** Up to three bytes changed, dropped or added, and perhaps the end cut off. */
const mangling = fc
  .record({
    edits: fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.nat(255)), { maxLength: 3 }),
    cut: fc.option(fc.nat(), { freq: 2 }),
  })
  .map(({ edits, cut }) => (bytes) => {
    const mangled = [...bytes];
    for (const [at, how, byte] of edits)
      mangled.splice(at % bytes.length, how === 2 ? 0 : 1, ...(how === 1 ? [] : [byte]));
    return Uint8Array.from(cut === null ? mangled : mangled.slice(0, cut % bytes.length));
  });

/** Fails if the work takes much of the processor's time or memory, as a loop over a mangled length would. */
async function capped(work) {
  const [cpu, memory] = [process.cpuUsage(), process.memoryUsage.rss()];
  await work();
  expect(process.cpuUsage(cpu).user).toBeLessThan(5e6);
  expect(process.memoryUsage.rss() - memory).toBeLessThan(300e6);
}

describe("mangled input on a socket", () => {
  it("is refused or harmless: the other seats and the stored table stay sound", async () => {
    const { id, gm, ann, bob, scene, token, room } = await open.table();
    ann.openSketch(scene);
    ann.editSketch(put("drawings", "anns", stroke(scene, ann.seat)));
    await settled(ann);
    const updates = {
      layout: () => updateOf((doc) => doc.getMap("walls").set("w", wall(scene, 12)), room().ledger.layout.doc),
      sketch: () =>
        updateOf(
          (doc) => doc.getMap("drawings").set("bobs", stroke(scene, bob.seat)),
          sketchDocument(room().store, scene).doc,
        ),
    };
    const move = { type: "move", token: token("bob"), from: [2, 4], path: [[2, 5]] };
    const targets = [
      ["view", bob, (mangle) => mangle(encodeJson({ type: "command", id: "a", command: move }))],
      ["view", bob, (mangle) => mangle(encodeJson({ type: "presence", presence: { scene, cursor: [1, 1] } }))],
      [
        "view",
        bob,
        (mangle) => encodeSync(SYNC.stateVector, mangle(Y.encodeStateVector(room().views.of(bob.seat).document.doc))),
      ],
      ["layout", gm, (mangle) => mangle(encodeSync(SYNC.missing, updates.layout()))],
      ["layout", gm, (mangle) => encodeSync(SYNC.missing, mangle(updates.layout()))],
      [`sketch/${scene}`, bob, (mangle) => encodeSync(SYNC.missing, mangle(updates.sketch()))],
    ];
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...targets), mangling, ([path, { key }, message], mangle) =>
        capped(async () => {
          const socket = await open.socket(id, path, key);
          socket.send(message(mangle));
          socket.send(Uint8Array.of(99));
          expect([CLOSE.malformed, CLOSE.editRefused]).toContain((await socket.closed).code);
        }),
      ),
      { numRuns: RUNS, endOnFailure: true },
    );

    gm.editLayout(put("walls", "after", wall(scene, 13)));
    await accepted(gm, chat("still here"));
    expect(open.errors).toEqual([]);
    const stored = plain(room().table.everything());
    await open.restart();
    expect(plain(room().table.everything())).toEqual(stored);
    for (const link of [gm, ann, bob]) await eventually(() => heldBy(link)).toEqual(dueTo(room(), link.seat));
    expect(plain(sketchDocument(room().store, scene).records())["drawings/anns"]).toEqual(stroke(scene, ann.seat));
  });

  it("gets a reply, and never an error, for any JSON in a command's fields", async () => {
    const { id, gm, ann, scene, token } = await open.table();
    const sockets = [await open.socket(id, "view", gm.key), await open.socket(id, "view", ann.key)];
    const likely = [
      scene,
      token("ann"),
      token("orc"),
      "__proto__",
      "constructor",
      "magic",
      true,
      1,
      -1,
      1e9,
      {},
      [],
      [3, 3],
      [[3, 3]],
      [token("orc")],
    ];
    const value = fc.oneof({ arbitrary: fc.constantFrom(...likely), weight: 6 }, fc.jsonValue({ maxDepth: 2 }));
    const fitting = (schema) => likely.filter((each) => schema.safeParse(each).success);
    const field = (schema) =>
      fitting(schema).length ? fc.oneof({ arbitrary: fc.constantFrom(...fitting(schema)), weight: 9 }, value) : value;
    const commands = commandSchema.options.map(({ shape: { type, ...fields } }) =>
      fc.record(
        {
          type: fc.constant(type.value),
          ...Object.fromEntries(Object.entries(fields).map(([name, schema]) => [name, field(schema)])),
        },
        { requiredKeys: ["type", ...Object.keys(fields).filter((name) => !fields[name].safeParse(undefined).success)] },
      ),
    );
    let count = 0;
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...sockets), fc.oneof(...commands), (socket, command) =>
        capped(async () => {
          const { reply } = await socket.command(`c${count++}`, command);
          expect(reply.code, open.errors.at(-1)).not.toBe("failed");
          expect(reply.ok || reply.message.length > 0).toBe(true);
        }),
      ),
      { numRuns: 2 * RUNS, endOnFailure: true },
    );
  });
});

it("refuses an update that would leave a sketch's clock unreadable", async () => {
  const { id, ann, scene } = await open.table();
  const encoder = createEncoder();
  // One client, number 5, with two collected runs from clock 0, and no deletions.
  for (const number of [1, 2, 5, 0, 0, 2 ** 53 - 1, 0, 2 ** 53 - 1, 0]) writeVarUint(encoder, number);
  const socket = await open.socket(id, `sketch/${scene}`, ann.key);
  expect(await socket.edit(toUint8Array(encoder))).toMatchObject({ code: CLOSE.editRefused });
});

describe("limits", () => {
  it("refuse a flood of commands by name, then of messages, while other seats play on", async () => {
    const { id, ann, bob } = await limited.table();
    const socket = await limited.socket(id, "view", ann.key);
    for (let i = 0; i <= SEAT_RATES.messages.burst; i++)
      socket.say({ type: "command", id: `c${i}`, command: { type: "undo", command: "none" } });
    await accepted(bob, chat("unbothered"));
    expect(await socket.closed).toMatchObject({
      code: CLOSE.tooFast,
      reason: expect.stringMatching(/messages a second/),
    });
    expect(socket.messages.findLast(({ reply }) => reply).reply.message).toMatch(/commands a second/);
    await accepted(bob, chat("still unbothered"));
  });

  it("refuse a seat that has used up its share of the server's time, and no other", async () => {
    const server = await new TestApp({ rates: { ...UNLIMITED, work: { perSecond: 0, burst: 1e6 } } }).start();
    onTestFinished(() => server.remove());
    const { id, ann, bob, scene, room } = await server.table();
    const { work } = room().limiterOf(ann.seat).buckets;
    const left = work.left;
    await accepted(ann, chat("this is charged"));
    expect(work.left).toBeLessThan(left);

    work.take(left);
    expect((await ann.send(chat("more")).reply).message).toMatch(/ms of the server's time/);
    const sketch = await server.socket(id, `sketch/${scene}`, ann.key);
    expect(await sketch.edit(updateOf(() => {}))).toMatchObject({ code: CLOSE.tooFast });
    await accepted(bob, chat("unbothered"));
  });

  it("close a socket for a message past its size, which a link refuses before sending", async () => {
    const { id, ann } = await limited.table();
    const socket = await limited.socket(id, "view", ann.key);
    socket.send(new Uint8Array(SYNC_LIMITS.playerMessageBytes + 1));
    expect((await socket.closed).code).toBe(1009);
    expect((await ann.send(chat("x".repeat(SYNC_LIMITS.playerMessageBytes))).reply).message).toMatch(/at most 1 MB/);
    expect((await ann.send(chat("x".repeat(TABLE_LIMITS.chatLength + 1))).reply).message).toMatch(
      /at most 2000 characters/,
    );
  });

  it("cut a socket that reads nothing, before its backlog grows", async () => {
    const { id, gm, ann, room } = await open.table();
    const stalled = await open.socket(id, "view", ann.key);
    stalled.subscribe();
    await stalled.hear(({ type }) => type === "presence");
    stalled.pause();
    const connection = [...room().views.of(ann.seat).connections].at(-1);
    for (let sent = 0; connection.open; sent++) {
      expect(sent).toBeLessThan(100);
      connection.send(randomBytes(1e6));
      await new Promise(setImmediate);
    }
    await accepted(gm, chat("unbothered"));
    await accepted(ann, chat("in another tab"));
  });

  it("cut a socket that answers no ping, so that the others see its seat leave", async () => {
    const { id, gm, playerUrl } = await open.table();
    const { key } = await seatBy(playerUrl, "Gone");
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    onTestFinished(() => vi.useRealTimers());
    const socket = await open.socket(id, "view", key);
    socket.subscribe();
    await eventually(() => gm.others.getState().size).toBe(3);
    vi.advanceTimersByTime(30_000);
    await eventually(() => gm.others.getState().size).toBe(2);
  });

  it("give back as a file an edit too large to send", async () => {
    const { ann, scene } = await open.table();
    ann.openSketch(scene);
    const points = Array.from({ length: 2_000 }, (_, i) => [i / 7, 0.1]);
    ann.editSketch(
      Array.from({ length: 30 }, (_, i) => put("drawings", `d${i}`, stroke(scene, ann.seat, { points }))[0]),
    );
    await settled(ann);
    expect(ann.state.getState().rejected.reason).toMatch(/1 MB by a player/);
    await eventually(() => ann.records.all("drawings").size).toBe(0);
  });

  it("hold a document to its size, and let it be cleared", async () => {
    const { store } = open.room((await open.host.createTable()).id);
    const document = new EditedDocument(store, "sketch/small", SKETCH, 300);
    const tryWriting = (id, after) => {
      document.write(put("drawings", id, after));
      const refusal = document.checkSize();
      if (!refusal) document.save();
      if (!refusal) document.publish();
      document.discard();
      return refusal?.code;
    };
    const label = stroke("small", "ann", { text: "x".repeat(100) });
    const results = [
      tryWriting("a", label),
      tryWriting("b", label),
      tryWriting("a", undefined),
      tryWriting("b", label),
    ];
    expect(results).toEqual([undefined, "limit", undefined, undefined]);
  });

  it("hold a table to its seats, and a seat to its tabs", async () => {
    const { id, playerUrl } = await limited.host.createTable();
    const { key } = await seatBy(playerUrl, "Ann");
    const first = await limited.socket(id, "view", key);
    for (let i = 0; i < SYNC_LIMITS.tabsPerSeat; i++) await limited.socket(id, "view", key);
    expect((await first.closed).reason).toMatch(/12 tabs/);
    for (let i = 1; i < TABLE_LIMITS.seats; i++) await seatBy(playerUrl, "Ann");
    await expect(seatBy(playerUrl, "Late")).rejects.toThrow(/50 seats/);
  });
});
