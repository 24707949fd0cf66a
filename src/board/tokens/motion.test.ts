import { expect, it } from "vitest";
import { Glide, pendingPlaces } from "./motion";

it("glides round the corners of its way, and then ends", () => {
  const glide = new Glide([
    [0, 0],
    [2, 0],
    [2, 2],
  ]);
  expect(glide.at(1_000)).toEqual([0, 0]);
  for (let now = 1_000; now < 1_340; now += 16) {
    const [x, y] = glide.at(now);
    expect(y === 0 || x === 2).toBe(true);
  }
  expect(glide.at(1_340)).toBeUndefined();
});

it("shows a token where its latest unanswered command would put it", () => {
  const commands = [
    {
      type: "move",
      token: "a",
      from: [0, 0],
      path: [
        [1, 0],
        [2, 0],
      ],
    },
    { type: "move", token: "b", from: [5, 5], path: [], elevation: 1 },
    { type: "chat", text: "Run!" },
    { type: "place-tokens", places: [{ token: "a", at: [7, 7] }] },
  ];
  expect(Object.fromEntries(pendingPlaces(commands))).toEqual({ a: [7, 7], b: [5, 5] });
});
