import { expect, test } from "vitest";
import { DRAKE, OGRE } from "../../formats/stat-blocks/blocks.testkit";
import { profileOfStats } from "../../formats/stat-blocks/profile";
import { readStatBlocks } from "../../formats/stat-blocks/read";
import { gameOf } from "../game";
import { hero, planOf } from "../table.testkit";
import { GameTable } from "./games.testkit";

const stats = {
  name: "Hill brute",
  ac: 12,
  hp: 40,
  speed: 30,
  initiative: -1,
  attacks: [{ name: "Club", toHit: 5, damage: "2d6 + 3 bludgeoning" }],
};
const foe = (id, at, more) => ({ id, at, side: "monsters", ...more });
const profilesOf = (text) => readStatBlocks(text).monsters.map(profileOfStats);

test("a scenario's tokens have their stats, sheet or ready-made character", () => {
  const t = new GameTable("d20", [
    foe("brute", [1, 1], { stats }),
    foe("big", [3, 1], { stats: { ...stats, size: "large" } }),
    foe("hurt", [6, 1], { sheet: { max_hp: 20, hp: 7 } }),
    foe("rat", [7, 1], { readyMade: "sewer-rat" }),
  ]);
  expect(t.sheet("brute")).toMatchObject({
    hp: 40,
    ac: 12,
    attacks: [{ bonus: 5, damage: "2d6+3", type: "bludgeoning", reach: 5 }],
  });
  expect([t.character("big").size, t.sheet("hurt").hp, t.sheet("rat").hp]).toEqual([2, 7, 5]);
});

test("at a table of another game, they wait for theirs", () => {
  const t = new GameTable("ultramicrolite20", [
    foe("brute", [1, 1], { stats }),
    foe("rat", [7, 1], { readyMade: "sewer-rat" }),
  ]);
  t.do(t.gm, { type: "configure", game: "d20" });
  expect([t.sheet("brute").hp, t.sheet("rat").hp]).toEqual([40, 5]);
});

test("a fault names its token", () => {
  const t = new GameTable("d20", []);
  const add = (more) =>
    t.try(t.gm, { type: "add-scene", plan: planOf({ tokens: [foe("orc", [1, 1], more)] }) }).message;
  expect(add({ readyMade: "nobody" })).toBe('orc: d20 has no "nobody".');
  expect(add({ sheet: { armour: 3 } })).toMatch(/^orc: .*"armour"/);
  expect(() => add({ stats, sheet: {} })).toThrow("Keep one");
  expect(() => planOf({ game: "usr", tokens: [foe("orc", [1, 1], { stats })] })).toThrow('for the game "d20"');
});

test("stat blocks join the library once, and only from a GM", () => {
  const t = new GameTable("d20", [hero("ann", [0, 0])]);
  const command = { type: "add-to-library", profiles: profilesOf(`${OGRE}\n${DRAKE}`) };
  const names = () => [...t.table.all("library").values()].map(({ name }) => name);
  expect(t.try(t.seatOf("ann"), command).ok).toBe(false);
  t.do(t.gm, command);
  t.do(t.gm, command);
  expect(names()).toEqual(["Ogre", "Kiln Drake"]);
  t.do(t.gm, { type: "add-to-library", profiles: profilesOf(OGRE.replace("59", "70")) });
  expect(names()).toEqual(["Ogre", "Kiln Drake", "Ogre 2"]);
});

test("a burst from a monster catches its neighbours and not itself", () => {
  const [stats] = readStatBlocks(DRAKE).monsters;
  const t = new GameTable("d20", [hero("ann", [4, 2]), foe("drake", [1, 1], { stats })]);
  const action = gameOf(t.table)
    .actions({ id: "", sheet: t.sheet("drake"), hero: false }, {})
    .find(({ label }) => label === "Stamp").id;
  expect(t.act("drake", action, { aim: [2.5, 2.5], faces: [1, 1, 1] }).ok).toBe(true);
  expect([t.sheet("ann").hp, t.sheet("drake").hp]).toEqual([8, 136]);
});
