import fc from "fast-check";
import { expect, it } from "vitest";
import { createGrid } from "./grid";
import { fitToPicture, gridOfColumns } from "./picture-grid";

const KINDS = ["square", "hex-pointy", "hex-flat"];
const between = (min, max) => fc.double({ min, max, noNaN: true });

it("keeps the centres where they were on the picture, and numbers the spaces from its corner", () => {
  const centres = fc.tuple(between(-500, 500), between(-500, 500));
  const property = fc.property(fc.constantFrom(...KINDS), between(20, 200), centres, (kind, pixels, centre) => {
    const size = { width: 1000, height: 700 };
    const { origin, columns, rows } = fitToPicture({ kind, pixels, centre }, size);
    const grid = createGrid({ kind, columns, rows, feet: 5 });
    const onMap = centre.map((at, axis) => origin[axis] + at / pixels);
    expect(grid.centre(grid.spaceAt(onMap))).toEqual(onMap.map((at) => expect.closeTo(at)));

    const [first, last] = [
      [0, 0],
      [columns - 1, rows - 1],
    ].map((space) => grid.centre(space).map((at, axis) => at - origin[axis]));
    const gaps = [...first, size.width / pixels - last[0], size.height / pixels - last[1]];
    expect(gaps.every((gap) => gap > -0.27 && gap < 1.27)).toBe(true);
  });
  fc.assert(property);
});

it.each(KINDS)("gives as many %s columns as were asked for", (kind) => {
  for (const columns of [1, 2, 17, 30]) {
    const fit = fitToPicture(gridOfColumns(kind, columns, 2113), { width: 2113, height: 2500 });
    expect(fit).toMatchObject({ columns, origin: [expect.closeTo(0), expect.closeTo(0)] });
  }
});
