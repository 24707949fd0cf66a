import { expect, it } from "vitest";
import { readAmount } from "./health";

it.each([
  ["7", undefined, "7"],
  ["-7", "harm", "7"],
  [" − 7 ", "harm", "7"],
  ["+3", "heal", "3"],
  ["-2d6+3", "harm", "2d6+3"],
  ["+", "heal", ""],
])("reads %j as %s of %j", (typed, kind, amount) => {
  expect(readAmount(typed)).toEqual({ kind, amount });
});
