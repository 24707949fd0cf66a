import { describe, expect, test } from "vitest";
import { isRefusal } from "../../refusal";
import { BUNDLED_TEXTS, gameFrom } from "../../rules/games.testkit";
import { GAMES } from "../../rules/registry";
import { decide } from "../../table/decide";
import { sampleSkirmish } from "../../table/sample";
import { Table } from "../../table/table";
import { aimAction } from "../../table/verdicts/aiming";
import { tokenDistance } from "../../tokens/distance";
import { isEnemy } from "../../tokens/sides";
import { advance } from "../advance";
import { chooseTurn } from "../choose-turn";
import { Position } from "../position";
import { newTurnCache } from "../surroundings";
import { armed, BOW, drawn, SWORD, setupOf } from "../tactics.testkit";
import { playFight, SIMULATED_GM } from "./fight";
import { setupOfPlan } from "./from-plan";
import { bareContext, Simulator, seededDice } from "./simulator";
import { marginOf, Trial } from "./trial";

function tried(scenario, runs, seed = 1) {
  const trial = Trial.of(setupOf(scenario), seed);
  while (trial.runs < runs) trial.playOne();
  return trial.summary;
}

describe("duels", () => {
  /** The chance of each amount of harm from one blow of the d20 game, with its natural 1 and 20. */
  function blow({ toHit, sides, plus }, ac) {
    const harms = new Map();
    const add = (harm, chance) => harms.set(harm, (harms.get(harm) ?? 0) + chance);
    const faces = Array.from({ length: sides }, (_, i) => i + 1);
    for (let d20 = 1; d20 < 20; d20++) {
      for (const face of faces) add(d20 > 1 && d20 + toHit >= ac ? face + plus : 0, 1 / 20 / sides);
    }
    for (const a of faces) for (const b of faces) add(a + b + plus, 1 / 20 / sides ** 2);
    return harms;
  }

  /** The chance that so much health is left standing after 0, 1, 2… blows. */
  function survival(health, harms) {
    let left = new Map([[health, 1]]);
    return Array.from({ length: 300 }, () => {
      const [standing, next] = [[...left.values()].reduce((a, b) => a + b, 0), new Map()];
      for (const [hp, p] of left) {
        for (const [harm, q] of harms) if (hp > harm) next.set(hp - harm, (next.get(hp - harm) ?? 0) + p * q);
      }
      left = next;
      return standing;
    });
  }

  /** The first wins with its nth blow if it has stood the n - 1 before. */
  function firstWins(first, second) {
    return second.slice(1).reduce((sum, standing, n) => sum + (second[n] - standing) * first[n], 0);
  }

  const exact = (a, b) => firstWins(survival(a.hp, blow(b, a.ac)), survival(b.hp, blow(a, b.ac)));
  const duellist = ({ hp, ac, toHit, sides, plus }, initiative) => ({
    stats: {
      name: "Duellist",
      ac,
      hp,
      speed: 0,
      initiative,
      attacks: [{ name: "Blow", toHit, damage: `1d${sides}+${plus}` }],
    },
  });
  const FIRST = { hp: 20, ac: 14, toHit: 4, sides: 8, plus: 2 };
  const SECOND = { hp: 26, ac: 12, toHit: 3, sides: 10, plus: 1 };

  /** Within 3 standard errors. The dice are seeded. */
  function expectShare(count, runs, chance) {
    expect(Math.abs(count / runs - chance)).toBeLessThan(3 * Math.sqrt((chance * (1 - chance)) / runs));
  }

  test("the working gives 54.8%", () => {
    expect(exact(FIRST, SECOND)).toBeCloseTo(0.548, 3);
  });

  test.each([
    [FIRST, SECOND, 2_000],
    [{ hp: 6, ac: 10, toHit: 2, sides: 12, plus: 1 }, { hp: 9, ac: 16, toHit: 7, sides: 4, plus: 1 }, 1_000],
    [{ hp: 1, ac: 30, toHit: 0, sides: 4, plus: 1 }, { hp: 1, ac: 30, toHit: 0, sides: 4, plus: 1 }, 300],
  ])("d20: %o against %o", (a, b, runs) => {
    const { wins, undecided } = tried(drawn("Aa", { A: duellist(a, 20), a: duellist(b, -20) }), runs);
    expect(undecided).toBe(0);
    expectShare(wins.party, runs, exact(a, b));
  });
});

test.each([...GAMES, ...Object.values(BUNDLED_TEXTS).map(gameFrom)])(
  "$name: a seed gives the same fight as the table's commands do",
  (game) => {
    const setup = setupOfPlan({ ...sampleSkirmish(game), game: game.id }, (id) => BUNDLED_TEXTS[id]);
    const simulator = new Simulator(setup);
    const ending = (table) => [
      ...table.all("characters").values(),
      ...[...table.all("tokens").values()].map(({ at }) => at),
    ];
    for (const fight of [0, 1]) {
      const table = new Table([...setup.writes, { collection: "seats", id: SIMULATED_GM.id, after: SIMULATED_GM }]);
      const context = bareContext(seededDice(7, fight));
      const run = (command) => expect(decide(table, SIMULATED_GM.id, command, context)).toMatchObject({ ok: true });
      let cache: unknown;
      let version = -1;
      const cacheFor = (known) => {
        if (known.ground.version !== version) [cache, version] = [newTurnCache(known), known.ground.version];
        return cache;
      };
      const played = playFight({ table, scene: setup.scene, run: (command) => void run(command), cacheFor });
      expect(simulator.play(seededDice(7, fight))).toEqual(played);
      expect(ending(simulator.table)).toEqual(ending(table));
      // In Free play people apply the harm.
      expect(played.winner === undefined).toBe(game.id === "free");
    }
  },
);

describe("against one that walks to the nearest foe and strikes", () => {
  /** It strikes as soon as any of its attacks reaches, and finds its way as well as anyone. */
  function naive(known, token, soFar, cache) {
    const away = (other) => tokenDistance(known.ground, token, other);
    const [foe] = known.tokens
      .filter((other) => !other.down && isEnemy(token, other))
      .sort((a, b) => away(a) - away(b));
    const aimed = foe && aimAction(known, token, { target: foe.id });
    const only = (command) => ({ commands: [command], before: soFar, soFar, reason: () => "" });
    if (aimed && !isRefusal(aimed) && !aimed.objection) {
      return only({ type: "act", token: token.id, action: aimed.spec.id, choices: {}, target: foe.id });
    }
    const path = (!foe || away(foe) > 1) && advance(new Position(known, token, cache), 1)?.move.path;
    if (!path?.length || token.budget.steps > 0) return only({ type: "next-turn", scene: token.scene });
    return only({ type: "move", token: token.id, from: token.at, path });
  }

  const MAPS = {
    "a fenced field": `
      ....|.........|...
      A...|.........|..a
      .B..............b.
      C.......##.......c
      .D......##......d.
      ....|.........|...
      ....|.........|...`,
    ruins: `
      ......,,,,......
      .A.#........#.a.
      ...#..|...|.#...
      B.....|...|....b
      ...#..|...|.#...
      .C.#........#.c.
      ......,,,,......`,
  };
  const kit = (mark) =>
    armed("abAB".includes(mark) ? [BOW, { ...SWORD, damage: "1d4" }] : [SWORD, { ...BOW, damage: "1d6" }]);

  test("mirrored sides win at least 65% on maps with cover and bows", () => {
    const cast = Object.fromEntries([..."abcdABCD"].map((mark) => [mark, kit(mark)]));
    const shares = Object.values(MAPS).map((map) => {
      const simulator = new Simulator(setupOf(drawn(map, cast)));
      const sides = Array.from({ length: 60 }, (_, fight) => (fight % 2 ? "party" : "monsters"));
      const won = sides.filter((side, fight) => {
        const choose = (known, token, ...rest) => (token.side === side ? chooseTurn : naive)(known, token, ...rest);
        return simulator.play(seededDice(1, fight), choose).winner === side;
      });
      return won.length / sides.length;
    });
    expect(Math.min(...shares)).toBeGreaterThan(0.5);
    expect((shares[0] + shares[1]) / 2).toBeGreaterThanOrEqual(0.65);
  });
});

describe("a trial", () => {
  test("finds a foe behind a door, and leaves one behind a wall undecided", () => {
    expect(tried(drawn("A..+..a"), 10).undecided).toBe(0);
    expect(tried(drawn("A..#..a"), 3)).toMatchObject({ runs: 3, wins: { party: 0, monsters: 0 }, undecided: 3 });
  });

  test("goes on while two of three sides stand, and leaves neutrals out", () => {
    const cast = { b: { ...armed([SWORD]), side: "wolves" }, n: { ...armed([SWORD]), side: "neutral" } };
    const { wins, undecided } = tried(drawn(".......\nA.a.b.n\n.......", cast), 30);
    expect([Object.keys(wins), undecided]).toEqual([["party", "monsters", "wolves"], 0]);
  });

  test("counts who goes down, who dies, and where", () => {
    const ogre = armed([{ ...SWORD, bonus: 30, damage: "1d4+90" }], { max_hp: 900 });
    const { heroes, falls, outcomes } = tried(drawn("Aa", { a: ogre }), 5);
    expect(heroes).toMatchObject([{ name: "A", down: 5, dead: 5 }]);
    expect([falls, outcomes]).toEqual([[{ at: [0, 0], count: 5 }], [{ winner: "monsters", down: 1, count: 5 }]]);
  });

  test("says what it left out", () => {
    const sheet = {
      attacks_per_action: 2,
      notes: "Large beast",
      traits: ["Pack tactics", "Web (Recharge 6)", "Spit (1/Day)", "Multiattack", "Languages"].map((name) => ({
        name,
        text: "So.",
      })),
      powers: [
        { name: "Web", condition: "restrained" },
        { name: "Shriek", condition: "deafened" },
        { name: "Spit", damage: "2d6" },
      ],
    };
    expect(tried(drawn("Aa", { a: armed([SWORD], sheet) }), 1).leftOut).toEqual([
      { who: "a", what: "Shriek", why: "neither harms nor heals" },
      { who: "a", what: "Pack tactics", why: "is only text" },
      { who: "a", what: "Web (Recharge 6)", why: "is played by its numbers, not its text" },
      { who: "a", what: "Spit (1/Day)", why: "is played by its numbers, not its text" },
      { who: "a", what: "Multiattack", why: "is played by its numbers, not its text" },
    ]);
  });

  test("is the same for a seed, and not for another", () => {
    const [first, again, other] = [1, 1, 2].map((seed) => tried(drawn("AB..ab"), 10, seed));
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  test("needs two sides", () => {
    expect(Trial.of(setupOf(drawn("AB")), 1)).toMatchObject({ ok: false, code: "no-fight" });
  });

  test("has a margin even after a clean sweep", () => {
    expect(marginOf(500, 1000)).toBeCloseTo(0.0309, 4);
    expect(marginOf(1000, 1000)).toBeCloseTo(0.0038, 4);
  });
});
