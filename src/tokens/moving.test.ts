import { describe, expect, test } from "vitest";
import { judgeBudget, rateOf, UNMOVED } from "./budget";
import { tokenCentre } from "./footprint";
import { splitLegs, walkPath } from "./path";
import { answerQuestion } from "./referee";
import { cheapestRoute, Router } from "./route";
import { rulerReach } from "./ruler-reach";
import { foe, GRIDS, groundWith, piece, wall } from "./scene.testkit";

const move = (ground, pieces, to, elevation) =>
  answerQuestion(ground, pieces, { ask: "move", token: pieces[0].id, to, elevation });
const level = (spaces) => ({ cost: spaces, steps: spaces });

describe("rate", () => {
  test.each([
    ["is 6", {}, 5, 6],
    ["is 1 less if small", { small: true }, 5, 5],
    ["is 1 less in heavy armor", { heavyArmor: true }, 5, 5],
    ["adds the token's bonus", { small: true, heavyArmor: true, rateBonus: 1 }, 5, 5],
    ["is never under 0", { rateBonus: -9 }, 5, 0],
    ["is the same in 2-yard spaces", {}, 6, 6],
    ["is halved on a 10-foot map", {}, 10, 3],
    ["is halved last, and rounded down", { small: true }, 10, 2],
  ])("%s", (_, traits, feet, rate) => {
    expect(rateOf({ feet }, piece("a", [0, 0], traits))).toBe(rate);
  });
});

describe("a step", () => {
  const walker = piece("a", [0, 0]);

  test("goes to a neighbouring space of the grid", () => {
    expect(
      walkPath(groundWith(), walker, [
        [1, 1],
        [3, 1],
      ]),
    ).toMatchObject({ barred: "not-a-step", cost: 1 });
    for (const at of [
      [-1, 0],
      [0.5, 1],
    ])
      expect(walkPath(groundWith(), walker, [at]).barred).toBe("off-map");
    expect(walkPath(groundWith(), walker, [[0, 0]]).barred).toBe("not-a-step");
  });

  test("can't cut a corner, even at a wall's tip", () => {
    const ground = groundWith({ walls: [wall([1, 1], [1, 5])] });
    expect(walkPath(ground, walker, [[1, 1]]).barred).toBe("wall");
    expect(cheapestRoute(ground, walker, [1, 1]).path).toEqual([
      [1, 0],
      [1, 1],
    ]);
  });

  test("never enters a space whose centre lies on a wall", () => {
    const ground = groundWith({ walls: [wall([2.4, 2.5], [2.6, 2.5])] });
    expect(move(ground, [walker], [2, 2])).toEqual({ cost: null, result: "no-path" });
  });

  test.each([
    ["wall", false, "wall"],
    ["door", false, "wall"],
    ["secret-door", false, "wall"],
    ["window", false, "wall"],
    ["barrier", false, "wall"],
    ["fence", false, undefined],
    ["curtain", false, undefined],
    ["door", true, undefined],
    ["secret-door", true, undefined],
    ["window", true, undefined],
    ["wall", true, "wall"],
  ])("through a %s (open: %s) is barred by: %s", (kind, open, barred) => {
    expect(walkPath(groundWith({ walls: [wall([1, 0], [1, 1], kind, { open })] }), walker, [[1, 0]]).barred).toBe(
      barred,
    );
  });

  test("is barred by a wall at any height", () => {
    const ground = groundWith({ walls: [wall([1, 0], [1, 12])] });
    expect(move(ground, [piece("a", [0, 0], { flying: true, elevation: 9 })], [1, 0]).result).toBe("no-path");
  });
});

describe("a large token", () => {
  const ogre = piece("ogre", [0, 0], { size: 2 });
  const gap = (width) => groundWith({ walls: [wall([3, width], [3, 12])] });

  test("stays on the grid", () => {
    expect(move(groundWith(), [ogre], [29, 0]).result).toBe("no-path");
  });

  test("doesn't squeeze", () => {
    expect(move(gap(1), [ogre], [4, 0]).result).toBe("no-path");
    expect(move(gap(2), [ogre], [4, 0])).toEqual({ cost: 4, result: "allowed" });
  });

  test("can't stand astride a wall, even one that touches only its diagonals", () => {
    const post = groundWith({ walls: [wall([2, 0.9], [2, 1.1])] });
    expect(walkPath(post, ogre, [[1, 0]]).barred).toBe("wall");
  });

  test("pays 2 if any of its spaces is difficult", () => {
    const ground = groundWith({ terrain: { rubble: [[2, 1]] } });
    expect(
      walkPath(ground, ogre, [
        [1, 0],
        [2, 0],
        [3, 0],
      ]).strides.map(({ cost }) => cost),
    ).toEqual([2, 4, 5]);
  });
});

describe("difficult terrain", () => {
  test.each([
    ["rubble", 1],
    ["growth", 1],
    ["other", 1],
    ["darkness", 2],
  ])("%s costs 2, and a flyer %i", (kind, flown) => {
    const ground = groundWith({ terrain: { [kind]: [[1, 0]] } });
    expect(walkPath(ground, piece("a", [0, 0]), [[1, 0]]).cost).toBe(2);
    expect(walkPath(ground, piece("a", [0, 0], { flying: true }), [[1, 0]]).cost).toBe(flown);
    expect(walkPath(ground, piece("a", [1, 0]), [[2, 0]]).cost).toBe(1);
  });

  test("kinds don't add up", () => {
    const ground = groundWith({ terrain: { rubble: [[2, 0]], darkness: [[2, 1]] } });
    expect(walkPath(ground, piece("a", [0, 0], { size: 2 }), [[1, 0]]).cost).toBe(2);
  });

  test("the offered route goes round rubble when that is cheaper", () => {
    const rubble = [
      [1, 1],
      [2, 1],
      [3, 1],
    ];
    const ground = groundWith({ terrain: { rubble } });
    expect(walkPath(ground, piece("a", [0, 1]), [...rubble, [4, 1]]).cost).toBe(7);
    const route = cheapestRoute(ground, piece("a", [0, 1]), [4, 1]);
    expect(route.cost).toBe(4);
    expect(route.path.map(([, row]) => Math.abs(row - 1))).toEqual([1, 1, 1, 0]);
  });
});

describe("other tokens", () => {
  const corridor = groundWith({ rows: 1 });

  test("are passed through", () => {
    expect(move(corridor, [piece("a", [0, 0]), foe("b", [1, 0])], [2, 0])).toEqual({ cost: 2, result: "allowed" });
  });

  test.each([{}, { side: "party" }, { down: true }, { hidden: true }])("hold their space: %o", (traits) => {
    expect(move(corridor, [piece("a", [0, 0]), foe("b", [1, 0], traits)], [1, 0]).result).toBe("occupied");
  });

  test("hold it only at their own height", () => {
    const pieces = [piece("a", [0, 0]), foe("b", [2, 0], { elevation: 1 })];
    expect(move(corridor, pieces, [2, 0]).result).toBe("allowed");
    expect(move(corridor, pieces, [2, 0], 1).result).toBe("occupied");
  });
});

describe("the turn's budget", () => {
  test("a change of height costs the larger of it and the level cost", () => {
    expect(move(groundWith(), [piece("a", [0, 0])], [4, 0], 3).cost).toBe(4);
    expect(move(groundWith(), [piece("a", [0, 0])], [4, 0], -7)).toEqual({ cost: 7, result: "too-far" });
  });

  test("one step is free whatever the terrain and the rate, and may change height by 1", () => {
    const ground = groundWith({ terrain: { rubble: [[1, 0]] } });
    const stuck = [piece("a", [0, 0], { rateBonus: -6 })];
    expect(move(ground, stuck, [1, 0], 1)).toEqual({ cost: 2, result: "free-step" });
    expect(move(ground, stuck, [1, 0], 2).result).toBe("too-far");
    expect(
      new Router(ground, stuck[0])
        .reach([0, 0], 0, UNMOVED)
        .map(({ at }) => String(at))
        .sort(),
    ).toEqual(["0,0", "0,1", "1,0", "1,1"]);
  });

  test("the free step counts after all if the token moves on", () => {
    const { used } = judgeBudget(6, UNMOVED, { cost: 2, steps: 1 });
    expect(judgeBudget(6, used, level(5))).toMatchObject({ result: "too-far", had: 4 });
    expect(judgeBudget(6, used, level(4))).toMatchObject({ result: "allowed", left: 0 });
    expect(judgeBudget(2, used, level(1)).result).toBe("too-far");
  });

  test("split moves share one rate", () => {
    const { used } = judgeBudget(6, UNMOVED, level(4));
    expect(judgeBudget(6, used, level(3))).toMatchObject({ result: "too-far", cost: 3, had: 2 });
    expect(judgeBudget(6, used, level(2))).toMatchObject({ result: "allowed", left: 0, used: { spent: 6, steps: 6 } });
  });
});

describe("a route", () => {
  test("keeps to the straight line in the open", () => {
    const path = (to) => cheapestRoute(groundWith(), piece("a", [0, 5]), to).path.map(([, row]) => row);
    expect(path([5, 5])).toEqual([5, 5, 5, 5, 5]);
    expect(path([6, 7])).toEqual([5, 6, 6, 6, 7, 7]);
  });

  test.each(GRIDS)("stands only where it is allowed to, on %s", (kind) => {
    const ground = groundWith({ kind });
    const through = ([column, row]) => column !== 3 || row === 9;
    const router = new Router(ground, piece("a", [0, 0]), through);
    expect(router.route([0, 0], [3, 0])).toBeUndefined();
    expect(router.route([0, 0], [6, 0]).path.filter(([column]) => column === 3)).toEqual([[3, 9]]);
  });
});

describe("by ruler", () => {
  const ground = groundWith({
    kind: "none",
    walls: [wall([10, 0], [10, 3])],
    terrain: {
      rubble: [
        [2, 8],
        [3, 8],
      ],
    },
  });

  test("a move is straight legs, with no routing", () => {
    expect(move(ground, [piece("a", [0, 0])], [3, 4])).toEqual({ cost: 5, result: "allowed" });
    expect(move(ground, [piece("a", [8, 0])], [11, 0]).result).toBe("no-path");
    expect(
      walkPath(ground, piece("a", [8, 0]), [
        [8, 4],
        [11, 4],
        [11, 0],
      ]),
    ).toMatchObject({ cost: 11, steps: 11 });
  });

  test("length inside difficult terrain counts twice", () => {
    expect(move(ground, [piece("a", [0, 8])], [2.75, 8]).cost).toBe(4);
    expect(move(ground, [piece("a", [0, 8], { flying: true })], [2.75, 8]).cost).toBe(2.75);
  });

  test("circles may touch at the end, but not overlap", () => {
    const pieces = [piece("a", [0, 0.5]), foe("b", [4, 0], { size: 2 })];
    expect(move(ground, pieces, [3, 0.5]).result).toBe("allowed");
    expect(move(ground, pieces, [3.01, 0.5]).result).toBe("occupied");
  });

  test("up to one space is the free step", () => {
    expect(move(ground, [piece("a", [1, 8], { rateBonus: -6 })], [2, 8]).result).toBe("free-step");
  });

  test("reach stops at the rate, at a wall, sooner over rubble, and at the map's edge", () => {
    const furthest = (at, heading) =>
      rulerReach(ground, piece("a", at), 6, UNMOVED)[heading].map((value) => Math.round(value * 10) / 10);
    const [east, west] = [0, 60];
    expect([furthest([7, 1], west), furthest([7, 1], east)]).toEqual([
      [1.5, 1.5],
      [10, 1.5],
    ]);
    expect([furthest([1, 8], east), furthest([1, 8], west)]).toEqual([
      [5.5, 8.5],
      [0.5, 8.5],
    ]);
  });

  test("splitting the legs keeps the cost", () => {
    const legs = [
      [4.5, 8.2],
      [5, 5],
    ];
    const whole = walkPath(ground, piece("a", [0, 8]), legs);
    const split = walkPath(ground, piece("a", [0, 8]), splitLegs([0, 8], legs));
    expect(split.strides).toHaveLength(9);
    expect(split.cost).toBeCloseTo(whole.cost, 9);
  });
});

test("the referee names a token that it doesn't know", () => {
  expect(answerQuestion(groundWith(), [], { ask: "rate", token: "x" })).toMatchObject({ code: "no-token" });
});

describe.each(GRIDS)("on a %s grid, a large token that a blocking prop was put on", (kind) => {
  test.each([
    ["wholly", 2, [7, 7]],
    ["wholly", 3, [7, 7]],
    ["at its middle", 3, [1, 1]],
    ["between its spaces", 2, [0.25, 6]],
  ])("%s walks out at size %i, and not back in", (_, size, across) => {
    const ground = groundWith({ kind, rows: 20 });
    const ogre = piece("ogre", [8, 8], { size });
    ground.setProp("hut", { at: tokenCentre(ground.grid, ogre), size: across, blocksWay: true });
    expect(cheapestRoute(ground, ogre, [20, 8])?.cost).toBe(12);
    expect(cheapestRoute(ground, { ...ogre, at: [20, 8] }, ogre.at)).toBeUndefined();
  });
});
