import { expect, test } from "vitest";
import { Ground } from "../../map/ground";
import { bearing, cover, harm, states } from "./describe";

const spec = (kind) => ({ kind, columns: 40, rows: 12, feet: 5 });
const token = (at, more = {}) => ({
  id: String(at),
  at,
  size: 1,
  elevation: 0,
  side: "party",
  down: false,
  hidden: false,
  tracks: [],
  conditions: [],
  ...more,
});

test.each([
  [[5, 4], "1 space north"],
  [[9, 1], "4 spaces north-east"],
  [[11, 6], "6 spaces east"],
  [[5, 8], "3 spaces south"],
  [[0, 5], "5 spaces west"],
  [[0, 4], "5 spaces west"],
])("from (5, 5), %j is %s", (at, words) => {
  expect(bearing(new Ground(spec("square")), token([5, 5]), token(at))).toBe(words);
});

test.each(["hex-pointy", "hex-flat"])("each neighbour on %s has a direction of its own", (kind) => {
  const ground = new Ground(spec(kind));
  const bearings = ground.grid.neighbours([5, 5]).map((at) => bearing(ground, token([5, 5]), token(at)));
  expect(new Set(bearings).size).toBe(6);
});

test("a flyer overhead is above", () => {
  expect(bearing(new Ground(spec("square")), token([5, 5]), token([5, 5], { elevation: 2 }))).toBe("2 spaces above");
});

test.each([
  ["wall", [6, 5], "no shot"],
  ["window", [6, 5], "in cover"],
  ["wall", [2, 5], "no cover"],
  ["window", [35, 5], "out of range"],
])("with a %s at x = 4, a foe at %j: %s", (kind, at, words) => {
  const ground = new Ground(spec("square"));
  ground.setWall("w", { kind, from: [4, 0], to: [4, 12] });
  expect(cover(ground, token([0, 5]), token(at, { side: "monsters" }), [])).toBe(words);
});

test("states tell all that the board draws, and nothing for a fresh token", () => {
  expect(states(token([0, 0]))).toEqual([]);
  expect(harm(token([0, 0], { tracks: [{ label: "Hits", taken: 0, of: 3 }] }))).toEqual([]);
  const hurt = token([0, 0], {
    down: true,
    elevation: 2,
    tracks: [
      { label: "Hits", taken: 3, of: 3 },
      { label: "Strain", taken: 1 },
    ],
    conditions: [{ name: "Dazed", rounds: 1 }],
  });
  expect(states(hurt)).toEqual(["Down", "Dazed, 1 round", "Height 2"]);
  expect(harm(hurt)).toEqual(["Hits 3 of 3", "Strain 1"]);
});
