import { expect, test } from "vitest";
import { copyNumber, roomForNames, withoutNumber } from "./names";

const rooms = (...places) =>
  roomForNames(places.map(([x, y, width = 1]) => ({ centre: [x + width / 2, y + width / 2], width }))).map(String);

test("a name has room only where it covers no other token, and no other name", () => {
  expect(rooms([0, 0], [2, 0])).toEqual(["1,1", "1,1"]);
  expect(rooms([0, 0], [1, 0])).toEqual(["1,0.5", "0.5,1"]);
  expect(rooms([0, 0], [0, 1])).toEqual(["0,0", "1,1"]);
  expect(rooms([0, 0], [1, 1])).toEqual(["1,0.5", "1,1"]);
  expect(rooms([0, 0, 2], [1, 2])).toEqual(["0,0", "1,1"]);
});

test("on hexes, a token half a space along in the next row is in the way", () => {
  expect(rooms([0, 0], [0.5, 0.87])).toEqual(["0,0", "1,1"]);
});

test.each([
  ["Goblin 12", "12", "Goblin"],
  ["Old Tom", undefined, "Old Tom"],
  ["R2", undefined, "R2"],
  ["13", undefined, "13"],
])("the copy's number of %s", (name, number, rest) => {
  expect([copyNumber(name), withoutNumber(name)]).toEqual([number, rest]);
});
