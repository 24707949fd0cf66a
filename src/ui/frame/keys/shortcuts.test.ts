import { expect, test } from "vitest";
import { matches } from "./shortcuts";

const pressed = (key, more = {}) => ({ key, code: "", shift: false, alt: false, mod: false, ...more });

test.each([
  ["a letter", "r", pressed("r")],
  ["a letter under Caps Lock", "r", pressed("R")],
  ["a shifted letter", "shift+c", pressed("C", { shift: true })],
  ["redo", "mod+shift+z", pressed("Z", { shift: true, mod: true })],
  ["a sign that takes Shift", "?", pressed("?", { shift: true })],
  ["the plus sign", "+", pressed("+", { shift: true })],
  ["a bracket that takes Option on a German Mac", "[", pressed("[", { alt: true })],
  ["a digit that takes Shift on AZERTY", "0", pressed("0", { shift: true })],
  ["a named key", "Delete", pressed("Delete")],
  ["a Cyrillic letter in a Latin one's place", "mod+z", pressed("я", { code: "KeyZ", mod: true })],
])("matches %s", (_, shortcut, key) => {
  expect(matches(shortcut, key)).toBe(true);
});

test.each([
  ["the browser's reload", "r", pressed("r", { mod: true })],
  ["the browser's zoom", "+", pressed("+", { mod: true })],
  ["the browser's menus", "e", pressed("e", { alt: true })],
  ["the browser's tabs", "0", pressed("0", { alt: true })],
  ["redo, for undo", "mod+z", pressed("Z", { shift: true, mod: true })],
  ["another Latin letter in its place", "z", pressed("y", { code: "KeyZ" })],
])("leaves alone %s", (_, shortcut, key) => {
  expect(matches(shortcut, key)).toBe(false);
});
