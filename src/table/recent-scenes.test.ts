import { expect, it } from "vitest";
import { SightTable } from "./sight/sight.testkit";
import { divided, hero, monster, planOf } from "./table.testkit";

it("lets go of the indexes of a scene that has long been left, and plays on there as if it hadn't", () => {
  const vast = planOf({ grid: { kind: "square", columns: 500, rows: 500, feet: 5 } });
  const tokens = [hero("ann", [2, 2]), monster("orc", [12, 2])];
  const [many, few] = [12, 2].map((count) => {
    const t = new SightTable({ walls: divided("window"), tokens }, { lighting: "dark" });
    const indexes = () => [t.table.ground(t.scene), t.table.seenGround(t.scene), t.table.sight.on(t.scene)];
    t.edit("ann", { torch: 3 });
    const before = indexes();
    for (let i = 0; i < count; i++) t.do(t.gm, { type: "add-scene", plan: vast });
    t.draw("lights", "lamp", { at: [12, 2], radius: 2 });
    t.walk(t.gm, "ann", 4);
    const { fog } = t.view(t.ann);
    return { kept: indexes().map((index, i) => index === before[i]), known: [fog, t.seenWalls, t.seenTokens] };
  });
  expect([many.kept, few.kept]).toEqual([Array(3).fill(false), Array(3).fill(true)]);
  expect(many.known).toEqual(few.known);
  expect(many.known[2]).toEqual(["ann", "orc"]);
});
