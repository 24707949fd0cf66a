import { describe, expect, it } from "vitest";
import { findRock } from "./find-rock";
import { isRock } from "./rings";

/** Four walls, of which the last, on the left, may be of another kind. */
function room(left, top, right, bottom, kind = "wall") {
  const corners = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
  return corners.map((from, index) => ({ from, to: corners[(index + 1) % 4], kind: index === 3 ? kind : "wall" }));
}

/** The row of spaces at y = 4.5, with # for rock. */
function row(walls, used = []) {
  const rock = findRock({ walls, used });
  return Array.from({ length: 12 }, (_, column) => (isRock(rock, [column + 0.5, 4.5]) ? "#" : ".")).join("");
}

describe("rock", () => {
  it("surrounds a closed room, even one with a gap too small to see", () => {
    expect(row(room(2, 2, 8, 8))).toBe("##......####");
    const [first, ...rest] = room(2, 2, 8, 8);
    expect(row([{ ...first, to: [7.95, 2] }, ...rest])).toBe("##......####");
  });

  it("isn't there while the room is open, or only fenced", () => {
    expect(row(room(2, 2, 8, 8).slice(1))).toBe("............");
    expect(row(room(2, 2, 8, 8, "fence"))).toBe("............");
  });

  it("isn't round a house that someone stands outside", () => {
    expect(row(room(2, 2, 8, 8, "door"), [[10, 5]])).toBe("............");
  });

  it("isn't round a house that is all windows", () => {
    expect(row(room(2, 2, 8, 8).map((wall) => ({ ...wall, kind: "window" })))).toBe("............");
  });

  it("fills a pillar, indoors or out, but not a cell with a door or a prisoner", () => {
    const hall = room(1, 1, 11, 9);
    expect(row([...hall, ...room(4, 4, 6, 6)])).toBe("#...##.....#");
    expect(row(room(4, 4, 6, 6))).toBe("....##......");
    expect(row([...hall, ...room(4, 4, 6, 6, "secret-door")])).toBe("#..........#");
    expect(row([...hall, ...room(4, 4, 6, 6)], [[5, 5]])).toBe("#..........#");
  });

  it("takes walls with no length, and none at all", () => {
    expect(row([{ from: [1, 1], to: [1, 1], kind: "door" }])).toBe("............");
    expect(row([])).toBe("............");
  });
});
