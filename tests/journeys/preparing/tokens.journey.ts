import sharp from "sharp";
import { clickMap, expect, hoverMap, joinAs, openAsGm, square, test, tokensOf } from "../harness";

const CAMP = {
  grid: { kind: "square", columns: 14, rows: 8, feet: 5 },
  tokens: [{ id: "Ida", at: [1, 3], side: "party" }],
};

test("the GM casts an ambush, then takes the party to another scene", async ({ server, newPerson }) => {
  const { gmUrl, playerUrl } = await server.makeTable(CAMP);
  const gm = await openAsGm(await newPerson(), gmUrl);
  const player = await joinAs(await newPerson(), playerUrl, "Mira", "Ida");
  const dialog = gm.getByRole("dialog");
  const thugs = (page) => tokensOf(page).getByRole("listitem").filter({ hasText: "Thug" });
  const press = async (keys) => {
    await expect(dialog).toBeHidden();
    await gm.keyboard.press(keys);
  };

  await test.step("hidden, numbered copies from a name and a picture", async () => {
    const create = { width: 90, height: 60, channels: 3, background: "#3a7" };
    const buffer = await sharp({ create }).png().toBuffer();
    await gm.getByRole("button", { name: "Add token" }).click();
    await dialog.getByRole("textbox", { name: "Name" }).fill("Thug");
    await dialog.locator("input[type=file]").setInputFiles({ name: "thug.png", mimeType: "image/png", buffer });
    await expect(dialog.getByRole("button", { name: "Name only" })).toBeVisible();
    await dialog.getByLabel("How many", { exact: true }).fill("3");
    await dialog.getByRole("checkbox", { name: "Hidden" }).check();
    await dialog.getByRole("button", { name: "Add", exact: true }).click();
    await expect(thugs(gm)).toHaveText([/Thug/, /Thug 2/, /Thug 3/]);
    await expect(thugs(player)).toHaveCount(0);
    await press("h");
    await expect(thugs(player)).toHaveCount(3);
  });

  await test.step("copy, paste, remove and undo", async () => {
    await press("ControlOrMeta+c");
    await hoverMap(gm, square(11, 2));
    await press("ControlOrMeta+v");
    await expect(thugs(player)).toHaveCount(6);
    await press("Delete");
    await expect(thugs(player)).toHaveCount(3);
    await press("ControlOrMeta+z");
    await expect(thugs(player)).toHaveCount(6);
  });

  await test.step("a new scene stays private until the party is brought there", async () => {
    await gm.getByRole("tab", { name: "Scenes" }).click();
    await gm.getByRole("button", { name: "New scene" }).click();
    await dialog.getByRole("button", { name: /^Make/ }).click();
    await expect(gm.getByRole("list", { name: "Scenes" }).getByRole("listitem")).toHaveText([
      /Players here/,
      /Private/,
    ]);
    await gm.getByRole("button", { name: "Bring the party here" }).click();
    await clickMap(gm, square(8, 8));
    await expect(thugs(player)).toHaveCount(0);
    await expect(tokensOf(player)).toContainText("Ida");
  });
});
