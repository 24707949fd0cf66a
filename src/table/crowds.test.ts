import { afterEach, expect, it } from "vitest";
import { TABLE_LIMITS } from "./limits";
import { hero, monster, planOf, TestTable } from "./table.testkit";

const LIMITS = { ...TABLE_LIMITS.crowd };
afterEach(() => Object.assign(TABLE_LIMITS.crowd, LIMITS));

const tokens = [hero("ann", [2, 2]), monster("orc", [6, 2]), monster("ogre", [9, 2], { size: 2 })];
const edit = (t, name, patch) => t.try(t.gm, { type: "edit-characters", characters: [t.id(name)], patch });
const refused = (words) => ({ ok: false, code: "limit", message: expect.stringContaining(words) });

it.each([
  ["spaces", 6, { size: 2 }, "cover at most 6 spaces"],
  ["partySpaces", 1, { side: "party" }, "party covers at most 1"],
  ["sides", 2, { side: "rebels" }, "at most 2 sides"],
])("refuses an edit, a token or a scene that passes the limit of %s", (limit, most, patch, words) => {
  const t = new TestTable({ tokens });
  TABLE_LIMITS.crowd[limit] = most;
  const before = [...t.table.everything()];
  const plan = planOf({ tokens: [...tokens, monster("rat", [13, 5], patch)] });
  expect(edit(t, "orc", patch)).toMatchObject(refused(words));
  expect(t.try(t.gm, { type: "add-scene", plan })).toMatchObject(refused(words));
  const added = { type: "add-tokens", scene: t.scene, tokens: [{ at: [13, 5], profile: patch }] };
  expect(t.try(t.gm, added)).toMatchObject(refused(words));
  expect([...t.table.everything()]).toEqual(before);
});

it("lets a scene that is past the limits be played, and brought back towards them", () => {
  const t = new TestTable({ tokens: [...tokens, monster("rat", [13, 5], { side: "rats" })] });
  Object.assign(TABLE_LIMITS.crowd, { spaces: 1, partySpaces: 0, sides: 1 });
  const moved = t.try(t.ann, { type: "move", token: t.id("ann"), from: [2, 2], path: [[3, 2]] });
  const replies = [moved, edit(t, "ogre", { size: 1 }), edit(t, "rat", { side: "monsters" })];
  expect(replies.map(({ ok }) => ok)).toEqual([true, true, true]);
  expect(edit(t, "ogre", { size: 2 })).toMatchObject(refused("cover at most"));
});
