import { expect, it } from "vitest";
import { rectangle, SightTable } from "../../table/sight/sight.testkit";
import { hero } from "../../table/table.testkit";
import { browserOf } from "./fog.testkit";
import { whyBlind } from "./why-blind";

const tokens = [hero("ann", [2, 2])];
const why = (t, seat = t.ann) => whyBlind(browserOf(t, seat));

it("says nothing to a player who sees, even through a friend, or to the GM", () => {
  const t = new SightTable({ tokens });
  expect([why(t), why(t, t.bob), why(new SightTable({}), t.gm)]).toEqual([undefined, undefined, undefined]);
});

it("says that the party isn't on the map", () => {
  expect(why(new SightTable({}))).toMatch(/none of it is on this map/);
});

it("says that a player's character waits for the GM", () => {
  const t = new SightTable({ tokens });
  t.do(t.gm, { type: "remove-tokens", tokens: [t.id("ann")] });
  expect(why(t)).toBe("ann isn't on the map now. The GM will place them.");
});

it("says that the GM has covered the map, until some of it is revealed", () => {
  const t = new SightTable({ tokens }, { fog: "covered" });
  expect(why(t)).toMatch(/has covered this map/);
  t.paint(true, rectangle(0, 0, 4, 4));
  expect(why(t)).toBeUndefined();
});

it("says that the GM has hidden all that the party would see", () => {
  const t = new SightTable({ tokens });
  t.paint(false, rectangle(0, 0, 16, 8));
  expect(why(t)).toMatch(/has hidden/);
});

it.each(["torch", "darkvision"])("says that it is dark, until there is a %s", (sense) => {
  const t = new SightTable({ tokens }, { lighting: "dark" });
  expect(why(t)).toMatch(/It is dark/);
  t.edit("ann", { [sense]: 4 });
  expect(why(t)).toBeUndefined();
});
