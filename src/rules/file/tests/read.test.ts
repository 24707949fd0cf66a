import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isRefusal } from "../../../refusal";
import { BUNDLED_TEXTS, gameFrom, tableFor, workedExamples } from "../../games.testkit";
import { readGameFile } from "../read";
import { gameJsonSchema } from "../schema";

const HEAD = "format: 1\nid: mine\nname: Mine\n";
const withSheet = (fields, rest = "") => `${HEAD}sheet:\n  Body: { hp: { track: 9 }, ${fields} }\n${rest}`;
const withAction = (action) => withSheet("guard: 3", `actions:\n  hit: { range: melee, ${action} }`);
const faultsOf = (text) => readGameFile(text).faults?.map(({ line, message }) => `${line}: ${message}`);

describe("a fault is told once, with its line and cause", () => {
  test.each([
    [`${HEAD}sheet:\n\tBody: {}`, "5: Indent with spaces, not tabs."],
    [`${HEAD}name: Other\nsheet: {}`, '4: "name" is here twice.'],
    [`${HEAD}sheet: {}\nactoins: {}`, '5: "actoins" means nothing here. Did you mean "actions"?'],
    [withAction("do: [{ say: Ow, duration: 2 }]"), '7: "duration" means nothing here. Use one of: each, if,'],
    [
      withAction("against: { Skill: me[guard] }"),
      "7: Inside { } or [ ], put quotes round a formula or text that has brackets.",
    ],
    [
      withSheet("bows: { list: { feet: 5 } }", "actions: { hit: { each: bows, range: feet } }"),
      '6: Nothing here is called "feet". Did you mean "row.feet"?',
    ],
    ["", "1: This isn't a game file"],
    [withSheet("weapon: Sword"), "For words, write { text: … }."],
    [HEAD, '1: "sheet" is missing.'],
    [`${HEAD.replace("1", "2")}sheet: {}`, '1: "format": This Sightline reads format 1'],
    [withSheet("a: b + 1, b: a, c: a"), '5: "a" depends on itself.'],
    [withSheet("a: max(1, 2)"), "5: Inside { } or [ ], put quotes round a formula that has a comma."],
    [withSheet("cover: 1"), '5: "cover" already means something in formulas.'],
    [withSheet("a: { number: 5, max: 3 }"), "5: It can't start as it does."],
    [withSheet("a: { dice: d }"), "5: It can't start as it does. A: That isn't a roll."],
    [withSheet("a: 1", "heroes:\n  Ada:\n    sheet:\n      a: many"), "9: A must be a whole number"],
    [withSheet("a: 1", "conditions:\n  dazed: { advantage: atack }"), '7: No action has the tag "atack".'],
    [withSheet("a: 1", "healing: [{ heal: 1 }]"), "6: This would call on itself."],
    [withAction("roll: { Guard: target.guard }"), "7: Players see this before the roll"],
    [withAction("roll: { Die: total }"), '7: "total" isn\'t known yet'],
    [withAction("results: { Hit: { when: d6 > 3 }, Miss: null }"), "7: Dice can't be thrown here."],
    [withAction("cost: bonus"), '7: A turn has no "bonus".'],
    [withAction("each: weapons, roll: { Die: row.die }"), '7: No list is called "weapons".'],
    [withAction("do: [{ set: { gaurd: 1 } }]"), '7: The sheet has no field to fill called "gaurd".'],
  ])("%#: $1", (text, fault) => expect(faultsOf(text)).toEqual([expect.stringContaining(fault)]));
});

test("a file reads the same however it was saved", () => {
  const { usr } = BUNDLED_TEXTS;
  const saved = [
    `\ufeff${usr.replaceAll("\n", "\r\n")}`,
    usr.replaceAll("\n", "\r"),
    `---\n${usr.replaceAll("\n  ", "\n\u00a0\u00a0")}`,
    JSON.stringify(readGameFile(usr).data),
  ];
  for (const text of saved) expect(readGameFile(text).data).toEqual(readGameFile(usr).data);
});

test("plain dice are a field to type in, and dice with a name are a formula", () => {
  const game = gameFrom(withSheet("damage: 2d6 + 1, smite: d6 + hp"));
  expect(game.newSheet(true, {})).toEqual({ hp: 9, damage: "2d6 + 1" });
});

test("the shipped JSON Schema is the present one", () => {
  expect(JSON.parse(readFileSync("games/game.schema.json", "utf8"))).toEqual(gameJsonSchema());
});

describe("no file can stall its reader", () => {
  const chain = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");

  test.each([
    ["# ".repeat(60_000), "at most 100,000 characters"],
    ["[".repeat(90_000), /nested too deeply|stack/i],
    [`a0: &a0 [1, 1]\n${chain(40, (i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}, *a${i}, *a${i}]`)}`, /copies/],
    [`a: &a ${"x".repeat(500)}\nb: [${"*a, ".repeat(500)}]`, "With its copies"],
    [
      withSheet(
        "",
        `actions:\n  a: &b { roll: {\n${chain(20, (i) => `    r${i}: "max(${"1,".repeat(19)}1)+${"1+".repeat(12)}1",`)} } }\n${chain(59, (i) => `  a${i}: *b`)}`,
      ),
      "parts in all",
    ],
    ["a: &a { <<: *a }", "nested too deeply"],
    [`${HEAD}sheet:\n  Body:\n    a0: 1\n${chain(30, (i) => `    a${i + 1}: a${i}`)}`, "each depend on the next"],
  ])("%#: $1", (text, cause) => expect(faultsOf(text)[0]).toMatch(cause));

  test("or its table", () => {
    const lets = chain(19, (i) => `      a${i + 1}: a${i} + a${i} + a${i} + a${i}`);
    const game = gameFrom(withSheet("", `actions:\n  hit:\n    let:\n      a0: hp\n${lets}\n    roll: { Sum: a19 }`));
    expect(tableFor(game).preview(tableFor(game).hero(), "hit").code).toBe("too-much");
  });
});

test("a mangled file is refused by line, or gives a game that plays", () => {
  const words = [
    "",
    "0",
    "-1",
    "d6",
    "hp",
    "true",
    "melee",
    "row.name",
    "target",
    "amount",
    "[",
    "{",
    ":",
    '"x"',
    "\n",
    "constructor",
    "999999999",
  ];
  const pieces = BUNDLED_TEXTS.usr.split(/\b/);
  const edits = fc.array(
    fc.tuple(fc.nat(pieces.length - 1), fc.oneof(fc.constantFrom(...words), fc.constantFrom(...pieces))),
    { minLength: 1, maxLength: 2 },
  );
  const outcomes = new Set();
  fc.assert(
    fc.property(edits, (changes) => {
      const text = changes.reduce((all, [at, word]) => all.with(at, word), pieces).join("");
      const read = readGameFile(text);
      outcomes.add(read.ok);
      if (!read.ok) {
        expect(read.faults.length).toBeGreaterThan(0);
        for (const { line, message } of read.faults)
          expect([line >= 1 && line <= text.split("\n").length, /\bundefined\b/.test(message)]).toEqual([true, false]);
        return;
      }
      const [table, [hero = tableFor(read.game).hero(), other = hero]] = [tableFor(read.game), read.game.readyMade];
      for (const action of table.actions(hero)) {
        const outcome = table.resolve(hero, action, { on: other }, { roll: (sides) => sides });
        for (const sheet of isRefusal(outcome) ? [] : Object.values(outcome.sheets))
          expect(read.game.parseSheet(sheet).ok).toBe(true);
        expect(table.odds(hero, action, { on: other })?.chance).not.toBeNaN();
      }
    }),
    { numRuns: 150 },
  );
  expect(outcomes.size).toBe(2);
});

describe("a sheet under a changed file", () => {
  const before = gameFrom(withSheet("luck: 1, might: 1, gear: { list: { name: { text: Rope }, count: 1 } }"));
  const after = gameFrom(withSheet("might: { number: 1, max: 3 }, wits: 2, gear: { list: { name: { text: Rope } } }"));
  const { sheet } = before.parseSheet({ hp: 4, luck: 7, might: 5, gear: [{ count: 9 }] });

  test("is valid, and gets all of its values back with their fields", () => {
    const adopted = after.adopt(sheet);
    expect(after.parseSheet(adopted)).toEqual({ ok: true, sheet: adopted });
    expect(adopted).toMatchObject({ hp: 4, might: 1, wits: 2 });
    expect(after.adopt(adopted)).toEqual(adopted);
    expect(before.adopt(after.acceptEdit(adopted, { ...adopted, wits: 3 }, {}).sheet)).toEqual({
      ...sheet,
      "~wits": [3],
    });
  });
});

test("a full track stays full when its limit changes, and a hurt one stays hurt", () => {
  const game = gameFrom(BUNDLED_TEXTS.d20);
  const sheet = game.newSheet(false, {});
  expect(game.follow(sheet, { max_hp: 59 })).toEqual({ max_hp: 59, hp: 59 });
  expect(game.follow({ ...sheet, hp: 4 }, { max_hp: 59 })).toEqual({ max_hp: 59 });
});

test("a file may be copied with its Markdown fence", () => {
  expect(gameFrom(`\`\`\`yaml\n${withSheet("guard: 3")}\`\`\`\n`).name).toBe("Mine");
});

describe("the manual's worked examples", () => {
  const games = Object.fromEntries(workedExamples().map((game) => [game.id, game]));
  const cast = (id) => [tableFor(games[id]), ...games[id].readyMade];

  test("a stat to roll under is its roller's secret, and is shown to its roller", () => {
    const [table, ada, orc] = cast("under");
    const secretOf = (who, on) => table.roll(who, "shoot", [99], { on }).parts.at(-2).secretOf;
    expect([secretOf(ada, orc), secretOf(orc, ada)]).toEqual([ada.id, orc.id]);
    expect(table.preview(ada, "shoot", { on: orc }).notes).toEqual(["Against Skill 65"]);
  });

  test("a flare has uses and burns on, harm brings stress, and a miss offers a riposte", () => {
    const [table, ada, on] = cast("embers");
    const { actor, target, said } = table.roll(ada, "flare", [3], { on });
    expect(said).toEqual(["Caught", "3 damage", "Stress +1", "Burning for 2 rounds", "Flares −1"]);
    expect(table.pass("turn-start", { ...target, conditions: [{ name: "Burning" }] }, [2]).actor.sheet.hp).toBe(7);
    expect([actor, table.pass("rest", actor).actor].map(({ sheet }) => sheet.flares)).toEqual([1, 2]);
    expect(table.roll(ada, "strike", [1], { on }).effects).toMatchObject([
      { kind: "reaction", character: on.id, target: ada.id, label: "Riposte" },
    ]);
  });

  test.each([
    ["defence", 0, 0.6],
    ["opposed", 0, 27 / 48],
    ["under", 0, 0.65],
    ["under", 1, 0.45],
    ["pool", 0, 19 / 27],
    ["three", 0, 26 / 36],
  ])("%s, with cover %i, has the odds that it says", (id, cover, chance) => {
    const [table, ada, on] = cast(id);
    expect(table.odds(ada, table.actions(ada)[0], { on, at: { cover } }).chance).toBeCloseTo(chance, 12);
  });

  test("armor comes off the damage, and the overflow off a stat", () => {
    const [table, ada, on] = cast("no-roll");
    expect(table.roll(ada, "strike", [9], { on }).target.sheet).toMatchObject({ hp: 0, strength: 8 });
  });

  test("a weak hit hurts both", () => {
    const [table, ada, on] = cast("three");
    const { actor, target } = table.roll(ada, "clash", [3, 3], { on });
    expect([actor.sheet.hp, target.sheet.hp]).toEqual([5, 5]);
  });

  test("a spell is paid for once, and thrown once for all", () => {
    const [table, ada, orc] = cast("blood");
    const { sheets } = table.roll(ada, "blast", [1, 2, 6], {
      on: [orc, { ...orc, id: "other" }],
      choices: { power: 3 },
    });
    expect(sheets).toEqual({ ada: { hp: 17 }, orc: { hp: 11 }, other: { hp: 11 } });
  });
});
