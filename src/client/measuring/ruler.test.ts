import { describe, expect, it } from "vitest";
import { seated, tokenAt } from "../presence/presence.testkit";
import { RulerTool } from "./ruler";

function measuring(kind?, options?) {
  const ann = seated("ann", kind);
  return { ...ann, tool: ann.take(RulerTool, options), reading: () => ann.marks("label")[0]?.text };
}

describe("the ruler", () => {
  it.each([
    ["square", "4 spaces · 20 ft"],
    ["hex-pointy", "6 spaces · 30 ft"],
    ["none", "5 spaces · 25 ft"],
  ])("counts as the %s grid does", (kind, text) => {
    const { drag, reading } = measuring(kind);
    drag([
      [0.5, 0.5],
      [4.5, 3.5],
    ]);
    expect(reading()).toBe(text);
  });

  it("adds up waypoints, which Space adds and Backspace takes back", () => {
    const { hold, hover, press, release, reading, presence } = measuring();
    hold([
      [0.2, 0.2],
      [3.5, 0.5],
    ]);
    press(" ");
    hover([3.5, 4.5]);
    expect(reading()).toBe("7 spaces · 35 ft");
    expect(presence.ruler).toEqual([
      [0.5, 0.5],
      [3.5, 0.5],
      [3.5, 4.5],
    ]);
    press("Backspace");
    release([3.5, 4.5]);
    hover([9, 9]);
    expect(reading()).toBe("4 spaces · 20 ft");
  });

  it("goes from tap to tap, and starts afresh after a double tap", () => {
    const { click, tool, reading } = measuring();
    for (const at of [
      [0.5, 0.5],
      [2.5, 0.5],
      [2.5, 3.5],
    ])
      click(at, { touch: true });
    expect(tool.options.getState().reading).toBe("5 spaces · 25 ft");
    tool.doubleClick();
    click([7.5, 7.5]);
    expect(reading()).toBe("0 spaces · 0 ft");
  });

  it("measures from the selected token by arrow keys", () => {
    const { put, client, press, reading } = measuring();
    put("tokens", "wren", tokenAt("wren", [1, 1]));
    client.select(["wren"]);
    press("ArrowRight");
    expect(reading()).toBe("1 space · 5 ft");
    press("ArrowRight", "Enter", "ArrowDown");
    expect(reading()).toBe("3 spaces · 15 ft");
  });

  it("tells nobody while it is private, and leaves nothing when it is put down", () => {
    const { drag, tool, presence, client, marks } = measuring("square", { shared: false });
    drag([
      [0.5, 0.5],
      [4.5, 0.5],
    ]);
    expect(presence.ruler).toBeUndefined();
    tool.options.setState({ shared: true });
    expect(presence.ruler).toHaveLength(2);
    client.pickTool("select");
    expect([presence.ruler, marks()]).toEqual([undefined, []]);
  });

  it("keeps to what a presence may carry", () => {
    const { click, hover, presence } = measuring();
    for (let index = 0; index < 150; index++) click([index % 2, 0]);
    hover([5, 5]);
    expect(presence.ruler).toHaveLength(100);
  });
});
