import { expect, joinAs, openAsGm, pickTool, test, tokensOf } from "../harness";

const VAULT = {
  grid: { kind: "square", columns: 14, rows: 8, feet: 5 },
  walls: [{ from: [8, 0], to: [8, 8] }],
  tokens: [
    { id: "Ida", at: [1, 3], side: "party" },
    { id: "Goblin", at: [12, 3], side: "monsters" },
    { id: "Goblin 2", at: [4, 5], side: "monsters" },
  ],
};

test("a GM at work gives nothing away", async ({ server, newPerson }) => {
  const { gmUrl, playerUrl } = await server.makeTable(VAULT);
  const gm = await openAsGm(await newPerson(), gmUrl);
  const player = await joinAs(await newPerson(), playerUrl, "Mira", "Ida");
  const dialog = gm.getByRole("dialog");
  const press = (name) => gm.getByRole("button", { name, exact: true }).click();
  const seen = tokensOf(player).locator("strong");

  await test.step("a covered scene with walls offers sight, and not everything", async () => {
    await pickTool(gm, "Fog and lighting");
    await press("Reset the fog");
    await dialog.getByRole("radio", { name: "Covered", exact: true }).click();
    await press("Reset");
    await pickTool(gm, "Fog and lighting");
    await expect(gm.getByRole("button", { name: "Reveal by sight" })).toBeVisible();
    await expect(gm.getByRole("button", { name: "Reveal all" })).toBeHidden();
    await press("Reveal by sight");
    await expect(seen).toHaveText(["Ida", "Goblin"]);
  });

  await test.step("Enter picks an icon, and the monster comes under another name", async () => {
    await press("Add token");
    await dialog.getByRole("textbox", { name: "Name" }).fill("Werewolf");
    await dialog.getByLabel("Find an icon").fill("wolf");
    const icon = dialog.getByRole("button", { name: /^Icon: / }).first();
    await icon.waitFor();
    await dialog.getByLabel("Find an icon").press("Enter");
    await dialog.getByLabel("What players call it").fill("Old man");
    await press("Add");
    await expect(tokensOf(player)).toContainText("Old man");
    await expect(seen).toHaveCount(3);
    await expect(tokensOf(gm)).toContainText("Players: Old man");
  });

  await test.step("a hidden hero stays with her player", async () => {
    await tokensOf(gm).getByRole("button", { name: /^Ida/ }).first().click();
    await gm.keyboard.press("h");
    await expect(tokensOf(player)).toContainText("Hidden");
    await expect(seen).toHaveCount(3);
  });
});
