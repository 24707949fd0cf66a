import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Cells } from "../../los/sight/cells";
import { mapBox } from "../../map/box";
import { Table } from "../table";
import { divided, hero, monster } from "../table.testkit";
import { rectangle, SightTable } from "./sight.testkit";
import { SeenGround } from "./vision/seen-ground";

describe("what one token sees", () => {
  const tokens = [hero("ann", [2, 2]), monster("orc", [12, 2]), monster("lurker", [13, 5], { hidden: true })];
  const lair = (options) => new SightTable({ walls: divided("door"), tokens }, options);
  const seenBy = (t, name, at) =>
    t.table.sight.tokensSeenBy(t.id(name), at).map((id) => t.table.get("characters", id).name);

  it("goes by its own eyes, here or on another space, and changes no record", () => {
    const t = lair();
    const before = t.snapshot();
    expect([seenBy(t, "orc"), seenBy(t, "lurker"), seenBy(t, "orc", [5, 5])]).toEqual([[], ["orc"], ["ann"]]);
    expect(t.snapshot()).toEqual(before);
    t.door("door", { open: true });
    expect(seenBy(t, "orc")).toEqual(["ann"]);
  });

  it("may be asked again once a door is back as it was", () => {
    const t = lair({ lighting: "dark" });
    t.put("orc", [9, 2]);
    t.draw("lights", "lamp", { at: [6.5, 2.5], radius: 8 });
    const [ann, orc] = ["ann", "orc"].map((name) => ({ id: t.id(name) }));
    const swing = (open) => t.table.set("doors", t.wall("door"), { scene: t.scene, open, locked: false });
    swing(true);
    const sees = t.table.sight.seeingOn(t.scene);
    expect(sees(ann, orc, [9, 2])).toBe(true);
    swing(false);
    expect(t.table.sight.on(t.scene).lights.lights([9.5, 2.5], "")).toBe(false);
    swing(true);
    expect(sees(ann, orc, [9, 2])).toBe(true);
  });

  it("isn't limited by the GM's fog", () => {
    const t = lair();
    t.door("door", { open: true });
    t.paint(false, rectangle(0, 0, 16, 8));
    expect([seenBy(t, "orc"), t.seenTokens]).toEqual([["ann"], ["ann"]]);
  });

  it("needs light or darkvision, and takes its torch along", () => {
    const t = lair({ lighting: "dark" });
    t.door("door", { open: true });
    t.edit("orc", { torch: 3 });
    expect([seenBy(t, "orc"), seenBy(t, "orc", [5, 2]), seenBy(t, "ann")]).toEqual([[], ["ann"], ["orc"]]);
    t.edit("orc", { darkvision: 10 });
    expect(seenBy(t, "orc")).toEqual(["ann"]);
  });
});

it("answers as a fresh index would, however lights, walls and torches have changed", () => {
  const between = (min, max) => fc.integer({ min, max });
  const point = fc.tuple(between(0, 39), between(0, 19));
  const step = fc.tuple(between(0, 5), between(0, 3), point, point, between(1, 20));
  const answers = (table, scene) => {
    const sight = table.sight.on(scene);
    const seen = SeenGround.by(sight, sight.visions);
    const ground = Cells.over(mapBox(sight.ground.grid)).add(seen.cells).toText();
    const walls = [...table.on("walls", scene).keys()].sort().map((id) => {
      const stretches = sight.visions[0].along(sight.ground.walls.get(id).wall, true);
      return stretches.flat().map((share) => share.toFixed(6));
    });
    return [ground, walls, [...table.all("tokens").keys()].sort().map((id) => table.sight.tokensSeenBy(id))];
  };
  fc.assert(
    fc.property(fc.array(step, { minLength: 12, maxLength: 12 }), (steps) => {
      const grid = { kind: "square", columns: 40, rows: 20, feet: 5 };
      const tokens = [hero("ann", [2, 2]), monster("orc", [30, 10])];
      const t = new SightTable({ grid, tokens, walls: divided("door") }, { lighting: "dark" });
      for (const [kind, n, at, to, radius] of steps) {
        const who = n % 2 ? "ann" : "orc";
        [
          () => t.draw("lights", `light${n}`, { at, radius }),
          () => t.draw("lights", `light${n}`, undefined),
          () =>
            t.draw("walls", `wall${n}`, radius > 4 ? { from: at, to: [to[0] + 0.5, to[1]], kind: "wall" } : undefined),
          () => t.door("door", { open: n > 1 }),
          () => t.edit(who, { torch: radius }),
          () => t.put(who, at),
        ][kind]();
        expect(answers(t.table, t.scene)).toEqual(answers(new Table(t.table.everything()), t.scene));
      }
    }),
    { numRuns: 30 },
  );
});
