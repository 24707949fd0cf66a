import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { WebSocket } from "ws";
import { sketchDocument } from "../../../server/rooms/sketch";
import { admit } from "../../../src/client/connection/admission";
import { SCENE_LIMITS } from "../../../src/map/limits";
import { CLOSE } from "../../../src/sync/protocol";
import { planOf } from "../../../src/table/table.testkit";
import { wiretap } from "../messages";
import { accepted, keyIn, linkTo, seatBy, settled, stateOf } from "../people";
import { dueTo, heldBy, linesOf, put, stroke, TestApp, updateOf, wall } from "../server.testkit";

const server = new TestApp();
beforeAll(() => server.start());
afterAll(() => server.remove());
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
  for (const close of server.closers.splice(0).reverse()) close();
});

const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 10 });
const chat = (text) => ({ type: "chat", text });

describe("commands", () => {
  it("settles a reply only once the view and the layout have caught up", async () => {
    const { gm, room } = await server.table();
    const [scene] = (await accepted(gm, { type: "add-scene", plan: planOf({ walls: [{ from: [1, 1], to: [2, 1] }] }) }))
      .ids;
    expect(gm.records.on("walls", scene).size).toBe(1);
    expect(heldBy(gm)).toEqual(dueTo(room(), gm.seat));
  });

  it("holds a command back until the edit that it rests on is saved", async () => {
    const { gm, scene } = await server.table();
    // The layout's document leaves memory when unused, and must come back.
    for (let i = 0; i < 2; i++) await server.app.rooms.sweep();
    gm.editLayout(put("walls", "fresh", wall(scene, 12, { kind: "door" })));
    await accepted(gm, { type: "set-door", door: "fresh", open: true });
  });

  it("changes nothing for an illegal path, another's token or a write to the view", async () => {
    const { id, ann, token, room } = await server.table();
    const before = dueTo(room(), ann.seat);
    const socket = await server.socket(id, "view", ann.key);
    socket.subscribe();
    socket.edit(updateOf((doc) => doc.getMap("tokens").set("mine", {})));
    const leap = await socket.command("a", { type: "move", token: token("ann"), from: [2, 2], path: [[9, 7]] });
    const theft = await socket.command("b", { type: "move", token: token("bob"), from: [2, 4], path: [[2, 5]] });
    expect([leap.reply.ok, theft.reply.ok]).toEqual([false, false]);
    expect(dueTo(room(), ann.seat)).toEqual(before);
    expect(heldBy(await server.open(id, ann.key))).toEqual(before);
  });

  it("shows five seats one roll, before and after a reload", async () => {
    const { id, gm, ann, bob, playerUrl } = await server.table();
    const links = [gm, ann, bob, await server.join(playerUrl, "Cy"), await server.join(playerUrl, "Di")];
    await accepted(ann, chat("/r 20d100"));
    const roll = linesOf(ann, "20d100");
    expect(roll[0].parts.filter(({ kind }) => kind === "die")).toHaveLength(20);
    for (const link of links) {
      await eventually(() => linesOf(link, "20d100")).toEqual(roll);
      expect(linesOf(await server.open(id, link.key), "20d100")).toEqual(roll);
    }
  });

  it("pages the log, by what each seat may read", async () => {
    const { gm, ann, bob } = await server.table();
    await accepted(ann, chat("/w gm a secret"));
    await Promise.all(Array.from({ length: 130 }, (_, i) => accepted(bob, chat(`line ${i}`))));
    const older = async (link) => {
      await eventually(() => linesOf(link, "line 129").length).toBe(1);
      expect(link.records.all("log").size).toBe(100);
      return JSON.stringify(await link.olderLog(Math.min(...Array.from(link.records.all("log").keys(), Number))));
    };
    expect(await older(gm)).toMatch(/a secret.*line 0.*line 29"/);
    expect(await older(bob)).not.toMatch(/a secret|line 30/);
  });
});

describe("a link that fails", () => {
  it("shows within 5 s of silence, and catches up as soon as the server answers", async () => {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    const { gm, ann, room } = await server.table();
    ann.wire.silence();
    const sent = ann.send(chat("from the tunnel"));
    await accepted(gm, chat("meanwhile"));
    vi.advanceTimersByTime(4_500);
    expect(ann.state.getState()).toMatchObject({ status: "offline", loaded: true });
    expect([...ann.state.getState().pending.keys()]).toEqual([sent.id]);

    ann.wire.cut();
    ann.wire.mend();
    expect((await sent.reply).ok).toBe(true);
    expect(heldBy(ann)).toEqual(dueTo(room(), ann.seat));
  });

  it("keeps a queued turn in order, and through a pause, and tells of one that came too late", async () => {
    const { gm, ann } = await server.table();
    const { scene } = gm.records.get("you", "only");
    const [token] = (await accepted(ann, { type: "create-character", name: "Cat", look: {} })).ids;
    await accepted(gm, { type: "place-tokens", places: [{ token, at: [0, 0] }] });
    await accepted(gm, { type: "start-encounter", scene, tokens: [token] });
    const during = { encounter: gm.records.get("encounters", scene).id, round: 1, turn: token };
    const step = (column) => ann.send({ type: "move", token, from: [column, 0], path: [[column + 1, 0]], during });

    ann.wire.silence();
    const first = step(0);
    await accepted(gm, { type: "configure", paused: true });
    ann.wire.cut();
    await stateOf(ann, ({ status }) => status === "offline");
    const queued = [first, step(1), ann.send({ type: "next-turn", scene, during }), step(2)];
    ann.wire.mend();
    ann.wire.resume();
    await accepted(ann, chat("back again"));
    expect(ann.state.getState().pending.size).toBe(4);

    await accepted(gm, { type: "configure", paused: false });
    const replies = await Promise.all(queued.map(({ reply }) => reply));
    expect(replies.map(({ ok }) => ok)).toEqual([true, true, true, false]);
    expect(ann.state.getState().dropped).toMatchObject([
      { id: queued[3].id, reason: "That turn, in round 1, is already over." },
    ]);
  });

  it("finds the server again while every request hangs", async () => {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    const { ann } = await server.table();
    vi.stubGlobal(
      "fetch",
      vi.fn(() => new Promise(() => {})),
    );
    ann.wire.cut();
    await eventually(() => fetch.mock.calls.length).toBeGreaterThan(0);
    vi.advanceTimersByTime(1_600);
    await accepted(ann, chat("back"));
  });

  it("makes one seat and one roll of an attack resent before the server misses the old socket", async () => {
    const { id, gm, ann, token, room } = await server.table();
    const attack = { type: "act", token: token("ann"), action: "magic", choices: {}, target: token("orc") };
    const old = await server.socket(id, "view", ann.key);
    const first = await old.command("attack", attack);
    expect(first.reply).toMatchObject({ ok: true });
    const after = dueTo(room(), gm.seat);
    expect((await (await server.socket(id, "view", ann.key)).command("attack", attack)).reply).toEqual(first.reply);
    await server.restart();
    expect((await (await server.socket(id, "view", ann.key)).command("attack", attack)).reply).toEqual(first.reply);
    expect(dueTo(room(), gm.seat)).toEqual(after);
  });

  it("sends again a command whose reply was lost, and it happens once", async () => {
    const { gm, ann } = await server.table();
    ann.wire.deafen();
    const { reply } = ann.send(chat("/r 3d6 lost reply"));
    await eventually(() => linesOf(gm, "lost reply").length).toBe(1);
    ann.wire.cut();
    expect((await reply).ok).toBe(true);
    expect(linesOf(ann, "lost reply")).toEqual(linesOf(gm, "lost reply"));
  });

  it("refuses a move that went stale while the link was down", async () => {
    const { gm, ann, token } = await server.table();
    ann.wire.silence();
    const { reply } = ann.send({ type: "move", token: token("ann"), from: [2, 2], path: [[2, 1]] });
    await accepted(gm, { type: "place-tokens", places: [{ token: token("ann"), at: [1, 1] }] });
    ann.wire.mend();
    ann.wire.cut();
    expect(await reply).toMatchObject({ ok: false, code: "stale" });
    expect(ann.records.get("tokens", token("ann")).at).toEqual([1, 1]);
  });

  it("gives a slow joiner all that happened while it loaded", async () => {
    const { id, gm, playerUrl, scene, token, room } = await server.table();
    const { key } = await seatBy(playerUrl, "Late");
    let release;
    const Slow = class extends WebSocket {
      constructor(...given) {
        super(...given);
        this.once("message", () => {
          this.pause();
          release = () => this.resume();
        });
      }
    };
    const joining = server.open(id, key, Slow);
    await eventually(() => release && room().views.of(room().keys.find(key).seat).connections.size).toBe(1);
    await accepted(gm, { type: "start-encounter", scene });
    await accepted(gm, { type: "place-tokens", places: [{ token: token("orc"), at: [5, 5] }] });
    release();
    const late = await joining;
    await eventually(() => late.records.get("tokens", token("orc"))?.at).toEqual([5, 5]);
    expect(late.records.get("encounters", scene).round).toBe(1);
  });

  it("drops a view from before a restart, so that a token hidden meanwhile goes", async () => {
    const { gm, ann, token, room } = await server.table();
    ann.wire.silence();
    await server.restart();
    await accepted(gm, { type: "edit-characters", characters: [token("orc")], patch: {}, hidden: true });
    expect(ann.records.get("tokens", token("orc"))).toBeDefined();
    ann.wire.mend();
    ann.wire.cut();
    await eventually(() => heldBy(ann)).toEqual(dueTo(room(), ann.seat));
    expect(ann.records.get("tokens", token("orc"))).toBeUndefined();
  });

  it("tells a tab from another build to reload", async () => {
    const clientFolder = mkdtempSync(join(tmpdir(), "sightline-"));
    writeFileSync(join(clientFolder, "build.txt"), "new");
    const built = await new TestApp({ clientFolder }).start();
    const seat = await seatBy((await built.host.createTable()).gmUrl);
    vi.stubGlobal("SIGHTLINE_BUILD", "old");
    const old = linkTo(seat);
    await stateOf(old, ({ status }) => status === "outdated");
    expect(old.state.getState().reason).toMatch(/Reload/);
    vi.stubGlobal("SIGHTLINE_BUILD", "new");
    await built.open(seat.tableId, seat.key);
    await built.remove();
    rmSync(clientFolder, { recursive: true });
  });
});

describe("the layout", () => {
  it("merges what one GM drew offline, across a restart, with what another drew meanwhile", async () => {
    const { gm, gmUrl, scene, room } = await server.table();
    const other = await server.join(gmUrl);
    expect(other.seat).not.toBe(gm.seat);
    gm.editLayout(put("walls", "doomed", wall(scene, 9)));
    await settled(gm);
    gm.wire.silence();
    gm.editLayout([...put("walls", "offline", wall(scene, 10)), ...put("walls", "doomed", undefined)]);
    other.editLayout(put("walls", "online", wall(scene, 11)));
    await settled(other);
    await server.restart();
    expect(gm.state.getState().unsent).toBe(true);
    gm.wire.mend();
    gm.wire.cut();
    await settled(gm);
    expect(["offline", "online", "doomed"].map((id) => room().table.all("walls").has(id))).toEqual([true, true, false]);
    for (const link of [gm, other]) await eventually(() => heldBy(link)).toEqual(dueTo(room(), link.seat));
  });

  it("merges two GMs' changes to one door and to one zone, and undoes only one's own", async () => {
    const { gm, gmUrl, scene, room } = await server.table();
    const other = await server.join(gmUrl);
    const door = wall(scene, 9, { kind: "door", locked: true });
    const zone = (...columns) => ({ scene, name: "Pit", check: "", choices: {}, spaces: columns.map((c) => [c, 0]) });
    gm.editLayout([...put("walls", "door", door), ...put("zones", "pit", zone(1, 2))]);
    await eventually(() => other.records.get("zones", "pit")).toBeDefined();
    gm.wire.silence();
    const step = gm.editLayout([
      ...put("walls", "door", wall(scene, 9, { kind: "secret-door" })),
      ...put("zones", "pit", zone(2, 4)),
    ]);
    other.editLayout([...put("walls", "door", { ...door, to: [9, 3] }), ...put("zones", "pit", zone(1, 2, 3))]);
    await settled(other);
    gm.wire.mend();
    gm.wire.cut();
    await settled(gm);
    await server.restart();
    const held = () => [room().table.get("walls", "door"), room().table.get("zones", "pit")];
    expect(held()).toEqual([wall(scene, 9, { kind: "secret-door", to: [9, 3] }), zone(2, 3, 4)]);
    for (const link of [gm, other]) await eventually(() => heldBy(link)).toEqual(dueTo(room(), link.seat));
    step.undo();
    await eventually(held).toEqual([{ ...door, to: [9, 3] }, zone(1, 2, 3)]);

    gm.editLayout(put("walls", "door", undefined));
    gm.editLayout(put("walls", "door", door));
    await settled(gm);
    expect(held()[0]).toEqual(door);
  });

  it("merges a road and a ledge that two GMs paint on one bare space", async () => {
    const { gm, gmUrl, scene, room } = await server.table();
    const other = await server.join(gmUrl);
    const [id, bare] = [`${scene}_3_2`, { scene, at: [3, 2] }];
    gm.wire.silence();
    gm.editLayout(put("terrain", id, { ...bare, surface: "road" }));
    other.editLayout(put("terrain", id, { ...bare, height: 2 }));
    await settled(other);
    gm.wire.mend();
    gm.wire.cut();
    await settled(gm);
    await server.restart();
    expect(room().table.get("terrain", id)).toEqual({ ...bare, surface: "road", height: 2 });
    for (const link of [gm, other]) await eventually(() => heldBy(link)).toEqual(dueTo(room(), link.seat));

    gm.editLayout(put("terrain", id, undefined));
    const step = gm.editLayout(put("terrain", id, { ...bare, kind: "water" }));
    await eventually(() => room().table.get("terrain", id)).toEqual({ ...bare, kind: "water" });
    step.undo();
    await eventually(() => room().table.get("terrain", id)).toBeUndefined();
  });

  it("refuses the edit that would merge into too large a zone, and keeps the zone", async () => {
    const { gm, gmUrl, scene, room } = await server.table();
    const other = await server.join(gmUrl);
    const zone = (count, row) => {
      const spaces = Array.from({ length: count }, (_, column) => [column, row]);
      return put("zones", "pit", { scene, name: "Pit", check: "", choices: {}, spaces });
    };
    gm.editLayout(zone(0));
    await eventually(() => other.records.get("zones", "pit")).toBeDefined();
    gm.wire.silence();
    gm.editLayout(zone(2, 0));
    other.editLayout(zone(9_999, 1));
    await settled(other);
    gm.wire.mend();
    gm.wire.cut();
    await stateOf(gm, ({ rejected }) => rejected);
    expect(room().table.get("zones", "pit").spaces).toHaveLength(9_999);
  });

  it("sends from the next tab what a closed one drew offline, sparing another GM's change", async () => {
    const { id, gm, scene, room } = await server.table();
    const storage = Object.create({
      getItem: (name) => storage[name],
      setItem: (name, value) => Object.assign(storage, { [name]: value }),
      removeItem: (name) => delete storage[name],
    });
    const open = async () => {
      const link = linkTo({ origin: gm.wire.origin, tableId: id, key: gm.key, storage });
      server.closers.push(() => link.close());
      await settled(link);
      return link;
    };
    const first = await open();
    first.editLayout([...put("walls", "old", wall(scene, 9)), ...put("walls", "doomed", wall(scene, 8))]);
    await settled(first);
    gm.wire.silence();
    first.editLayout([...put("walls", "new", wall(scene, 10)), ...put("walls", "doomed", undefined)]);
    for (const kind of ["door", "secret-door"]) first.editLayout(put("walls", "old", wall(scene, 9, { kind })));
    first.close();
    const other = await server.open(id, gm.key);
    other.editLayout(put("walls", "old", wall(scene, 11)));
    await settled(other);
    gm.wire.cut();
    gm.wire.mend();
    await open();
    expect(["new", "old", "doomed"].map((name) => room().table.get("walls", name))).toEqual([
      wall(scene, 10),
      wall(scene, 11, { kind: "secret-door" }),
      undefined,
    ]);
    expect(Object.keys(storage)).toEqual([]);
  });

  it("undoes and redoes an edit, but for what another GM has changed since", async () => {
    const { gm, gmUrl, scene } = await server.table();
    const other = await server.join(gmUrl);
    const step = gm.editLayout([...put("walls", "a", wall(scene, 10)), ...put("walls", "b", wall(scene, 11))]);
    await eventually(() => other.records.get("walls", "b")).toBeDefined();
    other.editLayout(put("walls", "b", wall(scene, 12)));
    await eventually(() => gm.records.get("walls", "b").from).toEqual([12, 0]);
    step.undo();
    expect(["a", "b"].map((id) => gm.records.get("walls", id))).toEqual([undefined, wall(scene, 12)]);
    step.redo();
    expect(["a", "b"].map((id) => gm.records.get("walls", id))).toEqual([wall(scene, 10), wall(scene, 12)]);
  });

  it("ignores entries that fail their schema or their key, and tells the GM", async () => {
    const { id, gm, scene, room } = await server.table();
    const update = updateOf((doc) => {
      doc.getMap("walls").set("bad", wall(scene, 1, { kind: "moat" }));
      doc.getMap("walls").set("__proto__", wall(scene, 2));
      doc.getMap("terrain").set(`${scene}_9_9`, { scene, at: [1, 1], kind: "rubble" });
      doc.getMap("scenes").set("alias", gm.records.get("scenes", scene));
    });
    expect(await (await server.socket(id, "layout", gm.key)).edit(update)).toMatchObject({ type: "flushed" });
    await eventually(() => gm.state.getState().ignored).toHaveLength(3);
    expect(room().table.get("walls", "__proto__")).toEqual(wall(scene, 2));
    expect(heldBy(gm)).toEqual(dueTo(room(), gm.seat));
    expect(gm.editLayout(put("walls", "bad", wall(scene, 1, { kind: "moat" })))).toMatchObject({ code: "invalid" });
  });

  it("refuses edits that together pass a limit, and offers them as a file", async () => {
    const { gm, gmUrl, scene, room } = await server.table();
    const other = await server.join(gmUrl);
    const notes = (name, count) =>
      Array.from({ length: count }, (_, i) => put("notes", name + i, { scene, at: [1, 1], page: name })[0]);
    expect(gm.editLayout(notes("many", SCENE_LIMITS.notes + 1)).message).toMatch(/at most 1000 notes/);
    gm.wire.silence();
    gm.editLayout(notes("late", 2));
    other.editLayout(notes("first", SCENE_LIMITS.notes - 1));
    await settled(other);
    gm.wire.mend();
    gm.wire.cut();
    await stateOf(gm, ({ rejected, status }) => rejected && status === "live");
    const { reason, json } = gm.state.getState().rejected;
    expect(reason).toMatch(/at most 1000 notes/);
    expect(JSON.parse(json)).toEqual(notes("late", 2));
    expect(heldBy(gm)).toEqual(dueTo(room(), gm.seat));
  });
});

describe("a sketch", () => {
  it("is shared on its scene, where a player changes only their own drawings while it is unlocked", async () => {
    const { id, gm, ann, bob, scene, room } = await server.table();
    for (const link of [gm, ann, bob]) link.openSketch(scene);
    ann.editSketch(put("drawings", "anns", stroke(scene, ann.seat)));
    for (const link of [gm, bob]) await eventually(() => link.records.get("drawings", "anns")).toBeDefined();
    expect(bob.editSketch(put("drawings", "anns", undefined))).toMatchObject({ code: "not-yours" });

    const forge = async (write) => {
      const update = updateOf((doc) => write(doc.getMap("drawings")), sketchDocument(room().store, scene).doc);
      return (await server.socket(id, `sketch/${scene}`, bob.key)).edit(update);
    };
    for (const write of [
      (drawings) => drawings.delete("anns"),
      (drawings) => drawings.set("anns", stroke(scene, bob.seat)),
      (drawings) => drawings.set("forged", stroke(scene, ann.seat)),
      (drawings) => drawings.set("padded", stroke(scene, bob.seat, { cargo: "x" })),
      (drawings) => drawings.doc.getArray("elsewhere").push([1]),
    ]) {
      expect(await forge(write)).toMatchObject({ code: CLOSE.editRefused });
    }
    expect(await forge((drawings) => drawings.set("bobs", stroke(scene, bob.seat)))).toMatchObject({ type: "flushed" });
    await accepted(gm, { type: "lock-sketch", scene, locked: true });
    expect((await forge((drawings) => drawings.set("more", stroke(scene, bob.seat)))).reason).toMatch(/locked/);

    gm.editSketch(put("drawings", "anns", undefined));
    await eventually(() => [...ann.records.all("drawings").keys()]).toEqual(["bobs"]);
  });

  it("keeps its place on the picture through a new grid and its undo", async () => {
    const { gm } = await server.table();
    const [plan, picture] = [planOf({}), { id: "map", width: 800, height: 400, pixels: 50, origin: [0, 0] }];
    const [scene] = (await accepted(gm, { type: "add-scene", plan: { ...plan, picture } })).ids;
    gm.openSketch(scene);
    gm.editSketch(put("drawings", "mark", stroke(scene, gm.seat, { points: [[4, 2]] })));
    await settled(gm);
    const regrid = gm.send({ type: "regrid-scene", scene, grid: plan.grid, picture: { ...picture, pixels: 100 } });
    await eventually(() => gm.records.get("drawings", "mark").points).toEqual([[2, 1]]);
    gm.openSketch(undefined);
    await accepted(gm, { type: "undo", command: regrid.id });
    gm.openSketch(scene);
    await eventually(() => gm.records.get("drawings", "mark")?.points).toEqual([[4, 2]]);
  });

  it("is shut to a player who isn't on its scene, or has left it", async () => {
    const { id, gm, ann, scene } = await server.table();
    const [secret] = (await accepted(gm, { type: "add-scene", plan: planOf({}) })).ids;
    expect(await (await server.socket(id, `sketch/${secret}`, ann.key)).closed).toMatchObject({
      code: CLOSE.notOnScene,
    });

    const lingering = await server.socket(id, `sketch/${scene}`, ann.key);
    lingering.subscribe();
    await lingering.edit(updateOf(() => {}));
    await accepted(gm, { type: "send-to-scene", scene: secret });
    gm.openSketch(scene);
    gm.editSketch(put("drawings", "plan", stroke(scene, gm.seat, { kind: "text", text: "ambush" })));
    expect(await lingering.closed).toMatchObject({ code: CLOSE.notOnScene });
    expect(Buffer.concat(lingering.frames).includes("ambush")).toBe(false);
  });
});

describe("presence", () => {
  it("says who is here, and nothing of a hidden token's drag", async () => {
    const { id, gm, ann, bob, scene, token } = await server.table();
    await accepted(gm, { type: "edit-characters", characters: [token("orc")], patch: {}, hidden: true });
    const listener = await server.socket(id, "view", bob.key);
    listener.subscribe();
    await listener.hear(({ seat }) => seat === gm.seat);
    gm.publish({
      scene,
      drag: { token: token("orc"), at: [4, 4], path: [[3, 2]] },
      ping: { id: "p", at: [1, 1], pull: true },
    });
    expect((await listener.hear(({ presence }) => presence?.ping)).presence.drag).toBeUndefined();
    expect(JSON.stringify(listener.messages)).not.toContain(token("orc"));

    await eventually(() => [...gm.others.getState().keys()].sort()).toEqual([ann.seat, bob.seat].sort());
    ann.close();
    await eventually(() => [...gm.others.getState().keys()]).toEqual([bob.seat]);
  });

  it("lets a GM borrow a player's real view, read-only, without seeming to be that player", async () => {
    const { gm, ann, bob, token, room } = await server.table();
    await accepted(gm, { type: "edit-characters", characters: [token("orc")], patch: {}, hidden: true });
    ann.close();
    await eventually(() => bob.others.getState().has(ann.seat)).toBe(false);
    gm.viewAs(ann.seat);
    await stateOf(gm, ({ viewingAs }) => viewingAs === ann.seat);
    await accepted(bob, chat("still live"));
    await eventually(() => heldBy(gm)).toEqual(dueTo(room(), ann.seat));
    expect(await gm.send(chat("boo")).reply).toMatchObject({ code: "viewing" });
    expect(bob.others.getState().has(ann.seat)).toBe(false);
    gm.viewAs(undefined);
    await eventually(() => heldBy(gm)).toEqual(dueTo(room(), gm.seat));
  });

  it("keeps a player's own rolls and whispers from the GM who views as them", async () => {
    const { gm, ann, bob } = await server.table();
    const confide = async (when) => {
      await accepted(ann, chat(`/selfroll 1d6 private ${when}`));
      await accepted(bob, { ...chat(`private ${when}`), to: { gm: false, seats: [ann.seat] } });
      await accepted(ann, chat(`public ${when}`));
    };
    await confide("before");
    gm.viewAs(ann.seat);
    await stateOf(gm, ({ viewingAs }) => viewingAs === ann.seat);
    await confide("during");
    await eventually(() => linesOf(gm, "public").length).toBe(2);
    expect([linesOf(ann, "private").length, linesOf(gm, "private").length]).toEqual([4, 0]);
    const older = JSON.stringify(await gm.olderLog(Number.MAX_SAFE_INTEGER));
    expect([older.includes("public before"), older.includes("private")]).toEqual([true, false]);
  });
});

describe("admission", () => {
  it("keeps a browser's seat across reloads and a replaced invitation, apart from its GM's seat", async () => {
    const links = await server.host.createTable({ name: "Tuesdays" });
    const kept = new Map();
    const ring = { getItem: (name) => kept.get(name) ?? null, setItem: (name, value) => kept.set(name, value) };
    const open = (url, keys = ring) => admit({ origin: server.origin, tableId: links.id, key: keyIn(url) }, keys);
    const gm = await open(links.gmUrl);
    const door = await open(links.playerUrl);
    expect(door).toMatchObject({ seated: false, tableName: "Tuesdays" });
    const player = { seated: true, key: await door.join("Ann") };

    const { playerUrl } = await server.host.table(links.id).replaceLink("player");
    expect([await open(links.gmUrl), await open(links.playerUrl), await open(playerUrl)]).toEqual([gm, player, player]);
    await expect(open(links.playerUrl, { ...ring, getItem: () => null })).rejects.toMatchObject({ status: 401 });
  });
});

it("never sends a returning seat what only a GM, viewing as it, was shown", async () => {
  const { gm, playerUrl, token, room } = await server.table();
  const orc = token("orc");
  const { Tapped, heard } = wiretap();
  const cy = await server.join(playerUrl, "Cy", Tapped);
  cy.wire.cut();
  cy.wire.silence();
  await eventually(() => room().views.of(cy.seat).connections.size).toBe(0);
  gm.viewAs(cy.seat);
  await stateOf(gm, ({ viewingAs }) => viewingAs === cy.seat);
  for (const name of ["Doppelganger", "Innkeeper"]) {
    room().run(gm.seat, name, () => ({ type: "edit-characters", characters: [orc], patch: { name } }));
    await eventually(() => gm.records.get("tokens", orc).name).toBe(name);
  }
  cy.wire.mend();
  cy.wire.resume();
  await eventually(heard).toContain("Innkeeper");
  expect(heard()).not.toContain("Doppelganger");
});

it("shows players only the room that they stand in, of a dungeon drawn on a new table's blank grid", async () => {
  const { gmUrl, playerUrl } = await server.host.createTable();
  const [gm, ann] = [await server.join(gmUrl), await server.join(playerUrl, "Ann")];
  const [scene] = gm.records.all("scenes").keys();
  const across = (x) => put("walls", `wall${x}`, { scene, from: [x, 0], to: [x, 20], kind: "wall" });
  gm.editLayout([...across(5), ...across(9)]);
  await settled(gm);
  await accepted(gm, { type: "add-tokens", scene, tokens: [{ at: [2, 2], profile: { side: "party" } }] });
  await eventually(() => Array.from(ann.records.all("walls").values(), ({ from }) => from[0])).toEqual([5]);
});
