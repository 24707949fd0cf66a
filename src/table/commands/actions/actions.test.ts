import { describe, expect, test } from "vitest";
import { divided, hero, monster, TestTable } from "../../table.testkit";
import { aimAction } from "../../verdicts/aiming";
import { knowledgeOf } from "../../view/knowledge-of";
import { GameTable } from "../games.testkit";

const duel = (more = {}) =>
  new TestTable({ tokens: [hero("ann", [4, 2]), hero("bob", [0, 7]), monster("orc", [11, 2])], ...more });
const cast = (t, seat, name, target, more = {}) =>
  t.try(seat, { type: "act", token: t.id(name), action: "magic", choices: {}, target: t.id(target), ...more });
const wounds = (t, name) => t.view(t.gm).tokens[t.id(name)].tracks[0].taken;
const kinds = (line) => line.parts.map(({ kind }) => kind);

describe("an attack", () => {
  test("applies its own result, and only the GM reads the monster's defence", () => {
    const t = duel({ walls: divided("window") });
    t.faces = [20];
    cast(t, t.ann, "ann", "orc");
    expect(wounds(t, "orc")).toBe(1);
    const [told, whole] = [t.lines(t.bob).at(-1), t.lines(t.gm).at(-1)];
    expect(told.parts).toContainEqual({ kind: "die", sides: 20, value: 20 });
    expect(told.parts).toContainEqual(expect.objectContaining({ kind: "modifier", value: -1 }));
    expect(kinds(told)).not.toContain("against");
    expect(kinds(whole)).toContain("against");
  });

  test("shows players a monster's numbers under the table's option", () => {
    const t = duel();
    expect(t.view(t.ann).characters[t.id("orc")]).toBeUndefined();
    t.do(t.gm, { type: "configure", options: { showNumbers: true } });
    cast(t, t.ann, "ann", "orc");
    expect(kinds(t.lines(t.ann).at(-1))).toContain("against");
    expect(t.view(t.ann).characters[t.id("orc")].sheet).toEqual(t.character("orc").sheet);
  });

  test("is refused with its reason", () => {
    const t = duel({
      tokens: [hero("ann", [4, 2]), monster("orc", [11, 2]), monster("guard", [8, 2]), monster("far", [15, 7])],
    });
    expect(cast(t, t.ann, "ann", "orc").message).toBe("guard is in the way.");
    expect(cast(t, t.ann, "ann", "far").message).toBe("That is 11 spaces away, and short range is 10.");
    expect(cast(t, t.ann, "ann", "guard", { overrides: { gm: 5 } }).code).toBe("gm-only");
    expect(cast(t, t.ann, "ann", "guard", { action: "heal" }).code).toBe("gm-only");
  });

  test("comes once a turn, on that turn", () => {
    const t = duel();
    t.fight("ann", "bob");
    expect(cast(t, t.ann, "ann", "orc").ok).toBe(true);
    expect(cast(t, t.ann, "ann", "orc").code).toBe("no-action-left");
    t.next();
    expect(cast(t, t.ann, "ann", "orc").code).toBe("not-your-turn");
  });

  test("takes the GM's modifier, and a typed die only where that is allowed", () => {
    const t = duel();
    t.faces = [1];
    cast(t, t.gm, "orc", "ann", { overrides: { gm: 50 } });
    expect(wounds(t, "ann")).toBe(1);
    expect(cast(t, t.ann, "ann", "orc", { d20: 20 }).code).toBe("no-physical-dice");
    t.do(t.gm, { type: "configure", options: { physicalDice: true } });
    cast(t, t.ann, "ann", "orc", { d20: 20 });
    expect(t.lines(t.bob).at(-1).parts).toContainEqual({ kind: "text", text: "Die typed in" });
    expect(wounds(t, "orc")).toBe(1);
  });

  test("can be undone whole by the GM but not by its player, and stays in the log", () => {
    const t = duel();
    t.fight("ann");
    t.faces = [20];
    cast(t, t.ann, "ann", "orc");
    const { command } = t.lines(t.gm).at(-1);
    expect(t.undo(t.ann, command).code).toBe("too-late");
    expect(t.undo(t.gm, command).ok).toBe(true);
    expect([wounds(t, "orc"), t.token("ann").budget.actions]).toEqual([0, 1]);
    expect(
      t
        .lines(t.ann)
        .slice(-2)
        .map(({ kind }) => kind),
    ).toEqual(["action", "event"]);
  });
});

test("the GM can undo a miss, though it changed nothing", () => {
  const t = duel();
  t.faces = [1];
  cast(t, t.ann, "ann", "orc");
  expect(wounds(t, "orc")).toBe(0);
  expect(t.undo(t.gm, t.lines(t.gm).at(-1).command).ok).toBe(true);
  expect(t.lines(t.ann).at(-1).title).toMatch(/^GM undid/);
});

test.each([
  [1, "Longsword"],
  [7, "Javelin"],
  [12, "Longsword"],
])("with no attack chosen, at %i spaces the preview is of the %s", (spaces, label) => {
  const t = new TestTable({ tokens: [monster("orc", [spaces, 0])] });
  t.do(t.gm, { type: "add-tokens", scene: t.scene, tokens: [{ at: [0, 0], readyMade: "brannoch", profile: {} }] });
  const known = knowledgeOf(t.table, t.table.get("seats", t.gm), t.scene);
  const actor = known.tokens.find(({ hero }) => hero);
  expect(aimAction(known, actor, { target: t.id("orc") }).spec.label).toBe(label);
});

describe("a hidden token", () => {
  const ambush = () =>
    new TestTable({
      tokens: [hero("ann", [4, 2]), monster("orc", [11, 2]), monster("lurker", [7, 2], { hidden: true })],
    });

  test("neither blocks a line nor can be aimed at", () => {
    const t = ambush();
    expect(cast(t, t.ann, "ann", "lurker")).toEqual(cast(t, t.ann, "ann", "ann", { target: "nobody" }));
    expect(cast(t, t.ann, "ann", "orc").ok).toBe(true);
  });

  test("isn't placed by the reasons for its roll", () => {
    const tokens = [hero("ann", [1, 2]), monster("orc", [11, 2]), monster("lurker", [11, 4], { hidden: true })];
    const t = new GameTable("d20", tokens);
    const reasons = (name) => {
      t.write(name, { attacks: [{ reach: 0, range: 20, long_range: 100 }] });
      t.act(name, "attack-0", { on: "ann", faces: [1, 1] });
      return [t.said("text", t.gm), t.said("text", t.ann)];
    };
    expect(reasons("orc")).toEqual([["Disadvantage: Long range"], ["Disadvantage: Long range"]]);
    expect(reasons("lurker")).toEqual([["Disadvantage: Long range"], []]);
  });

  test("that a player plays isn't placed by the rule that it breaks", () => {
    const t = duel({ tokens: [hero("ann", [0, 2]), hero("bob", [0, 7]), monster("orc", [15, 2])] });
    t.do(t.gm, { type: "configure", options: { enforcement: "warn" } });
    t.do(t.gm, { type: "edit-characters", characters: [t.id("ann")], patch: {}, hidden: true });
    cast(t, t.ann, "ann", "orc");
    expect([t.ann, t.bob].map((seat) => t.told(seat).includes("15 spaces away"))).toEqual([true, false]);
  });

  test("attacks, and takes its turn, without being named", () => {
    const t = ambush();
    t.fight("lurker", "ann");
    cast(t, t.gm, "lurker", "ann");
    t.walk(t.gm, "lurker", 1);
    expect(t.lines(t.ann).at(-1).title).toBe("Something unseen → ann: an attack");
    expect(t.told(t.ann)).not.toMatch(new RegExp(`lurker|"${t.id("lurker")}"`));
  });
});

test("a called check waits for a player, and is rolled at once for a monster", () => {
  const t = duel();
  t.do(t.gm, { type: "call-check", characters: [t.id("ann"), t.id("orc")], action: "check", choices: { dc: 30 } });
  expect(t.lines(t.gm).at(-1).actor).toBe(t.id("orc"));
  const [prompt] = Object.keys(t.view(t.ann).prompts);
  expect(t.try(t.bob, { type: "answer-prompt", prompt, choices: {} }).code).toBe("no-prompt");
  t.do(t.ann, { type: "answer-prompt", prompt, choices: { dc: 1 } });
  expect(t.lines(t.ann).at(-1).parts).toContainEqual(expect.objectContaining({ kind: "result", tone: "miss" }));
  expect(t.try(t.ann, { type: "answer-prompt", prompt, choices: {} }).code).toBe("no-prompt");
});
