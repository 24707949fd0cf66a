import { expect, it } from "vitest";
import { commandSchema } from "../../table/commands/schema";
import { SightTable } from "../../table/sight/sight.testkit";
import { divided } from "../../table/table.testkit";
import { gesturesOn } from "../tool.testkit";
import { browserOf } from "./fog.testkit";
import { FogTool } from "./fog-tool";

function inHand(options) {
  const t = new SightTable({ walls: divided("door") });
  const client = browserOf(t, t.gm);
  const tool = new FogTool(client);
  tool.options.setState(options);
  return { tool, ...gesturesOn(() => tool), sent: client.sent, marks: () => client.marks.getState().fog };
}

it("sends a brush stroke when it ends, and Shift does the opposite", () => {
  const { hold, drag, sent } = inHand({ shape: "brush", width: 2 });
  hold([
    [1, 1],
    [4, 1],
  ]);
  expect(sent).toEqual([]);
  drag([
    [1, 1],
    [4, 1],
  ]);
  drag([[1, 1]], { shift: true });
  expect(sent).toMatchObject([{ reveal: true, shape: { kind: "brush", radius: 1 } }, { reveal: false }]);
});

it("sends an endless stroke in parts that the server takes", () => {
  const { drag, sent } = inHand({ shape: "brush", width: 1 });
  drag(Array.from({ length: 2_100 }, (_, i) => [1 + (i % 2) / 4, 1]));
  expect(sent.map((command) => commandSchema.safeParse(command).success)).toEqual([true, true]);
});

it("snaps a rectangle to nearby grid lines unless Alt is held, and makes none of a click", () => {
  const { drag, sent } = inHand({ shape: "rectangle" });
  drag([
    [1.1, 1.5],
    [4.9, 3.05],
  ]);
  drag(
    [
      [1.1, 1.5],
      [4.9, 3.05],
    ],
    { alt: true },
  );
  drag([[2.5, 2.5]]);
  expect(sent.map(({ shape }) => [shape.from, shape.to].flat())).toEqual([
    [1, 1.5, 5, 3],
    [1.1, 1.5, 4.9, 3.05],
  ]);
});

it("outlines the room under the pointer, and sends it on a click", () => {
  const { hover, click, marks, sent } = inHand({ shape: "room" });
  hover([12, 4]);
  expect(Math.min(...marks()[0].points.map(([x]) => x))).toBeCloseTo(8, 0);
  click([12, 4]);
  expect(sent).toMatchObject([{ shape: { kind: "room", at: [12, 4] } }]);
});

it("leaves nothing behind when a stroke is cancelled", () => {
  const { tool, release, hold, marks, sent } = inHand({ shape: "brush" });
  hold([
    [1, 1],
    [4, 1],
  ]);
  expect(tool.cancel()).toBe(true);
  release([4, 1]);
  expect([sent, marks()]).toEqual([[], []]);
});
