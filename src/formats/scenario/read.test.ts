import { describe, expect, test } from "vitest";
import { bytesOf, line, read, refusalOf, scenario, uvtt } from "../formats.testkit";
import { readInquiry } from "./answer";

describe("a scenario", () => {
  test("starts lit and uncovered, with defaults filled in", () => {
    const { format, plan, remarks } = read(scenario({ walls: [{ from: [1, 1], to: [2, 1] }], questions: [] }));
    expect([format, plan.fog, plan.lighting, plan.walls[0].kind, remarks]).toEqual([
      "scenario",
      "uncovered",
      "lit",
      "wall",
      [],
    ]);
    expect(plan.tokens).toMatchObject([
      { name: "Zoë", size: 1, hidden: false },
      { name: "b", size: 2, elevation: 0 },
    ]);
  });

  test("nulls, blank names and capitals read as a clean file does", () => {
    const typed = scenario({
      grid: { kind: " Square", columns: 8, rows: 5, feet: null },
      walls: [{ from: [3, 2], to: [3, 3], kind: "WINDOW", open: null }],
      tokens: [
        { id: "a", name: "Zoë", at: [0, 2], side: "Party" },
        { id: "b", name: "", at: [5, 1], side: "monsters", size: 2, hidden: null },
      ],
    });
    expect(read(typed)).toEqual(read(scenario()));
  });

  test("a misspelt key is pointed out", () => {
    const tokens = [{ id: "a", at: [0, 0], side: "party", heavyArmour: true }];
    expect(read(scenario({ tokens, terain: [] })).remarks[0]).toContain('"terain", "heavyArmour"');
  });

  test.each([
    [{ tokens: [{ id: "a", at: [8, 0], side: "x" }] }, 'The token "a" is at [8, 0]'],
    [{ tokens: [{ id: "a", at: [0.5, 0], side: "x" }] }, 'The token "a" is at [0.5, 0]'],
    [{ tokens: [{ id: "a", at: [7, 0], side: "x", size: 2 }] }, "part of it is off the grid"],
    [{ grid: { kind: "none", columns: 8, rows: 5 }, tokens: [{ id: "a", at: [7.5, 0], side: "x" }] }, "part of it"],
    [{ tokens: [0, 1].map((row) => ({ id: "a", at: [0, row], side: "x" })) }, 'two tokens with the id "a"'],
    [{ terrain: [{ kind: "rubble", spaces: [[0, -1]] }] }, "The rubble terrain is at [0, -1]"],
    [{ walls: [{ from: [0, 0], to: [1, 0], kind: "gate" }] }, "walls[0].kind"],
    [{ grid: undefined }, "grid is missing"],
    [{ grid: undefined, map: "cave.dd2vtt" }, "only the referee"],
  ])("%j is refused", (keys, cause) => {
    expect(refusalOf(scenario(keys))).toContain(cause);
  });
});

describe("its questions", () => {
  const shot = { ask: "attack", token: "a", target: "b", band: "short" };
  const answer = (keys, map?) => readInquiry(bytesOf(scenario(keys))).answer(map);

  test("are answered on its own walls and terrain", () => {
    expect(answer({ questions: [shot, { ask: "rate", token: "a" }] })).toMatchObject([{ distance: 5 }, { rate: 6 }]);
  });

  test("are answered on the map that it names", () => {
    const map = read(uvtt({ line_of_sight: [line(4, 0, 4, 5)] }));
    const keys = { grid: undefined, walls: undefined, map: "cave.dd2vtt", questions: [shot] };
    expect(answer(keys, map)).toMatchObject([{ result: "blocked" }]);
  });

  test("may have nulls, capitals and stray spaces", () => {
    const move = { ask: "move", token: "a", to: [1, 1] };
    const questions = [
      { ...move, ask: "Move", elevation: null },
      { ...shot, target: "b ", band: "SHORT" },
    ];
    expect(answer({ map: null, questions })).toEqual(answer({ questions: [move, shot] }));
  });

  test("meet no wall of no length, as a table doesn't", () => {
    const walls = [{ from: [0.5, 0.5], to: [0.5, 0.5] }];
    const questions = [{ ask: "move", token: "a", to: [0, 0] }];
    expect(answer({ walls, questions })).toEqual([{ cost: 2, result: "allowed" }]);
  });

  test("must name real tokens", () => {
    expect(answer({ questions: [shot, { ...shot, target: "c" }] }).message).toBe(
      'Question 2: No token has the id "c".',
    );
  });
});
