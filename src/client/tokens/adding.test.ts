import { expect, test } from "vitest";
import { divided, hero, TestTable } from "../../table/table.testkit";
import { sitAt } from "../play/play.testkit";
import { usualSpace } from "./adding";

test.each([
  ["a monster goes mid-screen", "monsters", [], "sight", [12, 4]],
  ["so does a hero, where there is nothing to explore", "party", [], "uncovered", [12, 4]],
  ["in a dungeon, a hero joins the party", "party", [hero("ann", [1, 1])], "sight", [1, 1]],
  ["the first hero there waits for a click", "party", [], "sight", undefined],
])("%s", (_, side, tokens, fog, space) => {
  const t = new TestTable({ walls: divided("wall"), tokens }, { fog });
  const { client } = sitAt(t, t.gm);
  client.camera = { current: () => ({ centre: [12.5, 4.5] }) };
  expect(usualSpace(client, { side, size: 1 })).toEqual(space);
});
