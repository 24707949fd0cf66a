import { randomBytes, randomInt } from "node:crypto";
import type { Dice } from "../src/rules/dice";

export const FAIR_DICE: Dice = { roll: (sides) => randomInt(sides) + 1 };

/** 160 bits, in letters and digits alone, so that no chat app takes part of a link for punctuation. */
export function newKey(): string {
  return randomBytes(20).toString("hex");
}

/** Safe as a file's name, even where names ignore case. */
export function randomId(): string {
  return randomBytes(8).toString("hex");
}
