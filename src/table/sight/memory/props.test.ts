import { describe, expect, test } from "vitest";
import { stampAt } from "../../../map/props/prop";
import { attackLine } from "../../../tokens/attack";
import { walkPath } from "../../../tokens/path";
import { terrainId } from "../../records/layout";
import { divided, hero, monster } from "../../table.testkit";
import { obstacleName } from "../../verdicts/aiming";
import { pictureAccess } from "../../view/picture-access";
import { tokenView } from "../../view/token-view";
import { rectangle, SightTable } from "../sight.testkit";

const field = (more?, options?) =>
  new SightTable({ tokens: [hero("ann", [1, 2]), monster("orc", [7, 2])], ...more }, options);
const viewOf = (t, name) => tokenView(t.table, t.id(name), true);
const seen = (t) => t.known("props").map(({ stamp, at }) => `${stamp} ${at}`);

describe("a prop's rules", () => {
  test.each([
    ["cart", "partial", "wall", true],
    ["boulder", "blocked", "wall", false],
    ["haystack", "blocked", 6, false],
    ["bush", "partial", 5, true],
    ["tree", "partial", "wall", true],
    ["rug", "clear", 4, true],
  ])("past a %s a shot is %s and a walk gives %s, for players too, until it is moved", (stamp, shot, walk, inSight) => {
    const t = field();
    const judged = (ground) => {
      const { barred, cost } = walkPath(
        ground,
        viewOf(t, "ann"),
        [2, 3, 4, 5].map((column) => [column, 2]),
      );
      return [attackLine(ground, viewOf(t, "ann"), viewOf(t, "orc"), [], 25).result, barred ?? cost];
    };
    const prop = stampAt(stamp, ["boulder", "haystack"].includes(stamp) ? [5, 3] : [4.5, 2.5]);
    t.draw("props", "p", prop);
    for (const ground of [t.table.ground(t.scene), t.table.seenGround(t.scene)]) {
      expect([...judged(ground), ground.walls.size]).toEqual([shot, walk, 0]);
    }
    expect([t.seenTokens.includes("orc"), t.seenWalls]).toEqual([inSight, []]);
    for (const changed of [{ hidden: true }, { at: [12, 6] }]) {
      t.draw("props", "p", { ...prop, ...changed });
      expect([...judged(t.table.ground(t.scene)), t.seenTokens]).toEqual(["clear", 4, ["ann", "orc"]]);
    }
  });

  test("turn with it, and are told by its name", () => {
    const t = field();
    const line = () => attackLine(t.table.ground(t.scene), viewOf(t, "ann"), viewOf(t, "orc"), [], 25);
    t.draw("props", "p", stampAt("log", [4.5, 3.5]));
    expect(line().result).toBe("clear");
    t.draw("props", "p", { ...stampAt("log", [4.5, 3.5]), turn: 90 });
    expect(obstacleName({ tokens: [], ground: t.table.ground(t.scene) }, line())).toBe("The fallen log");
    t.draw("props", "p", { ...stampAt("log", [4.5, 3.5]), turn: 90, name: "Ram" });
    expect(obstacleName({ tokens: [], ground: t.table.ground(t.scene) }, line())).toBe("The ram");
  });

  test("a new token is set down beside one that blocks the way, and on its own side of a wall", () => {
    const t = field({ walls: divided("wall"), props: [{ stamp: "crate", at: [7, 5], size: [2, 6] }] });
    t.do(t.gm, { type: "add-tokens", scene: t.scene, tokens: [{ at: [7, 5], profile: { name: "rat" } }] });
    expect(t.token("rat").at).toEqual([5, 5]);
  });

  test.each(["square", "hex-pointy", "none"])(
    "on a %s grid, a token can walk out of one that was put on it, and not back",
    (kind) => {
      const t = field({ grid: { kind, columns: 16, rows: 8 } });
      t.draw("props", "p", stampAt("cart", [1.5, 2.2]));
      const walk = (from, ...columns) =>
        walkPath(
          t.table.ground(t.scene),
          { ...viewOf(t, "ann"), at: [from, 2] },
          columns.map((column) => [column, 2]),
        ).barred;
      expect([walk(1, 2, 3, 4), walk(4, 3, 2)]).toEqual([undefined, "wall"]);
    },
  );

  test("one that blocks sight still sheds its own light", () => {
    const t = field({}, { lighting: "dark" });
    t.draw("props", "p", { ...stampAt("pillar", [9.5, 2.5]), light: 4 });
    expect(t.seenTokens).toEqual(["ann", "orc"]);
    t.draw("props", "screen", stampAt("pillar", [8.5, 2.5]));
    expect(t.seenTokens).toEqual(["ann"]);
  });

  test("a fire lights what is by it, and a bridge spans water", () => {
    const t = field({ terrain: [{ kind: "water", spaces: [[3, 2]] }] }, { lighting: "dark" });
    expect(t.seenTokens).toEqual(["ann"]);
    t.draw("props", "fire", stampAt("campfire", [8.5, 2.5]));
    expect([t.seenTokens, seen(t)]).toEqual([["ann", "orc"], ["campfire 8.5,2.5"]]);
    t.draw("props", "fire", undefined);
    expect(t.seenTokens).toEqual(["ann"]);
    t.draw("props", "bridge", stampAt("bridge", [4, 3]));
    expect(t.table.ground(t.scene).terrainAt([3, 2])).toBeUndefined();
    t.draw("props", "bridge", undefined);
    expect(t.table.ground(t.scene).terrainAt([3, 2])).toBe("water");
  });
});

describe("what the party knows", () => {
  test("a prop, its picture and a ledge come when they are seen, and stay as last seen", () => {
    const t = field({ walls: divided("door") });
    const ledge = (height) => t.draw("terrain", terrainId(t.scene, [10, 2]), { at: [10, 2], height });
    const knows = () => [seen(t), t.known("terrain")[0]?.height, pictureAccess(t.table, t.ann, "art")?.kind];
    t.draw("props", "p", { ...stampAt("chest", [11.5, 2.5]), picture: "art", locked: true });
    ledge(2);
    expect(knows()).toEqual([[], undefined, undefined]);
    t.door("door", { open: true });
    t.door("door", { open: false });
    expect(t.known("props")[0]).not.toHaveProperty("locked");
    t.draw("props", "p", stampAt("chest", [9.5, 7.5]));
    ledge(1);
    expect(knows()).toEqual([["chest 11.5,2.5"], 2, "whole"]);
    t.door("door", { open: true });
    expect(knows()).toEqual([[], 1, undefined]);
  });

  test("the GM's brush shows and takes back props, and never a hidden one", () => {
    const t = field({}, { fog: "covered" });
    t.draw("props", "a", stampAt("boulder", [12, 4]));
    t.draw("props", "b", { ...stampAt("chest", [13.5, 6.5]), hidden: true });
    t.paint(true, rectangle(10, 0, 16, 8));
    t.draw("props", "c", stampAt("barrel", [14.5, 1.5]));
    expect(seen(t)).toEqual(["boulder 12,4", "barrel 14.5,1.5"]);
    t.paint(false, rectangle(9, 0, 16, 8));
    expect(seen(t)).toEqual([]);
  });

  test("a deleted scene comes back with its props and heights", () => {
    const t = field({ props: [{ stamp: "cart", at: [4, 5] }], heights: [{ height: 2, spaces: [[3, 0]] }] });
    t.do(t.gm, { type: "delete-scene", scene: t.scene });
    expect(t.table.all("props").size + t.table.all("seenProps").size).toBe(0);
    t.undo(t.gm);
    expect([seen(t), t.table.ground(t.scene).heightAt([3, 0])]).toEqual([["cart 4,5"], 2]);
  });
});
