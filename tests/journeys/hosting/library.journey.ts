import type { Page } from "@playwright/test";
import sharp from "sharp";
import { OGRE } from "../../../src/formats/stat-blocks/blocks.testkit";
import { boardReady, button, expect, joinAs, onHost, PHONE, test, tokensOf } from "../harness";

const rows = (page: Page, list: string) => page.getByRole("list", { name: list, exact: true }).getByRole("listitem");

async function fromMenu(page: Page, of: string, item: string) {
  await button(page, `More for ${of}`).click();
  await page.getByRole("menuitem", { name: item }).click();
}

test("a GM preps at one table and reuses it at another, and a player brings their character", async ({
  server,
  newPerson,
}) => {
  const host = await newPerson();
  const second = await server.makeTable();

  await test.step("a scene is duplicated, and saved with a monster", async () => {
    await host.goto(onHost(server.hostUrl));
    await button(host, "Play the sample skirmish").click();
    await boardReady(host);
    await host.getByRole("tab", { name: "Scenes" }).click();
    await rows(host, "Scenes").getByRole("button", { name: /^More/ }).click();
    await host.getByRole("menuitem", { name: "Duplicate" }).click();
    await expect(rows(host, "Scenes")).toHaveText([/Players here/, / 2.*Private/]);
    await button(host, "Library").click();
    await button(host, "Save this scene").click();
    await expect(rows(host, "Library")).toHaveCount(1);
    await button(host, "Close").click();
  });

  const saved = await test.step("a character is exported", async () => {
    await host.getByRole("tab", { name: "Tokens" }).click();
    await tokensOf(host)
      .getByRole("button", { name: /Goblin/ })
      .first()
      .click();
    await host.keyboard.press("ControlOrMeta+k");
    await host.getByRole("combobox").last().fill("Save to the host");
    await host.getByRole("menuitem", { name: "Save to the host's library" }).click();
    await expect(host.getByText("In the host's library as Goblin")).toBeVisible();
    await tokensOf(host).getByRole("button").first().click();
    await host.getByRole("application").press("Enter");
    await button(host.locator(".sheet-card"), "Edit").click();
    const [download] = await Promise.all([host.waitForEvent("download"), button(host, "Export").click()]);
    return { path: await download.path(), name: download.suggestedFilename().replace(".sightline", "") };
  });

  await test.step("the host adds a prop and a stat block", async () => {
    await host.goto(onHost(server.hostUrl));
    const buffer = await sharp({ create: { width: 200, height: 100, channels: 3, background: "#a63" } })
      .png()
      .toBuffer();
    const library = host.getByRole("region", { name: "Your library" });
    await library.locator("input[type=file]").setInputFiles({ name: "cart.png", mimeType: "image/png", buffer });
    await fromMenu(host, "cart", "Name and tags");
    await host.getByRole("textbox", { name: "Tags" }).fill("Ambush, road");
    await button(host, "Save").click();
    await button(host, "Paste").click();
    await host.getByRole("textbox", { name: "Stat blocks" }).fill(OGRE);
    await button(host, "Add").click();
    await expect(rows(host, "Library")).toHaveText([/cart/, /Goblin/, /Ogre.*d20/, /toll house/]);
    await host.getByRole("searchbox").fill("ambush");
    await expect(rows(host, "Library")).toHaveText([/cart.*road/]);
    await expect(rows(host, "Library").locator("img")).toBeVisible();
  });

  await test.step("another table gets the scene and the monster", async () => {
    await button(host, "Open New table").click();
    await boardReady(host);
    await host.getByRole("tab", { name: "Scenes" }).click();
    await button(host, "Library").click();
    await rows(host, "Library").nth(2).waitFor();
    await rows(host, "Library").filter({ hasText: "Scene ·" }).getByRole("button").click();
    await expect(rows(host, "Scenes")).toHaveText([/Private/, /Players here/]);
    await host.getByRole("tab", { name: "Tokens" }).click();
    const goblins = tokensOf(host).getByRole("listitem").filter({ hasText: "Goblin" });
    await goblins.first().waitFor();
    const before = await goblins.count();
    await host.keyboard.press("ControlOrMeta+k");
    await host.getByRole("combobox").last().fill("goblin");
    await host.getByRole("menuitem", { name: /Goblin.*Monster ·/ }).click();
    await expect(goblins).toHaveCount(before + 1);
  });

  await test.step("a player brings the character, on a phone", async () => {
    const player = await joinAs(await newPerson(PHONE), second.playerUrl, "Pat");
    await button(player, "New character").click();
    await player.getByRole("button", { name: /^A file/ }).waitFor();
    await player.getByRole("dialog").locator("input[type=file]").first().setInputFiles(saved.path);
    await expect(player.getByRole("dialog")).toBeHidden();
    await expect(tokensOf(host).getByRole("listitem").filter({ hasText: saved.name })).toHaveCount(2);
  });
});
