import icons from "@iconify-json/game-icons/icons.json";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sum } from "../numbers";
import { isRefusal } from "../refusal";
import { conditionIcon, conditionsOf } from "./conditions";
import { allowed, BUNDLED_TEXTS, gameFrom, tableFor, workedExamples } from "./games.testkit";
import { answeredChoices, playerChoices } from "./player-choices";
import { GAME_TITLES, GAMES, gameById } from "./registry";

const MOMENTS = ["encounter-start", "encounter-end", "turn-start", "move", "turn-end", "round-end", "rest", "day"];

const SHIPPED = [...GAMES, ...Object.values(BUNDLED_TEXTS).map(gameFrom)];
/** Games in which an attack can't miss, or isn't judged. */
const UNJUDGED = ["free", "no-roll", "blood"];

const testIf = (applies) => (applies ? test : () => {});

function anyValue(field) {
  if (field.dice) return fc.constantFrom("", "3", "d4", "2d6+1");
  if (field.kind === "number")
    return fc.oneof(
      fc.constant(field.initial),
      fc.integer({ min: field.min, max: Math.min(field.max, field.min + 30) }),
      fc.constant(field.max),
    );
  if (field.kind === "flag") return fc.boolean();
  if (field.kind === "text") return fc.string({ maxLength: 12 });
  if (field.kind === "choice") return fc.constantFrom(...field.choices.map((choice) => choice.value));
  return fc.array(anyValues(field.row), { minLength: field.least, maxLength: 3 });
}

function anyValues(fields) {
  return fc.record(Object.fromEntries(fields.map((field) => [field.key, anyValue(field)])), { requiredKeys: [] });
}

const anyFoes = fc.tuple(fc.nat(4), fc.nat(4)).map(([organized, others]) => ({ count: organized + others, organized }));
const anySituation = fc.record({
  feet: fc.nat(160),
  cover: fc.nat(3),
  height: fc.integer({ min: -1, max: 1 }),
  ally: fc.boolean(),
  targetFoes: anyFoes,
  targetHasHadTurn: fc.boolean(),
});

/** Walks every way in which the dice can fall, up to the roll's verdict; dice after that show 1. */
function shareOfFaces(play) {
  const sidesAsked = [];
  const { reports } = play({ roll: (sides) => sidesAsked.push(sides) && 1 });
  const isVerdict = (part) => part.kind === "result" && part.tone !== "plain";
  const diceBefore = (parts) => [
    ...new Set(parts.slice(0, parts.findIndex(isVerdict)).filter((part) => part.kind === "die")),
  ];
  // An area's damage is thrown first, on a line of its own.
  const judging = diceBefore(reports.find(({ parts }) => parts.some(isVerdict)).parts);
  const deciding = diceBefore(reports.flatMap(({ parts }) => parts)).map((die, i) =>
    judging.includes(die) ? sidesAsked[i] : 1,
  );
  const falls = deciding.reduce(
    (all, sides) => all.flatMap((faces) => Array.from({ length: sides }, (_, face) => [...faces, face + 1])),
    [[]],
  );
  return falls.filter((faces) => play({ roll: () => faces.shift() ?? 1 }).won).length / falls.length;
}

/** Plays out every sequence of faces that `measure` asks for. */
function meanOverFalls(measure, faces = []) {
  const asked = [];
  const value = measure({ roll: (sides) => faces[asked.push(sides) - 1] ?? 1 });
  const sides = asked[faces.length];
  if (sides === undefined) return value;
  return sum(Array.from({ length: sides }, (_, face) => meanOverFalls(measure, [...faces, face + 1]))) / sides;
}

test("a game is found by its id, and nothing else is", () => {
  expect(GAMES.map((game) => gameById(game.id))).toEqual(GAMES);
  expect(gameById("__proto__")).toBeUndefined();
});

test("the titles that a browser lists are those of the games", () => {
  const titleOf = ({ id, name, blurb }) => ({ id, name, blurb });
  expect(GAME_TITLES.map(titleOf)).toEqual(SHIPPED.map(titleOf));
});

describe.each([...SHIPPED, ...workedExamples()])("$name", (game) => {
  const [inCode, shipped, judged] = [GAMES.includes(game), SHIPPED.includes(game), !UNJUDGED.includes(game.id)];
  const heroes = game.readyMade.filter((made) => made.hero);
  const monsters = game.readyMade.filter((made) => !made.hero);
  const [hero, monster] = [heroes[0], monsters[1] ?? monsters[0]];
  const table = tableFor(game);
  const [firstAttack] = table.actions(hero);
  /** The number to beat is then the roller's own, and higher is better. */
  const rollsUnder = game.id === "under";
  /** What the GM adds to make a hit sure. */
  const sure = rollsUnder ? -200 : 50;
  const formFields = (actor, options = {}) => game.form(actor, options).flatMap((section) => section.fields);

  /** Any action of any ready-made, with any choices, at a table with any options. */
  const anyAttempt = fc
    .tuple(anyValues(game.optionFields), fc.constantFrom(...game.readyMade), fc.constantFrom(...game.readyMade))
    .chain(([options, actor, target]) =>
      fc.constantFrom(...game.actions(actor, options)).chain((spec) =>
        fc.record({
          table: fc.constant(tableFor(game, options)),
          actor: fc.constant({ ...actor, id: "actor" }),
          action: fc.constant(spec.id),
          how: fc.record({
            choices: fc.oneof(fc.constant({}), anyValues(spec.fields)),
            overrides: fc.record({ gm: fc.integer({ min: -9, max: 9 }) }, { requiredKeys: [] }),
            foes: anyFoes,
            inEncounter: fc.boolean(),
            ...((table.preview(actor, spec.id).band !== undefined || spec.kind === "attack") && {
              on: fc.constant({ ...target, id: "__proto__" }),
              at: anySituation,
            }),
          }),
        }),
      ),
    );
  const anyDice = fc
    .infiniteStream(fc.nat(119))
    .map((stream) => ({ roll: (sides) => (stream.next().value % sides) + 1 }));

  testIf(shipped)("has four heroes and ten monsters, or a dozen in d20", () => {
    expect([heroes.length, monsters.length]).toEqual([4, game.id === "d20" ? 12 : 10]);
  });

  test("each ready-made is legal, and has its own id, a real icon and an attack", () => {
    expect(new Set(game.readyMade.map((made) => made.id)).size).toBe(game.readyMade.length);
    for (const { name, icon } of conditionsOf(game)) expect(icon in icons.icons, name).toBe(true);
    for (const name of ["Dying", "Surprised", "Outwitted", "Whirlwind", "Level to add", ..."abcdefgh"])
      expect(conditionIcon(game, name) in icons.icons, name).toBe(true);
    for (const made of game.readyMade) {
      expect(Object.keys(icons.icons), made.name).toContain(made.icon);
      expect(game.review(made, {}).problems, made.name).toEqual([]);
      expect(game.actions(made, {})[0].kind).toBe("attack");
      for (const spec of game.actions(made, {}).filter(({ kind }) => kind === "attack"))
        expect(allowed(table.preview(made, spec.id)).band).toBeDefined();
    }
  });

  test("the ready-made heroes have spent all of their points", () => {
    expect(
      heroes.flatMap((made) =>
        game
          .review(made, {})
          .budgets.filter(({ left }) => left !== 0)
          .map(() => made.name),
      ),
    ).toEqual([]);
  });

  test("a new sheet is legal and standing, whatever the table's options", () => {
    fc.assert(
      fc.property(anyValues(game.optionFields), fc.boolean(), (options, isHero) => {
        const actor = { id: "new", hero: isHero, sheet: game.newSheet(isHero, options) };
        expect(game.parseSheet(actor.sheet)).toEqual({ ok: true, sheet: actor.sheet });
        expect(game.review(actor, options).problems).toEqual([]);
        expect(game.status(actor, options).down).toBe(false);
      }),
    );
  });

  testIf(judged)("the chance shown equals the share of all die faces that hit", () => {
    fc.assert(
      fc.property(anyAttempt, ({ table, actor, action, how }) => {
        const odds = table.odds(actor, action, how);
        fc.pre(odds !== undefined);
        expect(odds.chance).toBeCloseTo(
          shareOfFaces((dice) => table.read(allowed(table.resolve(actor, action, how, dice)), actor)),
          12,
        );
      }),
      { numRuns: 60 },
    );
  });

  test("resolve refuses just what preview does, adds up as previewed, and leaves valid sheets", () => {
    fc.assert(
      fc.property(anyAttempt, anyDice, ({ table, actor, action, how }, dice) => {
        const preview = table.preview(actor, action, how);
        const outcome = table.resolve(actor, action, how, dice);
        if (isRefusal(preview)) return void expect(outcome).toEqual(preview);
        expect(allowed(outcome).reports.length).toBeGreaterThan(0);
        for (const sheet of Object.values(outcome.sheets)) expect(game.parseSheet(sheet)).toEqual({ ok: true, sheet });

        const { parts } = preview.area ? outcome.reports.at(-1) : outcome.reports[0];
        const logged = parts
          .slice(
            0,
            parts.findIndex((part) => part.kind === "total"),
          )
          .filter((part) => part.kind === "modifier");
        if (preview.modifiers.length > 0 && preview.dice !== "")
          expect(logged.map((part) => part.value)).toEqual(preview.modifiers.map((each) => each.value).filter(Boolean));
        expect(new Set(preview.modifiers.map((each) => each.id)).size).toBe(preview.modifiers.length);
      }),
      { numRuns: 300 },
    );
  });

  test("every modifier, total and defence is marked as somebody's secret", () => {
    fc.assert(
      fc.property(anyAttempt, anyDice, ({ table, actor, action, how }, dice) => {
        const outcome = table.resolve(actor, action, how, dice);
        fc.pre(!isRefusal(outcome));
        const numbers = table
          .read(outcome, actor)
          .parts.filter(
            (part) => ["modifier", "total", "against"].includes(part.kind) && !["DC", "Target"].includes(part.label),
          );
        for (const part of numbers) expect(["actor", "__proto__"]).toContain(part.secretOf);
        for (const part of numbers.filter(({ kind }) => kind === "against"))
          expect(part.secretOf).toBe(how.on && !rollsUnder ? "__proto__" : "actor");
      }),
    );
  });

  testIf(judged)("a miss reads the same in public, whichever monster it missed", () => {
    const publicly = (on) =>
      table
        .read(table.resolve(hero, firstAttack, { on, overrides: { gm: -sure } }, { roll: () => 1 }), hero)
        .parts.filter((part) => part.secretOf !== on.id)
        // Dice are thrown in the open, and in USR a stat is a die.
        .map((part) => (game.id === "usr" ? { ...part, sides: 0 } : part));
    for (const other of monsters) expect(publicly(other)).toEqual(publicly(monster));
  });

  test("unhurt monsters all show the same public tracks", () => {
    for (const other of monsters) expect(table.status(other).publicTracks).toEqual(table.status(monster).publicTracks);
  });

  testIf(judged)("the GM can change any modifier on either side, add one, or leave one on the sheet", () => {
    const how = { on: monster, at: { cover: 1 } };
    const bonus = table.bonus(hero, firstAttack, how);
    for (const { id, value } of table.preview(hero, firstAttack, how).modifiers) {
      expect(table.bonus(hero, firstAttack, { ...how, overrides: { [id]: value + 3 } })).toBe(bonus + 3);
    }
    for (const { id } of table.odds(hero, firstAttack, how).defence) {
      expect(table.odds(hero, firstAttack, { ...how, overrides: { [id]: 99 } }).chance).toBe(
        ["d20", "defence"].includes(game.id) ? 0.05 : rollsUnder ? 0.79 : 0,
      );
    }
    expect(table.bonus(hero, firstAttack, { ...how, overrides: { gm: -2 } })).toBe(bonus - 2);
  });

  testIf(shipped && judged)("cover counts against the roll", () => {
    expect(table.bonus(hero, firstAttack, { at: { cover: 2 } })).toBe(
      table.bonus(hero, firstAttack, { at: {} }) - (game.id === "d20" ? 5 : 2),
    );
  });

  testIf(game.id !== "free")("sure hits put a monster down, and then it can't act", () => {
    let target = monster;
    for (let blow = 0; blow < 10; blow++) {
      target = table
        .read(
          table.resolve(hero, firstAttack, { on: target, overrides: { gm: sure } }, { roll: (sides) => sides }),
          hero,
        )
        .after(target);
    }
    expect(table.status(target).down).toBe(true);
    expect(table.preview(target, table.actions(target)[0]).code).toBe("down");
  });

  test("any sheet that its form can make has a status, a review and actions, and survives every moment", () => {
    const anyActor = fc
      .constantFrom(...game.readyMade)
      .chain((made) =>
        anyValues(formFields(made)).map((edit) => ({ ...made, sheet: table.sheet({ ...made.sheet, ...edit }) })),
      );
    fc.assert(
      fc.property(anyActor, fc.constantFrom(...MOMENTS), anyDice, (actor, moment, dice) => {
        expect(
          JSON.stringify([game.form(actor, {}).map((section) => section.figures), game.review(actor, {})]),
        ).not.toMatch(/NaN|undefined/);
        expect(table.status(actor).tracks.length > 0 || actor.sheet.limit1 === 0).toBe(true);
        for (const action of table.actions(actor)) table.preview(actor, action);
        for (const sheet of Object.values(game.pass(moment, actor, {}, dice).sheets))
          expect(game.parseSheet(sheet)).toEqual({ ok: true, sheet });
      }),
      { numRuns: 50 },
    );
  });

  test("a moment that changes nothing writes nothing", () => {
    for (const moment of MOMENTS) expect(table.pass(moment, monster)).toMatchObject({ sheets: {}, reports: [] });
    expect(MOMENTS.flatMap((moment) => Object.keys(table.pass(moment, monster).sheets))).toEqual([]);
  });

  test("a player's edit never changes what is the GM's", () => {
    const kept = formFields(hero).filter((field) => field.gmOnly);
    const mine = shipped ? { notes: "Mine" } : {};
    fc.assert(
      fc.property(
        anyValues(kept),
        (edit) =>
          void expect(game.acceptEdit(hero.sheet, { ...hero.sheet, ...edit, ...mine }, {})).toEqual({
            ok: true,
            sheet: { ...hero.sheet, ...mine },
          }),
      ),
    );
  });

  testIf(inCode)("an overspent build is refused with its reason, unless the GM made it so", () => {
    const score = formFields(hero).find((field) => field.kind === "number" && !field.gmOnly);
    const greedy = { ...hero.sheet, [score.key]: score.max };
    expect(game.acceptEdit(hero.sheet, greedy, {})).toMatchObject({
      code: "illegal-build",
      message: expect.stringContaining("too many"),
    });
    expect(game.acceptEdit(greedy, { ...greedy, notes: "Blessed" }, {}).ok).toBe(true);
  });

  test("a bad sheet, action or choice is refused by name", () => {
    const { key, label } = formFields(hero).find((field) => field.kind === "number");
    expect(game.parseSheet({ [key]: 1.5 }).message).toContain(`${label} must be a whole number`);
    if (inCode) expect(game.parseSheet({ small: 1.5 }).message).toBe("Small must be on or off.");
    expect(game.parseSheet({ luck: 3 }).message).toContain('"luck"');
    expect(game.parseSheet({ weapons: [null] }).ok).toBe(false);
    expect(game.parseSheet([]).ok).toBe(false);
    expect(table.preview(hero, "constructor").code).toBe("no-such-action");
    const [check] = game.checks({});
    expect(table.preview(hero, check.id, { choices: { [check.fields[0].key]: "nonsense" } }).message).toContain(
      check.fields[0].label,
    );
    if (game.id !== "blood") expect(table.resolve(hero, firstAttack, {}, undefined).code).toBe("no-target");
  });

  test("typed harm fills the first track, and typed healing empties it", () => {
    const apply = (id, actor) => {
      const [amount] = game.checks({}).find((check) => check.id === id).fields;
      return table.roll(actor, id, [], { choices: { [amount.key]: 2 } }).actor;
    };
    const hurt = apply("harm", hero);
    // One point of it is stopped by armor.
    expect(table.status(hurt).tracks[0].taken).toBe(game.id === "no-roll" ? 1 : 2);
    expect(table.status(apply("heal", hurt)).tracks[0].taken).toBe(0);
  });

  testIf(game.id !== "free")("the harm expected is the mean over all ways that the dice can fall", () => {
    const how = { on: monsters.at(-1), at: { cover: 1 } };
    const lost = (who) =>
      sum(
        table
          .status(who)
          .tracks.slice(0, game.id === "no-roll" ? 2 : 1)
          .map(({ taken }) => taken),
      );
    for (const each of heroes) {
      const [attack] = table.actions(each);
      const mean = meanOverFalls((dice) =>
        lost(table.read(allowed(table.resolve(each, attack, how, dice)), each).after(how.on)),
      );
      expect(table.expected(each, attack, how).harm, each.name).toBeCloseTo(mean, 10);
    }
  });

  test("anyone can be asked for any check", () => {
    for (const made of game.readyMade)
      expect(table.actions(made)).toEqual(expect.arrayContaining(game.checks({}).map((spec) => spec.id)));
  });
});

describe("what a player may choose", () => {
  const spec = {
    label: "Fall",
    fields: [{ key: "dc" }, { key: "bonus", gmOnly: true }, { key: "dice", rollerChooses: true }],
  };

  test("the GM's fields are dropped, and the GM's actions refused", () => {
    expect(playerChoices(spec, { dc: 5, bonus: 2, other: 1 })).toEqual({ ok: true, choices: { dc: 5 } });
    expect(playerChoices({ ...spec, gmOnly: true }, {}).code).toBe("gm-only");
  });

  test("an answer to a call sets only what is left to the roller", () => {
    expect(answeredChoices(spec, { bonus: -2 }, { dc: 1, bonus: 2, dice: 2 })).toEqual({ bonus: -2, dice: 2 });
  });
});
