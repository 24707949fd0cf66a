import type { Page } from "@playwright/test";
import { button, clickMap, dragMap, expect, joinAs, logOf, openAsGm, square, test } from "../harness";

const DUEL = {
  grid: { kind: "square", columns: 10, rows: 8, feet: 5 },
  tokens: [
    { id: "k", name: "Knight", at: [1, 3], side: "party" },
    { id: "b", name: "Brute", at: [5, 3], side: "monsters" },
  ],
};

const barOf = (page: Page) => page.getByRole("region", { name: "Encounter" });

async function fromMenu(page: Page, menu: string, item: string) {
  await button(page, menu).click();
  await page.getByRole("menuitem", { name: item }).click();
}

test("a turn played offline lands in that turn or in none", async ({ server, newPerson }) => {
  const { gmUrl, playerUrl } = await server.makeTable(DUEL);
  const gm = await openAsGm(await newPerson(), gmUrl);
  const player = await joinAs(await newPerson(), playerUrl, "Ada", "Knight");
  await button(gm, "Start encounter").click();
  await expect(barOf(gm)).toContainText("Round 1");
  if (await barOf(gm).getByText("Brute's turn").isVisible()) await fromMenu(gm, "Encounter menu", "Let the next one");
  await expect(barOf(player)).toContainText("Your turn");

  await player.context().setOffline(true);
  await expect(player.getByText("Offline.")).toBeVisible();
  await dragMap(player, [square(1, 3), square(4, 3)]);
  await clickMap(player, square(5, 3));
  await button(player, "Attack").click();
  await expect(barOf(player)).toContainText("Move 3 · No action");
  await button(player, "End turn").click();

  await button(gm, "End turn").dblclick({ delay: 150 });
  await expect(barOf(gm)).toContainText(/Brute's turn.*Round 1/);
  await button(gm, "End turn").click();
  await expect(barOf(gm)).toContainText(/Knight's turn.*Round 2/);

  await player.context().setOffline(false);
  await expect(player.getByText("Dropped: Knight's move, Knight's attack and End turn.")).toBeVisible();
  await expect(barOf(player)).toContainText(/Your turn.*Round 2 · Move 6 · 1 action/);
  await expect(logOf(gm)).not.toContainText("Knight → Brute");

  await fromMenu(gm, "Encounter menu", "End encounter");
  await fromMenu(gm, "Menu", "Take a night's rest");
  await expect(gm.getByRole("checkbox", { name: "Knight" })).toBeChecked();
  await expect(gm.getByRole("checkbox", { name: "Brute" })).not.toBeChecked();
  await button(gm, "Rest").click();
  await expect(logOf(player)).toContainText("The party rests");
});
