import type { Page } from "@playwright/test";
import { expect, joinAs, logOf, openAsGm, PHONE, square, tapMap, test, tokensOf } from "../harness";

function duel(kind: string) {
  return {
    grid: { kind, columns: 8, rows: 5, feet: 5 },
    tokens: [
      { id: "a", name: "Archer", at: [1, 2], side: "party" },
      { id: "b", name: "Brute", at: [5, 2], side: "monsters" },
    ],
  };
}

async function giveArcherTheTurn(gm: Page) {
  await gm.getByRole("button", { name: "Start encounter" }).click();
  const first = await gm.getByRole("list", { name: "Turn order" }).locator("[aria-current=true]").textContent();
  if (first?.includes("Brute")) await gm.getByRole("button", { name: "End turn" }).click();
}

async function tabTo(page: Page, name: string) {
  const target = page.getByRole("button", { name, exact: true });
  await target.waitFor();
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`Tab never reached ${name}`);
}

test("a player takes a whole turn by touch, at 360 by 740", async ({ server, newPerson }) => {
  const { gmUrl, playerUrl } = await server.makeTable(duel("square"));
  const gm = await openAsGm(await newPerson(), gmUrl);
  const phone = await joinAs(await newPerson(PHONE), playerUrl, "Ada", "Archer");
  const tap = (name: string) => phone.getByRole("button", { name, exact: true }).tap();
  await tap("Got it");
  await giveArcherTheTurn(gm);
  await expect(phone).toHaveTitle(/Your turn/);

  await tapMap(phone, square(1, 2));
  await tapMap(phone, square(4, 2));
  await tap("Move");
  await expect(logOf(gm)).toContainText("Archer moves 3 spaces");
  await expect(phone.getByRole("region", { name: "Encounter" })).toContainText("Move 3 · 1 action");

  await tapMap(phone, square(5, 2));
  await tap("Attack");
  await expect(logOf(gm)).toContainText("Archer → Brute");
  await expect(phone.getByRole("region", { name: "Encounter" })).toContainText("No action");

  await tap("End turn");
  await expect(phone.getByRole("region", { name: "Encounter" })).toContainText("Brute's turn");
  await expect(phone).not.toHaveTitle(/Your turn/);
});

test("a player joins and takes a whole turn by keyboard alone, on hexes", async ({ server, newPerson }) => {
  const { gmUrl, playerUrl } = await server.makeTable(duel("hex-pointy"));
  const gm = await openAsGm(await newPerson(), gmUrl);
  const player = await newPerson();
  const { keyboard } = player;
  const heard = player.getByRole("region", { name: "Announcements" });
  const brute = tokensOf(player).getByRole("listitem").filter({ hasText: "Brute" });

  await player.goto(playerUrl);
  await expect(player.getByRole("textbox", { name: "Your name" })).toBeFocused();
  await keyboard.type("Ada\n");
  await tabTo(player, "Play as Archer");
  await keyboard.press("Enter");
  await expect(brute).toContainText("4 spaces east · no cover");
  await giveArcherTheTurn(gm);
  await expect(heard).toContainText("Your turn, Archer.");

  await keyboard.press("ArrowRight");
  await keyboard.press("Enter");
  await expect(heard).toContainText("Archer moves 1 space east.");
  await expect(brute).toContainText("3 spaces east");

  await tabTo(player, "Actions for Brute");
  await keyboard.press("Enter");
  await expect(player.getByRole("menuitem", { name: "Attack Brute" })).toBeFocused();
  await keyboard.press("ArrowDown");
  await expect(player.getByRole("menuitem", { name: "Move next to Brute" })).toBeFocused();
  await keyboard.press("Enter");
  await expect(brute).toContainText("1 space east");

  await keyboard.press("t");
  await expect(brute).toContainText("Target");
  await keyboard.press("Enter");
  await expect(logOf(gm)).toContainText("Archer → Brute");

  await test.step("shortcuts don't fire while typing", async () => {
    await keyboard.press("/");
    await keyboard.type("there we are\n");
    await expect(logOf(gm)).toContainText("there we are");
    await expect(player).toHaveTitle(/Your turn/);
    await keyboard.press("Escape");
  });

  await keyboard.press("Control+k");
  await expect(player.getByRole("combobox", { name: "Command" })).toBeFocused();
  await keyboard.type("end tu");
  await expect(player.getByRole("menuitem")).toHaveCount(1);
  await expect(player.getByRole("combobox", { name: "Command" })).toHaveAttribute("aria-activedescendant", /.+/);
  await keyboard.press("Enter");
  await expect(heard).toContainText("Brute's turn.");
});
