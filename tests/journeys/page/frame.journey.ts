import type { Page } from "@playwright/test";
import { button, clickMap, dragMap, expect, joinAs, logOf, openAsGm, say, square, test, tokensOf } from "../harness";

const AMBUSH = {
  grid: { kind: "square", columns: 10, rows: 8, feet: 5 },
  tokens: [
    { id: "a", name: "Archer", at: [1, 2], side: "party" },
    { id: "k", name: "Knight", at: [1, 4], side: "party" },
    { id: "b", name: "Brute", at: [6, 2], side: "monsters", hidden: true },
    { id: "l", name: "Lurker", at: [7, 3], side: "monsters", hidden: true },
  ],
};

async function fromMenu(page: Page, menu: string, item: string) {
  await button(page, menu).click();
  await page.getByRole("menuitem", { name: item }).click();
}

test("a GM runs the turn order, the chat and the seats", async ({ server, newPerson }) => {
  const { gmUrl, playerUrl } = await server.makeTable(AMBUSH);
  const gm = await openAsGm(await newPerson(), gmUrl);
  const player = await joinAs(await newPerson(), playerUrl, "Ada Lee", "Archer");
  const orderOn = (page: Page) => page.getByRole("list", { name: "Turn order" }).getByRole("listitem");
  const chatOn = (page: Page) => page.getByRole("textbox", { name: "Chat" });
  await expect(button(gm, "Who is here: GM, Ada Lee")).toBeVisible();

  await test.step("an ambush takes two actions", async () => {
    await expect(tokensOf(player)).not.toContainText("Brute");
    await dragMap(gm, [
      [5.2, 1.2],
      [8.5, 4.5],
    ]);
    await gm.getByRole("region", { name: "Encounter" }).getByRole("button", { name: "Reveal and roll" }).click();
    await expect(orderOn(player)).toHaveCount(4);
  });

  await test.step("the order is changed and stepped back", async () => {
    const names = async (page: Page) => (await orderOn(page).allTextContents()).map((text) => text.split(",")[0]);
    const [first, second, third, last] = await names(gm);
    await fromMenu(gm, "Encounter menu", "Change the turn order");
    await button(gm, `Move ${last} earlier`).click();
    await expect.poll(() => names(player)).toEqual([first, second, last, third]);
    await button(gm, `Remove ${third}`).click();
    await expect(orderOn(player)).toHaveCount(3);
    await button(gm, "Close").click();
    await button(gm, "End turn").click();
    await expect(orderOn(player).nth(1)).toHaveAttribute("aria-current", "true");
    await fromMenu(gm, "Encounter menu", "Step back a turn");
    await expect(orderOn(player).first()).toHaveAttribute("aria-current", "true");
    await fromMenu(gm, "Encounter menu", "End encounter");
    await expect(orderOn(player)).toHaveCount(0);
  });

  await test.step("the GM undoes an attack from its line", async () => {
    await clickMap(gm, square(1, 4), { button: "right" });
    await gm.getByRole("menuitem", { name: "Go up" }).click();
    await expect(tokensOf(player)).toContainText("Height 1");
    await fromMenu(player, "Actions for Brute", "Move next to Brute");
    await expect(tokensOf(player)).toContainText("1 space");
    await fromMenu(player, "Actions for Brute", "Attack Brute");
    await button(gm, /^Undo: Archer → Brute/).click();
    await expect(logOf(player)).toContainText("GM undid");
  });

  await test.step("chat completes a name, keeps a refused line and recalls an old one", async () => {
    await chatOn(gm).fill("/w ad");
    await chatOn(gm).press("Tab");
    await gm.keyboard.type("behind you\n");
    await expect(logOf(player).locator(".private")).toContainText("behind you");
    await say(player, "/gmrol d20");
    await expect(player.getByRole("alert")).toContainText("/gmrol");
    await expect(chatOn(player)).toHaveValue("/gmrol d20");
    await chatOn(gm).press("ArrowUp");
    await expect(chatOn(gm)).toHaveValue("/w Ada Lee behind you");
  });

  await test.step("settings and pause reach the player", async () => {
    await fromMenu(gm, "Menu", "Table settings");
    await gm.getByRole("textbox", { name: "Table name" }).fill("Night raid");
    await gm.getByRole("checkbox", { name: "Show players the monsters' numbers" }).click();
    await button(gm, "Done").click();
    await expect(player).toHaveTitle(/Night raid/);
    await fromMenu(player, "Actions for Brute", "Sheet");
    await button(player, "Close the sheet").click();
    await fromMenu(gm, "Menu", "Pause play");
    await expect(player.getByText("Paused.", { exact: true })).toBeVisible();
    await button(gm, "Resume").click();
    await expect(player.getByText("Paused.", { exact: true })).toBeHidden();
  });

  await test.step("a message written offline is shown as unsent, and arrives", async () => {
    await server.stop();
    await expect(player.getByText("Offline.")).toBeVisible();
    await say(player, "Anyone there?");
    await expect(logOf(player)).toContainText("Not sent yet: Anyone there?");
    await server.start();
    await expect(logOf(gm)).toContainText("Anyone there?");
  });

  await test.step("a dialog whose command is answered late doesn't close the next one", async () => {
    await fromMenu(gm, "Menu", "Change the grid");
    await gm.getByRole("spinbutton", { name: "Columns" }).fill("12");
    await server.stop();
    await button(gm, "Apply").click();
    await button(gm, "Cancel").click();
    await fromMenu(gm, "Menu", "New scene");
    await expect(gm.getByText("1 action will be sent")).toBeVisible();
    await server.start();
    await expect(player.getByText("Offline.")).toBeHidden();
    await expect(gm.getByText(/will be sent|Waiting for the server/)).toBeHidden();
    await button(gm.getByRole("dialog", { name: "New scene" }), "Close").click();
  });

  await test.step("the GM hands over a character, removes the seat and replaces the link", async () => {
    await button(gm, /^Who is here/).click();
    await gm.getByRole("combobox", { name: "Player of Knight" }).selectOption("Ada Lee");
    await expect(tokensOf(player).getByRole("listitem").filter({ hasText: "Knight" })).toContainText("Yours");
    await button(gm, "Remove Ada Lee").click();
    await button(gm, "Remove the seat").click();
    await expect(player.getByRole("heading", { name: "This seat is closed" })).toBeVisible();
    await button(gm, "Close").click();
    await button(gm, "Invite").click();
    const link = gm.getByRole("textbox", { name: "Player link" });
    const old = await link.inputValue();
    await button(gm, "Replace link").click();
    await button(gm, "Replace it").click();
    await expect(link).not.toHaveValue(old);
    await button(player, "Reload").click();
    await expect(player.getByRole("alert")).toContainText("Ask the GM for a new one");
  });
});
