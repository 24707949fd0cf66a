import { expect, it } from "vitest";
import { TO_FIRST_FAULT } from "./parsing";
import { commandSchema } from "./table/commands/schema";
import { sheetSchema } from "./table/records/play";
import { planOf } from "./table/table.testkit";

const many = (item) => Array(2_000).fill(item);
const manyKeys = Object.fromEntries(many([]).map((value, i) => [`key${i}`, value]));
const zonesOf = (space) => {
  const zone = { name: "Pit", check: "", choices: {}, spaces: many(space) };
  return { type: "add-scene", plan: { ...planOf({}), zones: [zone, zone] } };
};
const bundleOf = (record) => ({
  type: "add-bundle",
  bundle: { kind: "scene", name: "Crypt", game: "", records: many(record) },
});

it.each([
  ["spaces that aren't pairs", zonesOf(0)],
  ["spaces far off any map", zonesOf([0, 1e9])],
  ["records that aren't lists", bundleOf(0)],
  ["records without ids", bundleOf(["walls", "", {}])],
  ["choices", { type: "answer-prompt", prompt: "a", choices: manyKeys }],
  ["rights to a page", { type: "edit-page", page: "a", seats: manyKeys }],
])("finds one fault in a command of thousands of %s", (_, command) => {
  expect(commandSchema.safeParse(command, TO_FIRST_FAULT).error.issues.length).toBe(1);
});

it.each([
  ['{ "gear": [{ "name": "Rope", "worn": false, "cost": 1.5, "note": null }] }', true],
  ["[]", false],
  ["null", false],
  ['{ "gear": [1e999] }', false],
  ['{ "gear": [{ "__proto__": {} }] }', false],
  [`{ "gear": ${"[".repeat(9_000)}${"]".repeat(9_000)} }`, false],
])("takes only plain values as a sheet (%#)", (text, isTaken) => {
  expect(sheetSchema.safeParse(JSON.parse(text)).success).toBe(isTaken);
});
