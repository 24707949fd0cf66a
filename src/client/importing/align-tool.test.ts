import { expect, it } from "vitest";
import { createGrid } from "../../map/grid";
import { workshop } from "../workshop/workshop.testkit";
import { AlignTool } from "./align-tool";
import { gridLines } from "./grid-lines";

const PICTURE = { id: "map", width: 600, height: 500, pixels: 50, origin: [0, 0] };

function aligning() {
  const edited = workshop((client) => {
    client.records.set("scenes", "s", { ...client.scene, picture: PICTURE });
    return Object.assign(new AlignTool(client), { options: {} });
  });
  const handles = () => edited.marks().flatMap(({ kind, at }) => (kind === "handle" ? [at] : []));
  const applied = async () => {
    await edited.tool.apply();
    return edited.sent.at(-1);
  };
  return { ...edited, handles, applied };
}

it("moves the grid by one handle and sizes it about that one by the other", async () => {
  const { handles, drag, applied, sent, marks } = aligning();
  expect(handles()).toEqual([
    [5, 4],
    [8, 7],
  ]);
  drag([
    [5, 4],
    [5.2, 4.4],
  ]);
  drag([
    [8.2, 7.4],
    [8.8, 8],
  ]);
  expect(sent).toEqual([]);
  // Lines every 60 pixels through (260, 220): the first are at x = 20 and y = 40.
  const { grid, picture } = await applied();
  expect(picture).toMatchObject({
    pixels: expect.closeTo(60),
    origin: [expect.closeTo(-20 / 60), expect.closeTo(20 / 60)],
  });
  expect([grid, marks()]).toEqual([{ kind: "square", columns: 10, rows: 9, feet: 5 }, []]);
});

it("leaves a press away from the handles to the board, and brings the sizing handle to a tap", () => {
  const { tool, handles } = aligning();
  expect(tool.drag({ at: [1, 1], pixel: 0.02 })).toBeUndefined();
  tool.click({ at: [10.8, 1.3] });
  expect(handles()).toEqual([
    [5, 4],
    [11, 1],
  ]);
});

it("takes back a cancelled drag, and leaves on Escape with nothing sent", () => {
  const { tool, hold, handles, press, marks, sent } = aligning();
  hold([
    [8, 7],
    [2, 2],
  ]);
  tool.cancel();
  expect(handles()).toEqual([
    [5, 4],
    [8, 7],
  ]);
  press("Escape");
  expect([marks(), sent]).toEqual([[], []]);
});

it("changes the scale alone without touching the spaces", async () => {
  const { tool, applied } = aligning();
  tool.change({ feet: 10 });
  expect(await applied()).toMatchObject({ grid: { columns: 12, rows: 10, feet: 10 }, picture: PICTURE });
});

it.each(["hex-pointy", "hex-flat"])("previews every side of every %s space, and no other line", (kind) => {
  const grid = createGrid({ kind, columns: 4, rows: 3, feet: 5 });
  const sides = (points) =>
    points.slice(1).map((to, i) => String(to.map((at, axis) => Math.round((at + points[i][axis]) * 100))));
  const outlines = Array.from({ length: 12 }, (_, i) => grid.corners([i % 4, i >> 2])).map((corners) => [
    ...corners,
    corners[0],
  ]);
  const drawn = new Set(gridLines(grid, [0, 0]).flatMap(sides));
  const corners = new Set(outlines.flatMap((outline) => outline.flatMap((corner) => sides([corner, corner]))));
  expect(new Set([...drawn].filter((middle) => !corners.has(middle)))).toEqual(new Set(outlines.flatMap(sides)));
});
