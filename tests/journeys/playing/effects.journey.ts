import { clickMap, dragMap, expect, joinAs, logOf, openAsGm, PHONE, say, square, tapMap, test } from "../harness";

const press = (within, name: string) => within.getByRole("button", { name, exact: true }).click();
const region = (page, name: string) => page.getByRole("region", { name, exact: true });

async function choose(page, menu: string, item: string | RegExp) {
  await press(page, menu);
  await page.getByRole("menuitem", { name: item }).click();
}

/** The GM, and Pat on a phone, who plays Ada. */
async function sitDown({ server, newPerson }, game: string, ada: object, monsters: object[]) {
  const tokens = [
    { id: "ada", name: "Ada", at: [3, 3], side: "party", ...ada },
    ...monsters.map((each, i) => ({ id: `monster${i}`, side: "monsters", ...each })),
  ];
  const links = await server.makeTable({ game, grid: { kind: "square", columns: 10, rows: 7, feet: 5 }, tokens });
  const [gm, player] = await Promise.all([newPerson(), newPerson(PHONE)]);
  await Promise.all([openAsGm(gm, links.gmUrl), joinAs(player, links.playerUrl, "Pat", "Ada")]);
  return { gm, player, bar: region(player, "Ada's actions") };
}

test("d20: typed initiative, an opportunity attack with advantage, a breath for half and a death save", async ({
  server,
  newPerson,
}) => {
  const attacks = [{ name: "Sword", bonus: 30, damage: "20" }, { name: "Boot" }];
  const sheet = { max_hp: 20, hp: 20, attacks, saves: [{ ability: "dex", bonus: 30 }] };
  const powers = [{ name: "Breath", damage: "41", type: "fire", shape: "cone", feet: 30 }];
  const { gm, player, bar } = await sitDown({ server, newPerson }, "d20", { sheet }, [
    { name: "Goblin", at: [4, 3], readyMade: "ditch-goblin" },
    { name: "Drake", at: [3, 0], sheet: { powers } },
  ]);

  await press(gm, "Start encounter");
  await expect(logOf(gm).locator(".initiative .line-row")).toHaveCount(3);
  await choose(gm, "Encounter menu", "Change the turn order");
  for (const [name, number] of Object.entries({ Goblin: "40", Ada: "35", Drake: "30" })) {
    await gm.getByRole("textbox", { name: `${name}'s initiative` }).fill(number);
    await gm.keyboard.press("Enter");
  }
  const rows = gm.getByRole("row");
  await expect(rows).toHaveText([/Goblin Turn/, /Ada/, /Drake/]);
  await rows.last().dragTo(rows.nth(1), { sourcePosition: { x: 150, y: 15 }, targetPosition: { x: 150, y: 3 } });
  await expect(rows).toHaveText([/Goblin/, /Drake/, /Ada/]);
  await press(gm, "Close");

  await clickMap(gm, square(4, 3));
  await press(gm, "Conditions");
  await press(gm, "Prone");
  await press(gm, "Close");
  await dragMap(gm, [square(4, 3), square(7, 3)]);
  await press(gm, "End turn");
  const reaction = region(player, "Reaction");
  await expect(reaction).toContainText("Advantage: Target is prone");
  await press(reaction, "Attack");
  await expect(logOf(gm)).toContainText("Goblin gets no farther");

  await press(gm, "Breath");
  await clickMap(gm, square(3, 3));
  await press(region(gm, "Action"), "Use");
  await expect(logOf(gm)).toContainText("Saves 20 damage");
  await expect(bar).toContainText("Dying");

  await press(gm, "End turn");
  await expect(region(player, "Called check")).toBeVisible();
  await press(region(player, "Called check"), "Roll");
  await expect(logOf(gm)).toContainText("Ada: Death save");
});

test("USR: a miss is rerolled for a Narrative Point, and a player delays", async ({ server, newPerson }) => {
  const { gm, player, bar } = await sitDown({ server, newPerson }, "usr", { sheet: { action: "d4", narrative: 3 } }, [
    { name: "Knight", at: [4, 3], sheet: { action: "d12", armor: "3" } },
  ]);
  await tapMap(player, square(4, 3));
  await press(region(player, "Action"), "Attack");
  await expect(region(player, "Reaction")).toBeVisible();
  await press(region(player, "Reaction"), "Reroll");
  await expect(bar).toContainText("Narrative Points 2 of 7");

  await press(gm, "Start encounter");
  await choose(gm, "Encounter menu", "Change the turn order");
  await gm.getByRole("textbox", { name: "Ada's initiative" }).fill("40");
  await gm.keyboard.press("Enter");
  await choose(player, "Encounter menu", "Let the next one go first");
  await expect(region(player, "Encounter")).toContainText("Knight's turn");
});

test("Free play: bars are typed on, and conditions and a roll go to a whole selection", async ({
  server,
  newPerson,
}) => {
  const { gm, player, bar } = await sitDown({ server, newPerson }, "free", { readyMade: "mage" }, [
    { name: "Wolf 1", at: [5, 2], readyMade: "wolf" },
    { name: "Wolf 2", at: [5, 4], readyMade: "wolf" },
  ]);
  for (const [name, typed, shown] of [
    ["Health", "-7", "5 of 12"],
    ["Health", "+3", "8 of 12"],
    ["Energy", "-2", "4 of 6"],
  ]) {
    await bar.getByRole("button", { name }).tap();
    await bar.getByRole("textbox").fill(typed);
    await player.keyboard.press("Enter");
    await expect(bar).toContainText(`${name} ${shown}`);
  }
  await choose(player, "Ada: menu", "Conditions");
  await press(player, "Inspired");
  await player.getByRole("textbox", { name: "Condition" }).fill("Soaked");
  await press(player, "Add condition");
  await expect(logOf(gm)).toContainText("Ada is Soaked");

  await clickMap(gm, square(5, 2));
  await gm.keyboard.down("Shift");
  await clickMap(gm, square(5, 4));
  await gm.keyboard.up("Shift");
  await press(gm, "Conditions");
  await press(gm, "Burning");
  await expect(logOf(gm)).toContainText("Wolf 1 and Wolf 2 are Burning");
  await press(gm, "Close");
  await press(gm, "Harm or heal");
  await gm.getByRole("textbox", { name: "Amount" }).fill("2");
  await gm.keyboard.press("Enter");
  await say(gm, "/roll 1d1+4");
  await choose(gm, "Apply 5 to the selection", "Harm by 5");
  await clickMap(gm, square(8, 0));
  await clickMap(gm, square(5, 4));
  await expect(region(gm, "Wolf 2's actions")).toContainText("Health 5 of 12");
});
