import { describe, expect, it, onTestFinished, vi } from "vitest";
import { seated, tokenAt } from "../presence/presence.testkit";
import { ownTemplates, showTemplates, TemplateTool } from "./templates";

const burst = (seat) => ({ scene: "s", seat, shape: "radius", feet: 5, origin: [4, 4], aim: [4.5, 4.5] });

describe("area templates", () => {
  it("lights a radius under the pointer, and leaves it where it is let go", () => {
    const { take, hover, drag, marks, sent } = seated("ann");
    take(TemplateTool, { feet: 5 });
    hover([4.2, 4.9]);
    expect(marks("spaces")[0].spaces).toHaveLength(9);
    drag([
      [1, 1],
      [6.3, 2.2],
    ]);
    expect(sent).toMatchObject([{ type: "add-template", template: { shape: "radius", feet: 5, origin: [6, 2] } }]);
    expect(marks()).toEqual([]);
  });

  it("aims a cone by a drag, by a second tap, or by keys", () => {
    const { take, drag, click, press, put, client, sent } = seated("ann");
    take(TemplateTool, { shape: "cone" });
    drag([
      [2.5, 2.5],
      [4.5, 2.5],
    ]);
    click([2.5, 2.5]);
    expect(sent).toHaveLength(1);
    click([4.5, 2.5]);
    put("tokens", "wren", tokenAt("wren", [2, 2]));
    client.select(["wren"]);
    press("Enter", "ArrowRight", "ArrowRight", "Enter");
    expect(sent).toMatchObject(Array(3).fill({ template: { shape: "cone", origin: [2, 2], aim: [4.5, 2.5] } }));
  });

  it("shows those that were left in their owner's colour, sheltered by the walls of the moment", () => {
    const { client, put, marks } = seated("ann");
    showTemplates(client);
    put("templates", "t", burst("bob"));
    expect(marks("spaces")).toMatchObject([{ ink: "#33cc66", spaces: { length: 9 } }]);
    put("walls", "w", { scene: "s", kind: "wall", from: [5, 0], to: [5, 10] });
    expect(marks("spaces")[0].spaces).toHaveLength(6);
    put("templates", "t", undefined);
    expect(marks()).toEqual([]);
  });

  it("measures a radius from its large token's edge, and redraws only what has changed", () => {
    const { client, put, marks } = seated("ann");
    showTemplates(client);
    put("tokens", "ogre", { ...tokenAt("ogre", [3, 3]), size: 3 });
    put("templates", "aura", { ...burst("bob"), token: "ogre" });
    const [aura] = marks("spaces");
    put("templates", "other", burst("ann"));
    expect(marks("spaces").map(({ spaces }) => spaces.length)).toEqual([25, 9]);
    expect(marks("spaces")[0]).toBe(aura);
  });

  it("draws the rest of its templates later, if one takes long", () => {
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    let now = 0;
    const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 1_000));
    onTestFinished(() => clock.mockRestore());
    const { client, put, marks } = seated("ann");
    for (const id of "abc") put("templates", id, burst("bob"));
    showTemplates(client);
    expect(marks("spaces")).toHaveLength(1);
    vi.advanceTimersByTime(10);
    expect(marks("spaces")).toHaveLength(3);
  });

  it.each([
    ["ann", ["a"]],
    ["gm", ["a", "b"]],
  ])("offers %s the ones that they may remove", (seat, ids) => {
    const { client, put } = seated(seat);
    put("templates", "a", burst("ann"));
    put("templates", "b", burst("bob"));
    expect(ownTemplates(client).map(([id]) => id)).toEqual(ids);
  });
});
