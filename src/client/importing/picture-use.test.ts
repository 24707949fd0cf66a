import { expect, it } from "vitest";
import { cutOutOf, likelyUse } from "./picture-use";

it.each([
  ["cart.png", 600, 400, "shape", "prop"],
  ["Tree_Oak_3x3.png", 600, 600, "shape", "prop"],
  ["goblin.png", 280, 280, "disc", "token"],
  ["goblin.jpg", 400, 400, undefined, "token"],
  ["Ogre_Token.png", 900, 700, "shape", "token"],
  ["image.png", 2800, 2100, undefined, "map"],
  ["Cellar 10x14.jpg", 700, 980, undefined, "map"],
  ["the duke.jpg", 1000, 1500, undefined, "handout"],
  ["maple.jpg", 800, 500, undefined, "handout"],
])("takes %s, %d by %d and cut out as %s, for a %s", (name, width, height, cutOut, use) => {
  expect(likelyUse({ name, width, height, cutOut })).toBe(use);
});

it("tells a disc from another shape and from an opaque picture", () => {
  const alphas = (holds) =>
    Array.from({ length: 400 }, (_, i) => (holds((i % 20) - 9.5, Math.floor(i / 20) - 9.5) ? 255 : 0));
  expect(cutOutOf(alphas((x, y) => Math.hypot(x, y) < 10))).toBe("disc");
  expect(cutOutOf(alphas((_, y) => Math.abs(y) < 6))).toBe("shape");
  expect(cutOutOf(alphas(() => true))).toBeUndefined();
});
