import { expect, joinAs, logOf, openAsGm, test } from "../harness";

const press = (within, name: string) => within.getByRole("button", { name, exact: true }).click();

test("a d20 table is played from a player's seat, whose browser gets the rules from the table", async ({
  server,
  newPerson,
}) => {
  const tokens = [
    { id: "orc", name: "Orc", at: [4, 3], side: "monsters" },
    { id: "ada", name: "Ada", at: [3, 3], side: "party" },
  ];
  const links = await server.makeTable({ grid: { kind: "square", columns: 10, rows: 7, feet: 5 }, tokens });
  const [gm, player] = await Promise.all([newPerson(), newPerson()]);
  await Promise.all([openAsGm(gm, links.gmUrl), joinAs(player, links.playerUrl, "Pat")]);
  await press(gm, "Menu");
  await gm.getByRole("menuitem", { name: "Table settings" }).click();
  await gm.getByRole("combobox", { name: "Game", exact: true }).selectOption({ label: "d20" });
  await press(gm, "Change the game");
  await expect(gm.getByRole("checkbox", { name: "Opportunity attacks" })).toBeChecked();
  await press(gm, "Done");

  await press(player, "Play as Ada");
  await expect(logOf(gm)).toContainText("Pat plays Ada");
  // The first time, the rules came to an open page. Now they come with its first view.
  await player.reload();
  const bar = player.getByRole("region", { name: "Ada's actions" });
  await expect(bar).toContainText("Hit points 10 of 10");
  await press(bar, "Sheet");
  await press(player, "Edit");
  await player.getByRole("spinbutton", { name: "Most hit points" }).fill("24");
  await player.getByRole("spinbutton", { name: "To hit" }).fill("6");
  await press(player, "Save");
  await expect(bar).toContainText("Hit points 24 of 24");

  const sheet = player.getByRole("region", { name: "Ada's sheet" });
  await press(sheet, "Stealth +0");
  await expect(logOf(gm)).toContainText("Stealth check");
  await sheet.getByRole("button", { name: /^Attack .*\+6$/ }).click();
  await press(player, "Choose from a list");
  await player.getByRole("menuitem", { name: /Orc/ }).click();
  const card = player.getByRole("region", { name: "Action", exact: true });
  await press(card, "Advantage");
  await expect(card).toContainText("Roll d20 +6");
  await press(card, "Attack");
  await expect(logOf(gm)).toContainText("Advantage: Chosen");
});
