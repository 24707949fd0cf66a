import { expect, test } from "vitest";
import { hero, monster, TestTable } from "../table/table.testkit";
import { sitAt } from "./play/play.testkit";

const settled = () => new Promise((resolve) => setTimeout(resolve));

function field(who = "ann") {
  const t = new TestTable({ tokens: [hero("ann", [0, 2]), monster("orc", [12, 6])] });
  const person = sitAt(t, t[who]);
  const walk = (column) => {
    person.drag("ann", [column, 2]);
    return settled();
  };
  return { t, ...person, history: person.client.history, walk, column: () => t.token("ann").at[0] };
}

test("quick presses go back and forth through several moves", async () => {
  const { history, walk, column } = field();
  for (const to of [1, 2, 3]) await walk(to);
  await Promise.all([history.undo(), history.undo(), history.undo(), history.undo(), history.redo()]);
  expect(column()).toBe(1);
  await Promise.all([history.redo(), history.redo(), history.undo()]);
  expect(column()).toBe(2);
});

test("an undo pressed before the reply takes back that move, not the one before", async () => {
  const { history, link, walk, column, toast } = field();
  await walk(1);
  link.stalled = true;
  await walk(3);
  const undoing = history.undo();
  await settled();
  link.stalled = false;
  link.deliver();
  await undoing;
  expect([column(), toast()]).toEqual([1, undefined]);
});

test("an edit made while a command waits is undone first, and without waiting", async () => {
  const { client, history, link, walk } = field("gm");
  const undone = [];
  link.editLayout = () => ({ ok: true, undo: () => undone.push("edit"), redo() {} });
  link.stalled = true;
  await walk(2);
  client.editLayout([{ collection: "notes", id: "note", after: undefined }]);
  link.deliver();
  await settled();
  await history.undo();
  expect([undone, link.sent.length]).toEqual([["edit"], 1]);
});

test("a refused command and a line of chat leave redo as it was", async () => {
  const { client, history, walk, column } = field();
  await walk(2);
  await history.undo();
  await client.run({ type: "set-door", door: "none", open: true });
  await client.run({ type: "chat", text: "oops" });
  expect(client.ui.getState()).toMatchObject({ canUndo: false, canRedo: true });
  await history.redo();
  expect(column()).toBe(2);
});

test("presses during a pause lose no step", async () => {
  const { t, history, walk, column } = field();
  for (const to of [1, 2]) await walk(to);
  t.do(t.gm, { type: "configure", paused: true });
  await Promise.all([history.undo(), history.undo()]);
  t.do(t.gm, { type: "configure", paused: false });
  await history.undo();
  expect(column()).toBe(1);
  await history.undo();
  expect(column()).toBe(0);
});

test("a step that can't be undone doesn't bar those before it", async () => {
  const { t, client, history, walk, column } = field();
  await walk(2);
  await client.run({ type: "edit-characters", characters: [t.id("ann")], patch: { torch: 3 } });
  t.do(t.gm, { type: "edit-characters", characters: [t.id("ann")], patch: { torch: 9 } });
  await history.undo();
  await history.undo();
  expect([column(), t.character("ann").torch]).toEqual([0, 9]);
});
