import { describe, expect, it } from "vitest";
import { hero, monster } from "../../table.testkit";
import { GameTable } from "../games.testkit";

const PRONE = { kind: "add-condition", name: "Prone" };

function withTrap(game, trap, tokens = [hero("ann", [2, 2]), hero("bob", [2, 3]), monster("orc", [2, 4])]) {
  const t = new GameTable(game, tokens);
  const spaces = [2, 3, 4].map((row) => [4, row]);
  t.draw("zones", "pit", { name: "Pit", spaces, check: "", choices: {}, ...trap });
  t.answer = (seat, ...faces) => {
    t.faces = faces;
    const [prompt] = Object.keys(t.view(seat).prompts);
    return t.do(seat, { type: "answer-prompt", prompt, choices: {} });
  };
  t.harmTo = (name) => t.view(t.gm).tokens[t.id(name)].tracks.reduce((sum, { taken }) => sum + taken, 0);
  return t;
}

describe("a trap", () => {
  it.each([
    ["d20", "save", { ability: "dex", dc: 13 }, 20],
    ["ultramicrolite20", "check", { dc: 13 }, 20],
    ["icosahedron", "check", { dc: 13 }, 20],
    ["rank20", "check", { target: 13 }, 20],
    ["usr", "check", { difficulty: "4" }, 6],
    ["free", "check", { needed: 13 }, 20],
  ])("in %s harms and fells on a failure, and does half on a success", (game, check, choices, best) => {
    const t = withTrap(game, {
      check,
      choices,
      failure: [{ kind: "harm", amount: "1d2" }, PRONE],
      success: [{ kind: "half" }],
    });
    t.walk(t.ann, "ann", 4);
    t.walk(t.bob, "bob", 4);
    expect([t.token("ann").at, t.harmTo("ann")]).toEqual([[4, 2], 0]);
    t.answer(t.ann, 1, 2);
    t.answer(t.bob, best, 2);
    expect(["ann", "bob"].map((name) => t.character(name).conditions)).toEqual([[{ name: "Prone" }], []]);
    expect([t.harmTo("ann"), t.harmTo("bob")]).toEqual([2, 1]);
  });

  const darts = {
    check: "save",
    choices: { dc: 13 },
    text: "Click.",
    failure: [{ kind: "harm", amount: "2d6" }, PRONE],
    once: true,
    reveals: true,
  };

  it("is told in order, shows only its name and place, and fires once until it is set again", () => {
    const t = withTrap("d20", darts);
    t.walk(t.ann, "ann", 1);
    const from = t.lines(t.bob).length;
    expect(t.walk(t.ann, "ann", 3).notice).toBe("Click.");
    expect(t.told(t.ann)).not.toMatch(/pit|2d6|Prone"/i);
    t.answer(t.ann, 1, 1, 2);
    expect(
      t
        .lines(t.bob)
        .slice(from)
        .map(({ title }) => title),
    ).toEqual([
      "ann moves 1 space",
      "ann sets something off:",
      "ann: Dexterity save",
      "ann: 2d6",
      "ann: Take damage",
      "ann is Prone",
      "Pit is revealed",
    ]);
    expect(t.lines(t.gm).at(-6)).toMatchObject({ title: "ann enters Pit:", parts: [{ text: "Click." }] });
    expect(t.view(t.bob).zones.pit).toEqual({
      scene: t.scene,
      name: "Pit",
      spaces: expect.any(Array),
      check: "",
      choices: {},
    });
    t.walk(t.bob, "bob", 3);
    expect([t.token("bob").at, t.table.all("prompts").size]).toEqual([[5, 3], 0]);
    t.do(t.gm, { type: "set-zone", zone: "pit", sprung: false, shown: false });
    t.walk(t.bob, "bob", -3);
    expect([t.token("bob").at, t.view(t.bob).zones]).toEqual([[4, 3], undefined]);
  });

  it("isn't escaped by a player's undo or dismissal, and is armed again by a GM's rewind", () => {
    const t = withTrap("d20", darts);
    t.walk(t.ann, "ann", 4);
    const line = t.log.findLast(({ versions }) => versions[0].line.kind === "move");
    expect(t.undo(t.ann).code).toBe("too-late");
    t.do(t.ann, { type: "dismiss-prompt", prompt: Object.keys(t.view(t.ann).prompts)[0] });
    expect(t.character("ann").conditions).toEqual([{ name: "Prone" }]);
    t.rewind(line, { including: true });
    expect([t.token("ann").at, t.harmTo("ann"), t.table.all("zoneStates").size]).toEqual([[2, 2], 0, 0]);
  });

  it("stops a GM's monster in a fight and takes the rest of its move, but lets a flyer pass", () => {
    const t = withTrap("d20", { stops: true, groundOnly: true, failure: [{ kind: "budget", budget: "move" }] });
    t.fight("orc", "ann");
    t.walk(t.gm, "orc", 4);
    expect(t.token("orc")).toMatchObject({ at: [4, 4], budget: { spent: 6 } });
    t.undo(t.gm);
    t.walk(t.gm, "orc", 4, { elevation: 1 });
    expect(t.token("orc").at).toEqual([6, 4]);
  });

  it("may only say something, each time, without stopping anyone", () => {
    const t = withTrap("free", { text: "It smells of smoke." });
    t.walk(t.ann, "ann", 4);
    t.walk(t.ann, "ann", -4);
    expect(t.token("ann").at).toEqual([2, 2]);
    expect(t.lines(t.bob).filter(({ parts }) => parts[0]?.text === "It smells of smoke.")).toHaveLength(2);
  });
});
