import { describe, expect, test } from "vitest";
import { divided, hero, monster, planOf, TestTable } from "../table.testkit";

const hall = () =>
  new TestTable({
    walls: divided("door", { open: true }),
    tokens: [hero("ann", [7, 2]), hero("bob", [0, 5]), monster("orc", [5, 2])],
  });
/** Does it, and gives the command's id. */
const did = (t, seat, command) => t.do(seat, command) && t.lastCommand;
const strike = (t) =>
  did(t, t.gm, {
    type: "act",
    token: t.id("orc"),
    action: "magic",
    choices: {},
    target: t.id("ann"),
    overrides: { gm: 50 },
  });
const setDoor = (t, seat, state) => did(t, seat, { type: "set-door", door: t.wall("door"), ...state });
const edit = (t, seat, who, patch) => t.do(seat, { type: "edit-characters", characters: [t.id(who)], patch });

describe("the GM undoes an attack", () => {
  test("after its attacker has moved on, and the move stays", () => {
    const t = hall();
    t.fight("orc", "ann");
    const { sheet } = t.character("ann");
    const attack = strike(t);
    t.walk(t.gm, "orc", -2);
    expect(t.undo(t.gm, attack).ok).toBe(true);
    expect(t.character("ann").sheet).toEqual(sheet);
    expect(t.token("orc")).toMatchObject({ at: [3, 2], budget: { spent: 2, actions: 1 } });
  });

  test("a round later, but only once", () => {
    const t = hall();
    t.fight("orc", "ann");
    const { sheet } = t.character("ann");
    const attack = strike(t);
    t.next();
    t.next();
    expect(t.undo(t.gm, attack).ok).toBe(true);
    expect(t.character("ann").sheet).toEqual(sheet);
    expect(t.undo(t.gm, attack).code).toBe("changed-since");
  });

  test("after another part of the target's sheet has changed", () => {
    const t = hall();
    const { sheet } = t.character("ann");
    const attack = strike(t);
    edit(t, t.gm, "ann", { sheet: { ...t.character("ann").sheet, strength: 5 } });
    expect(t.undo(t.gm, attack).ok).toBe(true);
    expect(t.character("ann").sheet).toEqual({ ...sheet, strength: 5 });
  });
});

describe("a player can't undo their way", () => {
  test("out of a trap", () => {
    const t = hall();
    t.draw("zones", "pit", { name: "Pit", spaces: [[1, 5]], check: "fall", choices: {} });
    t.walk(t.bob, "bob", 1);
    expect(t.undo(t.bob).code).toBe("too-late");
  });

  test("back through a door that the GM has shut", () => {
    const t = hall();
    t.walk(t.ann, "ann", 2);
    const move = t.lastCommand;
    setDoor(t, t.gm, { locked: true });
    expect(t.undo(t.ann, move).code).toBe("too-late");
  });

  test("past a lock", () => {
    const t = hall();
    setDoor(t, t.gm, { locked: false });
    const shutting = setDoor(t, t.ann, { open: false });
    setDoor(t, t.gm, { locked: true });
    expect(t.undo(t.ann, shutting).code).toBe("changed-since");
  });

  test("into moving a token that is now someone else's", () => {
    const t = hall();
    t.walk(t.bob, "bob", 2);
    const move = t.lastCommand;
    t.do(t.gm, { type: "edit-characters", characters: [t.id("bob")], patch: {}, seat: t.ann });
    expect(t.undo(t.bob, move).code).toBe("changed-since");
  });
});

test("a deleted scene comes back after the party has gone on, and leaves them where they are", () => {
  const t = hall();
  t.fight("ann", "orc");
  const [road] = t.do(t.gm, { type: "add-scene", plan: planOf({}) }).ids;
  const deletion = did(t, t.gm, { type: "delete-scene", scene: t.scene });
  t.do(t.gm, { type: "send-to-scene", scene: road });
  t.walk(t.ann, "ann", 1);
  const seen = t.view(t.ann);
  expect(t.undo(t.gm, deletion).ok).toBe(true);
  expect([t.table.on("walls", t.scene).size, t.token("orc").scene]).toEqual([3, t.scene]);
  expect(t.table.get("encounters", t.scene)).toMatchObject({ turn: t.id("orc"), order: [{ token: t.id("orc") }] });
  expect(t.view(t.ann)).toEqual(seen);
  expect(t.undo(t.gm, deletion).code).toBe("changed-since");
});

test("a token that is taken back leaves the turn order", () => {
  const t = hall();
  const adding = did(t, t.gm, {
    type: "add-tokens",
    scene: t.scene,
    tokens: [{ at: [2, 2], profile: { name: "rat" } }],
  });
  t.fight("rat", "ann");
  expect(t.undo(t.gm, adding).ok).toBe(true);
  expect(t.table.get("encounters", t.scene)).toMatchObject({ turn: t.id("ann"), order: [{ token: t.id("ann") }] });
});

test("a token isn't brought back to where the map no longer reaches", () => {
  const t = hall();
  const removal = did(t, t.gm, { type: "remove-tokens", tokens: [t.id("orc")] });
  t.do(t.gm, { type: "regrid-scene", scene: t.scene, grid: { kind: "square", columns: 4, rows: 8, feet: 5 } });
  expect(t.undo(t.gm, removal).code).toBe("changed-since");
});

test("a scene's deletion is redone though the party has seen more of it since", () => {
  const t = new TestTable({ walls: divided("door"), tokens: [hero("ann", [7, 2])] }, { fog: "sight" });
  t.do(t.gm, { type: "delete-scene", scene: t.scene });
  t.undo(t.gm);
  const restoring = t.lastCommand;
  t.undo(t.gm, setDoor(t, t.gm, { open: true }));
  expect(t.undo(t.gm, restoring).ok).toBe(true);
  expect(JSON.stringify(t.snapshot())).not.toContain(`"${t.scene}"`);
});

test("a walk that ends where it began leaves nothing to undo", () => {
  const t = hall();
  const path = [1, 0].map((column) => [column, 5]);
  expect(t.do(t.bob, { type: "move", token: t.id("bob"), from: [0, 5], path }).undoable).toBe(false);
});
