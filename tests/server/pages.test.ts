import { afterAll, beforeAll, describe, expect, it } from "vitest";
import * as Y from "yjs";
import { convertRecords } from "../../server/storage/conversion";
import { pageNamed } from "../../src/client/pages/pages";
import { SCENE_LIMITS } from "../../src/map/limits";
import { CLOSE } from "../../src/sync/protocol";
import { TABLE_LIMITS } from "../../src/table/limits";
import { notesOf } from "../../src/table/pages/notes";
import { planOf } from "../../src/table/table.testkit";
import { accepted, linkTo, settled, stateOf } from "./people";
import { dueTo, heldBy, linesOf, TestApp, UNLIMITED, updateOf } from "./server.testkit";

const server = new TestApp({ rates: UNLIMITED });
beforeAll(() => server.start());
afterAll(() => server.remove());

const read = (link, page) => link.records.get("pageTexts", page)?.text;
const reads = (link, page) => expect.poll(() => read(link, page), { timeout: 5_000 });

async function opened(link, page) {
  link.openPage(page);
  await stateOf(link, ({ pageText }) => pageText !== undefined);
  return link.state.getState().pageText;
}

describe("a page", () => {
  it("reaches only its readers, who get none of what was struck out, and is taken back from them", async () => {
    const { id, gm, ann, bob, room } = await server.table();
    const spy = await server.socket(id, "view", bob.key);
    spy.subscribe();
    await accepted(gm, { type: "add-page", page: "p", title: "Zork", folder: "Lies", text: "Plugh did it" });
    (await opened(gm, "p")).delete(0, 5);
    await settled(gm);
    await accepted(gm, { type: "show-page", page: "p", to: [ann.seat] });
    await reads(ann, "p").toBe(" did it");
    expect(ann.records.get("pages", "p")).toEqual({ title: "Zork", mayWrite: false, shownAt: expect.any(Number) });
    expect(linesOf(ann, "a handout: Zork")).toHaveLength(1);
    expect(await ann.send({ type: "edit-page", page: "p", everyone: "read" }).reply).toMatchObject({
      code: "not-yours",
    });

    await accepted(gm, { type: "show-page", page: "p", to: [] });
    await expect.poll(() => ann.records.get("pages", "p")).toEqual({ title: "Zork", mayWrite: false });
    await accepted(gm, { type: "edit-page", page: "p", seats: { [ann.seat]: "none" } });
    await reads(ann, "p").toBeUndefined();
    await spy.command("last", { type: "chat", text: "Hello" });
    expect(Buffer.concat(spy.frames).toString()).not.toMatch(/Zork|Lies|Plugh|did it/);
    await expect.poll(() => heldBy(gm)).toEqual(dueTo(room(), gm.seat));
  });

  it("merges what was written apart, through a restart, and is in exports and snapshots", async () => {
    const { id, gm, ann, bob } = await server.table();
    await accepted(ann, { type: "add-page", page: "p", text: "middle" });
    await accepted(ann, { type: "edit-page", page: "p", everyone: "read", seats: { [bob.seat]: "write" } });
    await reads(bob, "p").toBe("middle");
    const [hers, his] = [await opened(ann, "p"), await opened(bob, "p")];
    await server.restart(() => {
      hers.insert(0, "start ");
      his.insert(6, " end 🐉");
    });
    await reads(gm, "p").toBe("start middle end 🐉");
    await expect.poll(() => [`${hers}`, `${his}`]).toEqual([read(gm, "p"), read(gm, "p")]);

    const table = server.host.table(id);
    const [snapshot] = await table.takeSnapshot();
    for (const links of [await table.restore(snapshot), await server.host.createTable({}, await table.exportFile())]) {
      const other = await server.join(links.gmUrl);
      expect(other.records.get("pages", "p")).toEqual(gm.records.get("pages", "p"));
      expect(`${await opened(other, "p")}`).toBe("start middle end 🐉");
    }
  });

  it("can be begun offline, and what a closed tab typed is sent by the next", async () => {
    const { id, gm, ann } = await server.table();
    const storage = Object.create({
      getItem: (name) => storage[name],
      setItem: (name, value) => Reflect.set(storage, name, value),
      removeItem: (name) => Reflect.deleteProperty(storage, name),
    });
    const seat = { origin: ann.wire.origin, tableId: id, key: ann.key, storage };
    const tab = linkTo(seat);
    await settled(tab);
    await server.restart(async () => {
      tab.send({ type: "add-page", page: "p" });
      (await opened(tab, "p")).insert(0, "Day one.");
    });
    await reads(gm, "p").toBe("Day one.");
    await server.restart(() => {
      tab.state.getState().pageText.insert(8, " Rain.");
      tab.close();
    });
    const next = linkTo(seat);
    await settled(next);
    await opened(next, "p");
    await reads(gm, "p").toBe("Day one. Rain.");
    next.close();
  });

  it("hands back the words of a writer who lost the right while away", async () => {
    const { gm, ann, room } = await server.table();
    await accepted(gm, { type: "add-page", page: "p", text: "Ours" });
    await accepted(gm, { type: "edit-page", page: "p", everyone: "write" });
    await reads(ann, "p").toBe("Ours");
    const text = await opened(ann, "p");
    room().run(gm.seat, "closing", () => ({ type: "edit-page", page: "p", everyone: "read" }));
    text.insert(4, " and mine");
    await stateOf(ann, ({ rejected }) => rejected !== undefined);
    expect(ann.state.getState()).toMatchObject({
      pageText: undefined,
      rejected: { json: '[{"text":"Ours and mine"}]' },
    });
    expect(room().table.get("pageTexts", "p").text).toBe("Ours");
  });

  it.each([
    ["formatting", (doc) => doc.getText("text").insert(0, "a", { bold: true })],
    ["an embedded thing", (doc) => doc.getText("text").insertEmbed(0, new Y.Map())],
    ["a second text", (doc) => doc.getText("other").insert(0, "a")],
    ["too much", (doc) => doc.getText("text").insert(0, "a".repeat(SCENE_LIMITS.noteLength + 1))],
  ])("refuses %s, and saves nothing", async (_, write) => {
    const { id, ann, room } = await server.table();
    await accepted(ann, { type: "add-page", page: "p" });
    const before = room().store.changeCount();
    const socket = await server.socket(id, "page/p", ann.key);
    expect(await socket.edit(updateOf(write))).toMatchObject({ code: CLOSE.editRefused });
    expect(room().store.changeCount()).toBe(before);
  });

  it("is still linked to by its old title, which its readers don't learn", async () => {
    const { gm, ann } = await server.table();
    await accepted(gm, { type: "add-page", page: "p", title: "The traitor" });
    await accepted(gm, { type: "edit-page", page: "p", title: "The miller", everyone: "read" });
    await reads(ann, "p").toBe("");
    const linked = (link) => ["the Miller", "The traitor"].map((name) => pageNamed(link, name));
    expect([linked(gm), linked(ann)]).toEqual([
      ["p", "p"],
      ["p", undefined],
    ]);
  });

  it("counts against its owner's limit alone", async () => {
    const { ann, bob } = await server.table();
    const text = "a".repeat(SCENE_LIMITS.noteLength);
    for (let i = 0; i < TABLE_LIMITS.playerPages.characters / text.length; i++) {
      await accepted(ann, { type: "add-page", page: `p${i}`, text });
    }
    expect((await ann.send({ type: "add-page", page: "more", text: "a" }).reply).message).toMatch(
      /1,000,000 characters/,
    );
    await accepted(bob, { type: "add-page", page: "more", text });
  });

  it("keeps what was typed through an undo of its making, a rewind, and an undone deletion", async () => {
    const { gm, scene, token, room } = await server.table();
    await accepted(gm, { type: "start-encounter", scene });
    await accepted(gm, { type: "next-turn", scene });
    const adding = gm.send({ type: "add-page", page: "p", pin: { scene, at: [1, 1] } });
    await adding.reply;
    (await opened(gm, "p")).insert(0, "Kept");
    await settled(gm);
    expect(await gm.send({ type: "undo", command: adding.id }).reply).toMatchObject({ code: "changed-since" });
    await accepted(gm, { type: "place-tokens", places: [{ token: token("orc"), at: [6, 6] }] });
    await accepted(gm, { type: "previous-turn", scene });
    const deletion = gm.send({ type: "delete-page", page: "p" });
    await deletion.reply;
    expect(notesOf(room().table, scene)).toEqual([]);
    await accepted(gm, { type: "undo", command: deletion.id });
    expect(notesOf(room().table, scene)).toEqual([{ at: [1, 1], text: "Kept" }]);
    expect(`${await opened(gm, "p")}`).toBe("Kept");
  });
});

it("makes a plan's notes pages, which go with their scene unless they are shared", async () => {
  const { gm, room } = await server.table();
  const notes = ["A *trap*\r\nhere", "A letter"].map((text, i) => ({ at: [i, 1], text }));
  const [scene] = (await accepted(gm, { type: "add-scene", plan: { ...planOf({}), notes } })).ids;
  expect(notesOf(room().table, scene)).toEqual(notes);
  const [, letter] = room().table.on("notes", scene).values();
  await accepted(gm, { type: "show-page", page: letter.page, to: "all" });
  const deletion = gm.send({ type: "delete-scene", scene });
  await deletion.reply;
  expect([...gm.records.all("pageTexts").values()]).toEqual([{ text: "A letter" }]);
  await accepted(gm, { type: "undo", command: deletion.id });
  expect(new Set(notesOf(room().table, scene))).toEqual(new Set(notes));
});

it("makes a handout of what a version 1 table was showing", () => {
  const settings = { collection: "settings", id: "only" };
  expect(convertRecords([{ ...settings, after: { name: "Old", showing: "abc" } }], 1, 2)).toEqual([
    { ...settings, after: { name: "Old" } },
    {
      collection: "pages",
      id: "abc",
      after: { title: "Handout", everyone: "read", seats: {}, shown: { at: 1, to: "all" } },
    },
    { collection: "pageTexts", id: "abc", after: { text: "![](picture:abc)" } },
  ]);
});
