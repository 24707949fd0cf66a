import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { decideLayout } from "../../decide";
import { TABLE_LIMITS } from "../../limits";
import { hero, monster, planOf, TestTable } from "../../table.testkit";
import { trailless } from "../../undo-journal/step";
import { viewPatch } from "../../view/view-for";

/** Ann stands on stairs that come out at 5,5 of an attic, where a rat is. */
function house({ grid, near = {}, far = {}, tokens = [] } = {}) {
  const t = new TestTable({ tokens: [hero("ann", [2, 2]), hero("bob", [2, 4]), monster("orc", [6, 2]), ...tokens] });
  const plan = planOf({ name: "Attic", tokens: [monster("rat", [9, 5])], ...(grid && { grid }) });
  [t.attic] = t.do(t.gm, { type: "add-scene", plan: { ...plan, fog: "sight" } }).ids;
  t.draw("stairs", "up", { at: [2, 2], name: "Ladder", other: "down", ...near });
  const after = { scene: t.attic, at: [5, 5], name: "Hatch", other: "up", ...far };
  t.commit(decideLayout(t.table, [{ collection: "stairs", id: "down", after }], t.context()));
  t.take = (name, stairs, seat = t[name] ?? t.gm) => t.try(seat, { type: "take-stairs", token: t.id(name), stairs });
  t.turn = (scene = t.scene) => t.table.get("characters", t.table.get("encounters", scene).turn).name;
  t.order = (scene) => t.table.get("encounters", scene).order.map(({ token }) => t.table.get("characters", token).name);
  t.play = () =>
    Object.fromEntries(
      Object.entries(t.snapshot())
        .filter(([key]) => /^(tokens|characters|encounters|settings|templates|prompts|zoneStates)\//.test(key))
        .map(([key, record]) => [key, trailless(record)]),
    );
  return t;
}

describe("stairs", () => {
  it.each(["square", "hex-flat", "none"])("take a token and its player's view to a %s grid, and back", (kind) => {
    const t = house({ grid: { kind, columns: 16, rows: 8 } });
    expect(t.view(t.ann).stairs).toEqual({ up: { scene: t.scene, at: [2, 2], name: "Ladder" } });
    expect(t.told(t.ann)).not.toMatch(new RegExp(`Attic|Hatch|rat"|"down":\\{|"${t.attic}"`));
    expect(t.take("ann", "up").ok).toBe(true);
    expect(t.token("ann")).toMatchObject({ scene: t.attic, at: [5, 5] });
    expect([t.view(t.ann).you.only.scene, t.view(t.bob).you.only.scene]).toEqual([t.attic, t.scene]);
    expect(t.view(t.ann).tokens).toHaveProperty(t.id("rat"));
    expect(t.told(t.bob)).not.toMatch(new RegExp(`Attic|Hatch|rat"|"${t.attic}"`));
    expect([t.gm, t.bob].map((seat) => t.lines(seat).at(-1).title)).toEqual([
      "ann takes Ladder to Attic",
      "ann takes Ladder",
    ]);
    t.take("ann", "down");
    expect(t.token("ann")).toMatchObject({ scene: t.scene, at: [2, 2] });
  });

  it("join two places on one scene", () => {
    const t = house();
    t.draw("stairs", "down", { at: [12, 6], name: "Portal", other: "up" });
    t.take("ann", "up");
    expect(t.token("ann")).toMatchObject({ scene: t.scene, at: [12, 6] });
  });

  it("refuse in the same words when they are one-way, hidden, loose or not underfoot", () => {
    const chute = house({ far: { arrivalOnly: true } });
    chute.take("ann", "up");
    const [hidden, loose] = [house({ near: { hidden: true } }), house({ far: { other: "another" } })];
    const replies = [
      chute.take("ann", "down"),
      hidden.take("ann", "up"),
      loose.take("ann", "up"),
      house().take("bob", "up"),
    ];
    expect(replies).toEqual(Array(4).fill(house().take("ann", "nothing")));
    expect(replies[0].code).toBe("no-stairs");
    expect([chute, hidden, loose].map((t) => t.view(t.ann).stairs)).toEqual([undefined, undefined, undefined]);
    expect(hidden.take("ann", "up", hidden.gm).ok).toBe(true);
  });

  it("put the second traveller beside the first, and bring the stage with the last", () => {
    const t = house();
    t.take("ann", "up");
    t.do(t.gm, { type: "place-tokens", places: [{ token: t.id("bob"), at: [2, 2] }] });
    expect(t.table.settings.stage).toBe(t.scene);
    t.take("bob", "up");
    expect(t.table.ground(t.attic).grid.distance(t.token("bob").at, [5, 5])).toBe(1);
    expect(t.table.settings.stage).toBe(t.attic);
  });

  it("show a player with two characters the one that went, or whose turn it is, or that they choose", () => {
    const t = house();
    t.do(t.gm, { type: "edit-characters", characters: [t.id("bob")], patch: {}, seat: t.ann });
    t.fight("ann", "bob");
    t.take("ann", "up");
    expect(t.view(t.ann).you.only).toMatchObject({ scene: t.attic, elsewhere: [t.id("bob")] });
    t.next();
    expect(t.view(t.ann).you.only.scene).toBe(t.scene);
    t.do(t.ann, { type: "watch-character", character: t.id("ann") });
    expect(t.view(t.ann).you.only.scene).toBe(t.attic);
    expect(t.try(t.ann, { type: "watch-character", character: t.id("rat") }).code).toBe("no-token");
  });
});

describe("an encounter across scenes", () => {
  it("has one order, one round and one end, and the stairs cost a step of the turn", () => {
    const t = house();
    t.fight("orc", "ann", "bob");
    expect(t.take("ann", "up").code).toBe("not-your-turn");
    t.next();
    t.do(t.gm, { type: "add-condition", characters: [t.id("ann")], condition: { name: "Dazed", rounds: 1 } });
    t.take("ann", "up");
    expect(t.token("ann").budget.spent).toBe(1);
    t.faces = [1];
    t.do(t.gm, { type: "join-encounter", tokens: [t.id("rat")] });
    expect([t.order(t.scene), t.order(t.attic)]).toEqual(Array(2).fill(["orc", "ann", "bob", "rat"]));
    expect(t.view(t.bob).encounters[t.scene].turn).toBe(t.id("ann"));
    expect(t.told(t.bob)).not.toContain(`"${t.id("rat")}"`);
    t.do(t.ann, { type: "next-turn", scene: t.attic });
    t.do(t.bob, { type: "next-turn", scene: t.scene });
    expect(t.turn()).toBe("rat");
    t.next();
    expect([t.ann, t.bob].map((seat) => t.lines(seat).at(-1).title)).toEqual(["Round 2", "Round 2"]);
    t.next();
    expect(t.character("ann").conditions).toEqual([]);
    t.do(t.gm, { type: "end-encounter", scene: t.attic });
    expect(t.table.all("encounters").size).toBe(0);
  });

  it("can't be left by a token that has spent its move", () => {
    const t = house();
    t.fight("ann", "orc");
    t.walk(t.ann, "ann", 3);
    t.walk(t.ann, "ann", -3);
    expect(t.take("ann", "up").code).toBe("too-far");
  });

  it("takes in a fight that it meets, and starts with the heroes on the next floor", () => {
    const t = house();
    t.do(t.gm, { type: "start-encounter", scene: t.attic, tokens: [t.id("rat")] });
    t.fight("ann", "bob");
    const before = t.play();
    t.take("ann", "up");
    expect([t.order(t.scene), t.turn(t.attic)]).toEqual([["ann", "bob", "rat"], "ann"]);
    t.undo(t.gm);
    expect(t.play()).toEqual(before);
    t.undo(t.gm);
    t.do(t.gm, { type: "end-encounter", scene: t.scene });
    t.do(t.gm, { type: "start-encounter", scene: t.attic });
    expect(t.order(t.scene).sort()).toEqual(["ann", "bob", "rat"]);
  });

  it("is rewound exactly to every line, on both scenes", () => {
    const script = (t) => [
      () => t.take("ann", "up"),
      () => t.do(t.gm, { type: "join-encounter", tokens: [t.id("rat")] }),
      () => t.walk(t.gm, "orc", 1),
      () => t.walk(t.ann, "ann", 1),
      () => t.walk(t.gm, "orc", 1),
      () => t.next(),
      () => t.walk(t.gm, "rat", 1),
      () => t.do(t.gm, { type: "end-encounter", scene: t.scene }),
    ];
    for (let stop = 0; stop < 7; stop++) {
      const t = house();
      t.fight("ann", "bob", "orc");
      const marks = script(t).map((step) => {
        const from = t.log.length;
        expect(step().ok).toBe(true);
        return { line: t.log[from], play: t.play() };
      });
      if (!marks[stop].line) continue;
      expect(t.rewind(marks[stop].line).ok).toBe(true);
      expect(t.play()).toEqual(marks[stop].play);
      t.undo(t.gm);
      expect(t.play()).toEqual(marks.at(-1).play);
    }
  });

  it("steps back to the turn's start, from the scene that it spread to", () => {
    const t = house();
    t.fight("bob", "ann");
    const before = t.play();
    t.next();
    t.take("ann", "up");
    t.do(t.gm, { type: "previous-turn", scene: t.attic });
    expect(t.play()).toEqual(before);
  });

  it("goes on without a deleted scene, which comes back to the present turn", () => {
    const t = house();
    t.fight("ann", "bob", "orc");
    t.take("ann", "up");
    t.do(t.gm, { type: "delete-scene", scene: t.attic });
    const deletion = t.lastCommand;
    expect([t.order(t.scene), t.turn(), t.view(t.bob).stairs]).toEqual([["bob", "orc"], "bob", undefined]);
    t.next();
    expect(t.undo(t.gm, deletion).ok).toBe(true);
    expect([t.turn(), t.turn(t.attic), Object.keys(t.view(t.bob).stairs)]).toEqual(["orc", "orc", ["up"]]);
  });
});

it("keeps every view true through random play on two floors, and rewinds it exactly", () => {
  const pick = fc.tuple(fc.nat(13), fc.constantFrom("ann", "bob", "orc", "rat"), fc.integer({ min: -1, max: 1 }));
  let spanned = 0;
  fc.assert(
    fc.property(fc.array(pick, { minLength: 40, maxLength: 40 }), (picks) => {
      const t = house({ grid: { kind: "hex-pointy", columns: 16, rows: 8 } });
      const failure = [{ kind: "add-condition", name: "Dazed", rounds: 2 }];
      t.draw("zones", "pit", {
        name: "Pit",
        spaces: [
          [3, 2],
          [2, 2],
        ],
        check: "check",
        choices: {},
        failure,
        once: true,
        reveals: true,
      });
      const views = new Map([t.gm, t.ann, t.bob].map((seat) => [seat, t.view(seat)]));
      t.onDecision = ({ changes }) => {
        for (const [seat, view] of views) {
          const patch = viewPatch(t.table, seat, changes);
          const whole = t.view(seat);
          for (const { collection, id, after } of patch === "everything" ? [] : patch) {
            view[collection] = { ...view[collection], [id]: after };
            if (Object.values(view[collection]).every((record) => !record)) delete view[collection];
          }
          if (patch !== "everything") expect(view).toEqual(whole);
          views.set(seat, whole);
        }
      };
      t.fight("ann", "orc", "bob");
      const marks = [];
      for (const [kind, name, step] of picks) {
        const { id: token, scene, at } = t.token(name);
        const [stairs, end] = [...t.table.on("stairs", scene)][0];
        const [prompt = "none"] = t.table.all("prompts").keys();
        const take = [
          { type: "place-tokens", places: [{ token, at: end.at }] },
          { type: "take-stairs", token, stairs },
        ];
        const commands = [
          ...[take, take, take],
          ...Array(3).fill([{ type: "next-turn", scene }]),
          [{ type: "move", token, from: at, path: [[at[0] + step, at[1]]] }],
          [{ type: "join-encounter", tokens: [token] }],
          [{ type: "answer-prompt", prompt, choices: {} }],
          [{ type: "add-template", template: { scene, shape: "line", feet: 10, origin: at, aim: [0.3, 0.7], token } }],
          [{ type: "edit-characters", characters: [token], patch: {}, hidden: step > 0 }],
          [{ type: "undo", command: t.lastCommand }],
          [{ type: "previous-turn", scene }],
          [{ type: "set-zone", zone: "pit", sprung: false, shown: step > 0 }],
        ];
        for (const command of commands[kind]) {
          const from = t.log.length;
          if (t.try(t.gm, command).ok && t.log[from] && t.steps.at(-1).scenes.includes(t.scene))
            marks.push({ line: t.log[from], play: t.play() });
        }
        const fights = [...t.table.all("encounters").values()].map((encounter) => ({ ...encounter, scene: "" }));
        expect(fights).toEqual(fights.map(() => fights[0]));
        spanned += fights.length - 1;
      }
      // A floor that the fight has yet to reach is prep, which a rewind leaves.
      const inTheFight = marks.filter(({ play }) => play[`encounters/${t.attic}`]);
      for (const { line, play } of inTheFight.filter((_, i) => i % 5 === 0)) {
        t.rewind(line);
        expect(t.play()).toEqual(play);
      }
    }),
    { numRuns: Number(process.env.SIGHTLINE_RUNS ?? 8) },
  );
  expect(spanned).toBeGreaterThan(40);
});

describe("an aura", () => {
  const aura = (t, name) => ({
    scene: t.scene,
    shape: "cone",
    feet: 15,
    origin: t.token(name).at,
    aim: [9.5, 2.5],
    token: t.id(name),
  });

  it("follows its token through moves, stairs and undo, and goes with it", () => {
    const t = house();
    const [id] = t.do(t.ann, { type: "add-template", template: aura(t, "ann") }).ids;
    t.walk(t.ann, "ann", 2);
    expect(t.view(t.bob).templates[id]).toMatchObject({ origin: [4, 2], aim: [11.5, 2.5] });
    t.undo(t.ann);
    t.take("ann", "up");
    expect(t.view(t.ann).templates[id]).toMatchObject({ scene: t.attic, origin: [5, 5], aim: [12.5, 5.5] });
    t.do(t.gm, { type: "remove-tokens", tokens: [t.id("ann")] });
    expect(t.table.all("templates").size).toBe(0);
    t.undo(t.gm);
    t.do(t.ann, { type: "attach-template", template: id, token: null });
    t.walk(t.ann, "ann", 1);
    expect(t.table.get("templates", id).origin).toEqual([5, 5]);
  });

  it("is removed on the way to a scene that has no room for it, until that is undone", () => {
    const t = house();
    const add = (template) => t.do(t.gm, { type: "add-template", template }).ids[0];
    for (let i = 1; i < TABLE_LIMITS.templates; i++) add({ ...aura(t, "rat"), scene: t.attic });
    const ids = [add(aura(t, "ann")), add(aura(t, "ann"))];
    const scenes = () => ids.map((id) => t.table.get("templates", id)?.scene);
    t.take("ann", "up");
    const taken = t.lastCommand;
    expect(scenes()).toEqual([t.attic, undefined]);
    t.undo(t.gm, taken);
    expect(scenes()).toEqual([t.scene, t.scene]);
    t.take("ann", "up");
    t.walk(t.gm, "rat", 1);
    expect(t.table.on("templates", t.attic).size).toBe(TABLE_LIMITS.templates);
  });

  it("is seen only with its token, and a player puts one only on their own", () => {
    const t = house();
    expect(t.try(t.ann, { type: "add-template", template: aura(t, "orc") }).code).toBe("not-yours");
    const [id] = t.do(t.gm, { type: "add-template", template: aura(t, "orc") }).ids;
    expect(t.view(t.ann).templates).toHaveProperty(id);
    t.do(t.gm, { type: "edit-characters", characters: [t.id("orc")], patch: {}, hidden: true });
    expect(t.view(t.ann).templates).toBeUndefined();
  });

  it("may be a light, which is carried in its colour and put down again", () => {
    const t = house();
    t.draw("lights", "lamp", { at: [1.5, 1.5], radius: 3, color: "#6fe08a" });
    t.do(t.gm, { type: "carry-light", token: t.id("orc"), light: "lamp" });
    t.walk(t.gm, "orc", 2);
    expect(Object.values(t.view(t.ann).lights)).toMatchObject([{ at: [8.5, 2.5], color: "#6fe08a" }]);
    t.do(t.gm, { type: "drop-light", token: t.id("orc") });
    expect([...t.table.all("lights").values()]).toEqual([
      { scene: t.scene, at: [8.5, 2.5], radius: 3, color: "#6fe08a" },
    ]);
    expect(t.character("orc").torch).toBe(0);
  });
});
