import { describe, expect, it } from "vitest";
import { seated } from "../presence/presence.testkit";
import { DrawTool } from "./draw-tool";

const upright = (x, seat) => ({
  kind: "line",
  points: [
    [x, 0],
    [x, 4],
  ],
  color: "#000000",
  width: 0.05,
  scene: "s",
  seat,
});

describe("drawing", () => {
  it.each([
    [
      "pen",
      [
        [2.5, 2.5],
        [3.5, 2.5],
        [3.5, 3.5],
      ],
    ],
    [
      "rectangle",
      [
        [2.5, 2.5],
        [3.5, 3.5],
      ],
    ],
  ])("draws with the %s by keyboard alone", (nib, points) => {
    const { take, press, all, client } = seated("ann");
    client.camera = { current: () => ({ centre: [2.5, 2.5] }) };
    take(DrawTool, { nib });
    expect(press("ArrowRight", "Enter", "ArrowRight", "ArrowDown", "Enter")).toEqual([false, true, true, true, true]);
    expect(all("drawings")).toMatchObject([{ kind: nib, points }]);
  });

  it("makes one stroke of one drag, which one undo takes back", async () => {
    const { take, drag, all, client, marks } = seated("ann");
    take(DrawTool);
    drag([
      [1, 1],
      [2, 3],
      [4, 1],
    ]);
    expect(all("drawings")).toMatchObject([
      {
        kind: "pen",
        seat: "ann",
        points: [
          [1, 1],
          [2, 3],
          [4, 1],
        ],
      },
    ]);
    expect(marks()).toEqual([]);
    await client.history.undo();
    expect(all("drawings")).toEqual([]);
  });

  it("thins a stroke that outgrows the limit, and keeps both its ends", () => {
    const { take, drag, all } = seated("ann");
    take(DrawTool);
    drag([...Array.from({ length: 2_500 }, (_, index) => [index / 250, index % 2]), [11, 9]]);
    const [{ points }] = all("drawings");
    expect([points[0], points.at(-1)]).toEqual([
      [0, 0],
      [11, 9],
    ]);
  });

  it("squares a shape with Shift, and makes none of a click or a cancelled drag", () => {
    const { take, drag, click, hold, release, all } = seated("ann");
    const tool = take(DrawTool, { nib: "rectangle" });
    click([1, 1]);
    hold([
      [1, 1],
      [5, 5],
    ]);
    expect(tool.cancel()).toBe(true);
    release([5, 5]);
    drag(
      [
        [4, 4],
        [1, 5],
      ],
      { shift: true },
    );
    expect(all("drawings")).toMatchObject([
      {
        kind: "rectangle",
        points: [
          [4, 4],
          [1, 7],
        ],
      },
    ]);
  });

  it("asks for a label's text, and writes it where the click was", () => {
    const { take, click, client, all } = seated("ann");
    const tool = take(DrawTool, { nib: "text" });
    click([2, 3]);
    expect(client.ui.getState().dialog.name).toBe("sketch-text");
    tool.write(" <b>Trap</b> ");
    expect(all("drawings")).toMatchObject([{ kind: "text", points: [[2, 3]], text: "<b>Trap</b>" }]);
  });

  it.each([
    ["ann", [3, 9]],
    ["gm", [9]],
  ])("lets %s erase what is theirs to erase, however fast the sweep", (seat, left) => {
    const { take, put, drag, all } = seated(seat);
    for (const [x, by] of [
      [2, "ann"],
      [3, "bob"],
      [9, "ann"],
    ])
      put("drawings", `d${x}`, upright(x, by));
    take(DrawTool, { nib: "eraser" });
    drag([
      [0, 2],
      [6, 2],
    ]);
    expect(all("drawings").map(({ points }) => points[0][0])).toEqual(left);
  });

  it("keeps a GM's private drawings out of the sketch, and clears each apart", () => {
    const { take, put, click, all } = seated("gm");
    put("drawings", "d", upright(2, "ann"));
    const tool = take(DrawTool, { secret: true });
    click([1, 1]);
    expect([all("drawings").length, all("privateDrawings").length]).toEqual([1, 1]);
    tool.options.setState({ secret: false });
    tool.clear();
    expect([all("drawings").length, all("privateDrawings").length]).toEqual([0, 1]);
  });

  it.each([
    ["ann", 0],
    ["gm", 1],
  ])("on a locked sketch, lets %s make %i drawings", (seat, count) => {
    const { take, put, click, all } = seated(seat);
    put("sceneStates", "s", { scene: "s", fog: "sight", sketchLocked: true });
    take(DrawTool);
    click([1, 1]);
    expect(all("drawings")).toHaveLength(count);
  });
});
