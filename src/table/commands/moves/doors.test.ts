import { expect, test } from "vitest";
import { divided, hero, monster, TestTable } from "../../table.testkit";

const atDoor = (kind, at = [7, 2]) =>
  new TestTable({ walls: divided(kind), tokens: [hero("ann", at), monster("orc", [12, 2])] });
const open = (t, seat, door) => t.try(seat, { type: "set-door", door, open: true });

test("a player opens an adjacent door, and sees what is behind it", () => {
  const t = atDoor("door");
  expect(t.told(t.ann)).not.toContain('"orc"');
  expect(open(t, t.ann, t.wall("door")).ok).toBe(true);
  expect(t.view(t.ann).tokens[t.id("orc")].name).toBe("orc");
});

test.each([
  [[7, 1], true],
  [[6, 2], false],
  [[7, 0], false],
])("from %j a door opens: %s", (at, opens) => {
  const t = atDoor("door", at);
  expect(open(t, t.ann, t.wall("door")).ok).toBe(opens);
});

test("a locked door refuses, and only the GM unlocks it", () => {
  const t = atDoor("door");
  const door = t.wall("door");
  t.do(t.gm, { type: "set-door", door, locked: true });
  expect(t.told(t.ann)).not.toMatch(/"locked"/);
  expect(open(t, t.ann, door).code).toBe("locked");
  expect(t.try(t.ann, { type: "set-door", door, locked: false }).code).toBe("gm-only");
  t.do(t.gm, { type: "set-door", door, locked: false });
  expect(open(t, t.ann, door).ok).toBe(true);
});

test("a secret door answers like an id that never was, until the GM reveals it", () => {
  const t = atDoor("secret-door");
  const door = t.wall("secret-door");
  expect(open(t, t.ann, door)).toEqual(open(t, t.ann, "nothing"));
  t.do(t.gm, { type: "set-door", door, revealed: true });
  expect(open(t, t.ann, door).ok).toBe(true);
});

test("in an encounter a door waits for its opener's turn", () => {
  const t = atDoor("door");
  t.fight("orc", "ann");
  expect(open(t, t.ann, t.wall("door")).code).toBe("not-your-turn");
});

test.each([
  ["a large token astride it", "square", 8, monster("ogre", [7, 2], { size: 2 })],
  ["a token whose space it crosses", "square", 8.5, monster("ogre", [8, 2])],
  ["a circle", "none", 8.3, monster("ogre", [8, 2])],
])("a door can't be shut through %s", (_, kind, x, token) => {
  const t = new TestTable({
    grid: { kind, columns: 16, rows: 8, feet: 5 },
    walls: [{ from: [x, 2], to: [x, 4], kind: "door", open: true }],
    tokens: [token],
  });
  const set = (change) => t.try(t.gm, { type: "set-door", door: t.wall("door"), ...change });
  expect([set({ open: false }).code, set({ locked: true }).code]).toEqual(["occupied", "occupied"]);
  t.do(t.gm, { type: "place-tokens", places: [{ token: t.id("ogre"), at: [9, 2] }] });
  expect(set({ open: false }).ok).toBe(true);
});

test("opening an open door does nothing", () => {
  const t = new TestTable({ walls: divided("door"), tokens: [hero("ann", [7, 2])] });
  const open = () => t.do(t.ann, { type: "set-door", door: t.wall("door"), open: true }).undoable;
  expect([open(), open()]).toEqual([true, false]);
  expect(t.lines(t.ann).filter(({ title }) => title.includes("opens"))).toHaveLength(1);
});
