import { expect, test } from "vitest";
import { withinMultiattack } from "./multiattack";

const ATTACKS = ["Fist", "Boulder"].map((name) => ({ name, toHit: 5, damage: "2d6" }));

test.each([
  ["The brute makes two fist attacks.", [undefined, "action"]],
  ["The brute makes two melee attacks.", [undefined, undefined]],
  ["The brute makes two Fist or Boulder attacks.", [undefined, undefined]],
  ["The brute makes two Fist attacks. It can replace one with a Boulder.", [undefined, undefined]],
])("only an attack that a multiattack leaves out takes a whole action: %s", (text, takes) => {
  expect(withinMultiattack(ATTACKS, text).map((attack) => attack.takes)).toEqual(takes);
});
