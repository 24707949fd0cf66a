import { describe, expect, it } from "vitest";
import { browserOf } from "../../src/client/fog/fog.testkit";
import { pingByHolding } from "../../src/client/presence/pings";
import { rectangle, SightTable } from "../../src/table/sight/sight.testkit";
import { divided, hero, monster } from "../../src/table/table.testkit";
import { presenceFor } from "../../src/table/view/presence-for";

const titles = (t, seat) => t.lines(seat).map(({ title }) => title);
const names = (t, seat) => Object.values(t.view(seat).tokens).map(({ name }) => name);

describe("monsters' names", () => {
  const lair = () =>
    new SightTable({
      walls: divided("door"),
      tokens: [
        hero("ann", [7, 2]),
        monster("Goblin", [12, 2]),
        monster("Goblin 2", [13, 2]),
        monster("Goblin 3", [2, 2]),
      ],
    });

  it("are numbered as they are met, and keep their numbers", () => {
    const t = lair();
    const known = (name) => t.view(t.ann).tokens[t.id(name)]?.name;
    expect(t.seenTokens).toEqual(["Goblin", "ann"]);
    expect(t.view(t.gm).tokens[t.id("Goblin 3")]).toMatchObject({ name: "Goblin 3", knownAs: "Goblin" });
    for (const open of [true, false, true]) t.door("door", { open });
    expect(["Goblin 3", "Goblin", "Goblin 2"].map(known)).toEqual(["Goblin", "Goblin 2", "Goblin 3"]);
  });

  it("come back with a monster whose removal is undone, unless another has the name by then", () => {
    const t = lair();
    const known = (name) => t.view(t.ann).tokens[t.id(name)]?.name;
    const remove = (name) => t.do(t.gm, { type: "remove-tokens", tokens: [t.id(name)] }) && t.lastCommand;
    t.door("door", { open: true });
    const first = remove("Goblin 3");
    t.undo(t.gm, remove("Goblin 2"));
    expect(known("Goblin 2")).toBe("Goblin 3");
    t.do(t.gm, { type: "add-tokens", scene: t.scene, tokens: [{ at: [4, 4], profile: { name: "Goblin 9" } }] });
    t.undo(t.gm, first);
    expect(["Goblin 9", "Goblin 3"].map(known)).toEqual(["Goblin", "Goblin 4"]);
  });

  it("may differ for players, on the board, on an open sheet and in the log", () => {
    const t = lair();
    const id = t.id("Goblin 3");
    t.do(t.gm, { type: "configure", options: { showNumbers: true } });
    t.edit("Goblin 3", { name: "Assassin", alias: "Old man" });
    t.walk(t.gm, "Assassin", 1);
    t.put("Assassin", [6, 2]);
    t.do(t.gm, { type: "act", token: id, action: "magic", choices: {}, target: t.id("ann") });
    expect(t.told(t.ann)).not.toContain("Assassin");
    expect(titles(t, t.ann).filter((title) => title.startsWith("Old man"))).toHaveLength(3);
    expect(titles(t, t.gm).filter((title) => title.startsWith("Assassin"))).toHaveLength(3);
    expect(t.undo(t.gm).ok).toBe(true);
    t.fight("Assassin", "ann");
    t.edit("Assassin", { conditions: [{ name: "Dazed", rounds: 1 }] });
    for (let turn = 0; turn < 4; turn++) t.next();
    expect(t.told(t.ann)).not.toContain("Assassin");
    t.edit("Assassin", { alias: "" });
    expect(t.seenTokens).toEqual(["Assassin", "ann"]);
  });
});

it("a secret door that is out of line with its neighbours is told as a plain wall there would be", () => {
  const [plain, secret] = ["wall", "secret-door"].map((kind) => {
    const walls = [
      { from: [8, 0], to: [8, 2] },
      { from: [8, 2], to: [8.2, 3], kind },
      { from: [8.2, 3], to: [8, 8] },
    ];
    const t = new SightTable({ walls, tokens: [hero("ann", [7, 2])] });
    const tries = [...Object.keys(t.view(t.ann).walls), ...t.table.all("walls").keys()].map((door) =>
      t.try(t.ann, { type: "set-door", door, open: true }),
    );
    return [t.told(t.ann), tries, t.walk(t.ann, "ann", 1)];
  });
  expect(secret).toEqual(plain);
});

describe("a hidden hero", () => {
  const hiding = (options) => {
    const t = new SightTable({ tokens: [hero("ann", [2, 2]), hero("bob", [2, 4]), monster("orc", [4, 2])] }, options);
    t.edit("ann", { torch: 3 }, { hidden: true });
    return t;
  };

  it("is her own player's to see, move, undo and attack with, and nobody else's", () => {
    const t = hiding();
    const before = titles(t, t.bob).length;
    expect(t.walk(t.ann, "ann", 1).ok).toBe(true);
    expect(t.undo(t.ann).ok).toBe(true);
    t.do(t.ann, { type: "act", token: t.id("ann"), action: "magic", choices: {}, target: t.id("orc") });
    expect([names(t, t.ann).sort(), names(t, t.bob).sort()]).toEqual([
      ["ann", "bob", "orc"],
      ["bob", "orc"],
    ]);
    expect(titles(t, t.ann).at(-1)).toMatch(/^ann → orc/);
    expect(titles(t, t.bob).slice(before)).toEqual(["Something unseen → orc: an attack"]);
  });

  it("still sees by her torch, which the others aren't sent", () => {
    const t = hiding({ lighting: "dark" });
    expect(names(t, t.ann)).toContain("orc");
    expect(Object.keys(t.view(t.ann).lights)).toEqual([t.id("ann")]);
    expect(JSON.stringify(t.view(t.bob))).not.toContain(`"${t.id("ann")}"`);
  });
});

describe("a GM at work", () => {
  const tokens = [hero("ann", [2, 2]), monster("lurker", [5, 5], { hidden: true })];
  const hall = () => new SightTable({ walls: divided("secret-door"), tokens });

  it("pings by holding, but not on a hidden token or a secret door", () => {
    const t = hall();
    const pings = (at) => {
      const client = browserOf(t, t.gm);
      client.link.publish = () => {};
      pingByHolding(client, at, false);
      return client.own.getState().ping !== undefined;
    };
    expect(
      [
        [5.5, 5.5],
        [8, 2.5],
        [2.5, 2.5],
        [4, 1],
      ].map(pings),
    ).toEqual([false, false, true, true]);
  });

  it("shows players pings and rulers on shown ground, and other GMs everything", () => {
    const t = hall();
    const doing = {
      scene: t.scene,
      cursor: [4, 4],
      ruler: [
        [1, 1],
        [4, 4],
      ],
      ping: { id: "p", at: [4, 4], pull: true },
    };
    expect(presenceFor(t.table, t.gm, t.ann, doing)).toEqual(doing);
    const unseen = { scene: t.scene, cursor: [4, 4], ping: { id: "p", at: [12, 4], pull: true } };
    expect(presenceFor(t.table, t.gm, t.ann, unseen)).toEqual({ scene: t.scene });
    expect(presenceFor(t.table, t.gm, t.join("Second", "gm"), unseen)).toEqual(unseen);
  });

  it("leaves a template that players get once its ground is shown", () => {
    const t = hall();
    const template = { scene: t.scene, shape: "radius", feet: 10, origin: [12, 4], aim: [12, 4] };
    t.do(t.gm, { type: "add-template", template });
    expect(t.known("templates")).toEqual([]);
    t.paint(true, rectangle(10, 0, 16, 8));
    expect(t.known("templates")).toHaveLength(1);
  });
});
