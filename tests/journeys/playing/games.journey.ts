import type { Locator, Page } from "@playwright/test";
import { boardReady, clickMap, expect, joinAs, logOf, openAsGm, square, test, tokensOf } from "../harness";

const dialogOf = (page: Page) => page.getByRole("dialog");
const cardOf = (page: Page) => page.getByRole("region", { name: "Action", exact: true });
const sheetOf = (page: Page) => page.getByRole("region", { name: /'s sheet$/ });
const promptOf = (page: Page) => page.getByRole("region", { name: "Called check" });
const barOf = (page: Page, name: string) => page.getByRole("region", { name: `${name}'s actions` });
const rowOf = (page: Page, name: string) =>
  tokensOf(page)
    .getByRole("listitem")
    .filter({ has: page.getByText(name, { exact: true }) });
const press = (within: Page | Locator, name: string) => within.getByRole("button", { name, exact: true }).click();
const set = (within: Locator, name: string, value: number) =>
  within.getByRole("spinbutton", { name, exact: true }).fill(String(value));
const choose = (within: Locator, name: string, label: string) =>
  within.getByRole("combobox", { name, exact: true }).selectOption({ label });
const monster = (name: string, at: number[]) => ({ id: name, name, at, side: "monsters" });

/** A GM's table of this game, and a player who has opened the dialog for a new character and typed its name. */
async function sitDown({ server, newPerson }, game: string, hero: string, [columns, rows]: number[], tokens: object[]) {
  const links = await server.makeTable({ grid: { kind: "square", columns, rows, feet: 5 }, tokens });
  const [gm, player] = await Promise.all([newPerson(), newPerson()]);
  await Promise.all([openAsGm(gm, links.gmUrl), joinAs(player, links.playerUrl, "Ada")]);
  if (game !== "Ultramicrolite20") {
    await press(gm, "Menu");
    await gm.getByRole("menuitem", { name: "Table settings" }).click();
    await choose(dialogOf(gm), "Game", game);
    await press(gm, "Change the game");
    await press(gm, "Done");
  }
  await press(player, "New character");
  await player
    .getByRole("dialog", { name: `New ${game} character` })
    .getByLabel("Character's name")
    .fill(hero);
  return { gm, player };
}

async function openSheet(gm: Page, name: string) {
  await press(gm, `Actions for ${name}`);
  await gm.getByRole("menuitem", { name: "Sheet" }).click();
}

async function editSheet(gm: Page, name: string, numbers: Record<string, number>) {
  await openSheet(gm, name);
  await press(sheetOf(gm), "Edit");
  for (const [field, value] of Object.entries(numbers)) await set(dialogOf(gm), field, value);
  await press(dialogOf(gm), "Save");
  await expect(dialogOf(gm)).toBeHidden();
  await press(gm, "Close the sheet");
}

async function addToNextRoll(gm: Page, name: string, value: number) {
  await openSheet(gm, name);
  await set(sheetOf(gm), "Add to its next roll", value);
  await press(gm, "Close the sheet");
}

/** Sets up the selected token's sword, with its options open. */
async function aimAt(gm: Page, name: string, target: string) {
  await press(barOf(gm, name), "Sword");
  await press(gm, "Choose from a list");
  await gm.getByRole("menuitem", { name: target }).click();
  await press(cardOf(gm), "Options");
}

const turnOf = (gm: Page) => gm.getByRole("list", { name: "Turn order" }).locator("[aria-current=true]");

async function endTurn(gm: Page) {
  const whose = await turnOf(gm).textContent();
  await gm.getByRole("button", { name: "End turn" }).click();
  await expect(turnOf(gm)).not.toHaveText(whose ?? "");
}

/** Whatever the initiative, the GM ends turns until it is this token's. */
async function waitForTurn(gm: Page, name: string) {
  while (!(await turnOf(gm).textContent())?.includes(name)) await endTurn(gm);
}

test("Ultramicrolite20: a character is made, falls, is struck down and makes a death save", async ({
  server,
  newPerson,
}) => {
  const { gm, player } = await sitDown(
    { server, newPerson },
    "Ultramicrolite20",
    "Kit",
    [2, 2],
    [monster("Ghoul", [1, 1])],
  );
  const form = dialogOf(player);
  await set(form, "Strength", 4);
  await expect(form).toContainText("Ability points: 2 points too many");
  await expect(form.getByRole("button", { name: "Create" })).toBeDisabled();
  await set(form, "Mind", 0);
  await expect(form).toContainText("Ability points: 0 of 7 left");
  await press(form, "Create");
  await expect(barOf(player, "Kit")).toContainText("Wounds 0 of 3");

  await test.step("the GM changes a player's attack, which is two clicks, and keeps its defence secret", async () => {
    await rowOf(gm, "Kit").getByRole("button").first().click();
    await aimAt(gm, "Kit", "Ghoul");
    await set(cardOf(gm), "Add to roll", 40);
    await set(cardOf(gm), "Armor", 6);
    await press(cardOf(gm), "Save for Ada to roll");
    await boardReady(player);
    await clickMap(player, square(1, 1));
    await expect(cardOf(player)).toContainText("+2 Physical +4 Strength +2 Sword +40 GM");
    await expect(cardOf(player)).not.toContainText("%");
    await press(cardOf(player), "Attack");
    await expect(logOf(gm)).toContainText("vs AC 17 Hit 1 wound");
    await expect(logOf(player)).toContainText("Hit 1 wound");
    await expect(logOf(player)).not.toContainText("vs AC");
  });

  await test.step("the GM calls for a fall, and the player rolls it", async () => {
    await press(gm, "Call for a check");
    await choose(dialogOf(gm), "Check or hazard", "Fall");
    await set(dialogOf(gm), "Feet fallen", 15);
    await set(dialogOf(gm), "Wounds on a failure", 2);
    await press(gm, "Ask them to roll");
    await press(promptOf(gm), "Options");
    await set(promptOf(gm), "Add to roll", -40);
    await press(promptOf(gm), "Save for Ada to roll");
    await expect(promptOf(player)).toContainText("−40 GM");
    await press(promptOf(player), "Roll");
    await expect(barOf(player, "Kit")).toContainText("Wounds 2 of 3");
  });

  await test.step("the GM changes a modifier, sees the chance, and fells the hero", async () => {
    await gm.getByRole("button", { name: "Start encounter" }).click();
    await waitForTurn(gm, "Ghoul");
    await aimAt(gm, "Ghoul", "Kit");
    await expect(cardOf(gm)).toContainText("55%");
    await set(cardOf(gm), "Add to roll", 9);
    await expect(cardOf(gm)).toContainText("100%");
    await press(cardOf(gm), "Attack");
    await expect(barOf(player, "Kit")).toContainText("Dying");
  });

  await addToNextRoll(gm, "Kit", -40);
  await waitForTurn(gm, "Kit");
  await expect(logOf(player)).toContainText("Death save");
  await expect(barOf(player, "Kit")).toContainText("Saves failed 1 of 3");
});

test("Rank20: an Adept builds an area spell, aims it on the map and fells two of the three caught", async ({
  server,
  newPerson,
}) => {
  const tokens = [
    { id: "Guide", at: [0, 1], side: "party" },
    monster("Imp", [5, 1]),
    monster("Hag", [6, 0]),
    monster("Ogre", [4, 2]),
    monster("Rat", [9, 1]),
  ];
  const { gm, player } = await sitDown({ server, newPerson }, "Rank20", "Zed", [10, 7], tokens);
  const form = dialogOf(player);
  await choose(form, "Class", "Adept");
  await set(form, "STR", 2);
  await expect(form).toContainText("Stat points: 2 of 10 left");
  await set(form, "INT", 5);
  await press(form, "Create");
  await addToNextRoll(gm, "Zed", 40);
  await gm.getByRole("button", { name: "Start encounter" }).click();
  await waitForTurn(gm, "Zed");

  const card = cardOf(player);
  await press(barOf(player, "Zed"), "Build a spell");
  await expect(card).toContainText("Roll +49");
  await set(card, "Hits dealt", 2);
  await expect(card).toContainText("Roll +45");
  await choose(card, "Area", "Radius");
  await expect(card).toContainText("Roll +41");
  await press(card, "Aim");
  await clickMap(player, square(5, 1));
  await expect(card.getByRole("listitem")).toHaveText([/Hag/, /Imp/, /Ogre/]);

  await test.step("the GM raises the defence of one of them", async () => {
    await rowOf(gm, "Zed").getByRole("button").first().click();
    await press(barOf(gm, "Zed"), "Build a spell");
    await choose(cardOf(gm), "Area", "Radius");
    await press(cardOf(gm), "Aim");
    await boardReady(gm);
    await clickMap(gm, square(5, 1));
    await press(cardOf(gm), "Options");
    await choose(cardOf(gm), "Change for one target", "Ogre");
    await set(cardOf(gm).getByRole("group", { name: "Against Ogre" }), "Takes 10", 99);
    await expect(cardOf(gm).getByRole("listitem")).toHaveText([/Hag · 100%/, /Imp · 100%/, /Ogre · 0%/]);
    await press(cardOf(gm), "Save for Ada to roll");
    await expect(cardOf(gm)).toBeHidden();
  });
  await press(card, "Cast");

  await expect(logOf(player).getByText("Unconscious")).toHaveCount(2);
  for (const name of ["Imp", "Hag"]) await expect(rowOf(gm, name)).toContainText("Unconscious");
  for (const name of ["Ogre", "Rat"]) await expect(rowOf(gm, name)).not.toContainText("Unconscious");
  await expect(barOf(player, "Zed")).toContainText(/Spells cast 1 of 4.*Action used/);

  await test.step("a condition of any name runs out with its rounds", async () => {
    await openSheet(gm, "Zed");
    await press(gm, "Change conditions");
    await gm.getByRole("textbox", { name: "Condition" }).fill("Singed");
    await set(gm.getByRole("form", { name: "Conditions" }), "Rounds (0 is endless)", 1);
    for (const name of ["Add condition", "Close", "Close the sheet"]) await press(gm, name);
    await expect(barOf(player, "Zed")).toContainText("Singed (1 round)");
    await endTurn(gm);
    await waitForTurn(gm, "Zed");
    await expect(barOf(player, "Zed")).not.toContainText("Singed");
  });

  await test.step("the dice tray rolls for everyone", async () => {
    for (const name of ["Dice tray", "Add a d6", "Add a d6", "Increase Plus", "Roll 2d6+1"]) await press(player, name);
    await expect(logOf(gm)).toContainText(/2d6\+1.*d6 \d d6 \d/);
  });
});

test("Icosahedron: a Fighter rolls scores, is Wounded and slowed, and fells a foe with a Whirlwind", async ({
  server,
  newPerson,
}) => {
  const { gm, player } = await sitDown(
    { server, newPerson },
    "Icosahedron",
    "Ulf",
    [2, 2],
    [monster("Imp", [1, 0]), monster("Hag", [1, 1])],
  );
  const form = dialogOf(player);
  await choose(form, "Talent", "Backstab");
  await expect(form).toContainText("a Fighter can't take Backstab");
  await choose(form, "Talent", "Whirlwind Attack");
  await press(form, "Create and roll scores");
  await expect(logOf(gm)).toContainText("Rolled Charisma");
  const sheet = player.getByRole("dialog", { name: "Ulf" });
  const score = (name: string) => sheet.getByRole("button", { name: new RegExp(`^${name} \\d`) });
  const charisma = await score("Charisma").locator("b").innerText();
  await score("Charisma").click();
  await score("Strength").click();
  await expect(score("Strength")).toHaveText(`Strength ${charisma}`);
  await press(sheet, "Save");
  await expect(sheet).toBeHidden();

  // Whatever was rolled, Ulf now has Fortitude 1 and 10 hit points. No dice give a 19, so there is a change to save.
  await editSheet(gm, "Ulf", { Strength: 9, Constitution: 9, Intelligence: 19 });
  await press(gm, "Call for a check");
  await choose(dialogOf(gm), "Check or hazard", "Take damage");
  await press(gm, "Apply");
  const bar = barOf(player, "Ulf");
  await expect(bar).toContainText(/Damage 1 of 10.*Move 5.*Wounded/);

  await gm.getByRole("button", { name: "Start encounter" }).click();
  await waitForTurn(gm, "Ulf");
  await rowOf(gm, "Ulf").getByRole("button").first().click();
  await aimAt(gm, "Ulf", "Imp");
  await set(cardOf(gm).getByRole("group", { name: "Modifiers" }), "Add to roll", 40);
  await set(cardOf(gm).getByRole("group", { name: "Damage d10" }), "Add to amount", 20);
  await press(cardOf(gm), "Attack");
  await expect(rowOf(player, "Imp")).toContainText("Down");
  await expect(bar).toContainText(/Action used.*Whirlwind/);

  await clickMap(player, square(1, 1));
  await expect(cardOf(player)).toContainText("−1 Wounded");
  await player.keyboard.press("Enter");
  await expect(logOf(gm)).toContainText(/Hag: Sword.*(Hit|Miss)/);
});
