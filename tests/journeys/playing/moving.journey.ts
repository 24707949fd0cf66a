import type { Page } from "@playwright/test";
import { clickMap, dragMap, expect, hoverMap, joinAs, logOf, openAsGm, square, test, tokensOf } from "../harness";

/** Wren is two steps from a shut door, and an orc stands three spaces beyond it. */
function guardroom(kind: string): object {
  return {
    grid: { kind, columns: 14, rows: 8, feet: 5 },
    walls: [
      { from: [3, 0], to: [3, 2] },
      { from: [3, 2], to: [3, 3], kind: "door" },
      { from: [3, 3], to: [3, 8] },
    ],
    tokens: [
      { id: "Wren", at: [0, 2], side: "party" },
      { id: "Orc", at: [5, 2], side: "monsters" },
    ],
  };
}

async function giveWrenTheTurn(gm: Page): Promise<void> {
  await gm.getByRole("button", { name: "Start encounter" }).click();
  const current = gm.getByRole("list", { name: "Turn order" }).locator("[aria-current=true]");
  if ((await current.textContent())?.includes("Orc")) await gm.getByRole("button", { name: "End turn" }).click();
  await expect(current).toContainText("Wren");
}

async function expectWrenIn(page: Page, column: number): Promise<void> {
  await expect(tokensOf(page).getByRole("listitem").first()).toContainText(`column ${column + 1}, row 3`);
}

test("a whole turn by keyboard alone, on squares", async ({ server, newPerson }) => {
  const { gmUrl, playerUrl } = await server.makeTable(guardroom("square"));
  const gm = await openAsGm(await newPerson(), gmUrl);
  await giveWrenTheTurn(gm);
  await gm.close();
  const page = await joinAs(await newPerson(), playerUrl, "Kim", "Wren");
  const plan = page.getByRole("region", { name: "Planned move" });
  const press = async (...keys: string[]): Promise<void> => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await expectWrenIn(page, 0);

  await press("Escape", "n", "Numpad3", "Numpad9", "ArrowRight");
  await expect(plan).toContainText("There is no way through.");
  await press("ArrowLeft");
  await expect(page.getByRole("status").filter({ hasText: "To 2 spaces east. Costs 2, 4 left." })).toBeAttached();
  await press("Enter");
  await expectWrenIn(page, 2);
  await press("o");
  await expect(tokensOf(page)).toContainText("Orc");

  await press("t", "Numpad6", "Numpad6");
  await expect(plan).toContainText("Costs 2, 2 left. Clear shot from here.");
  await press("Enter");
  await expectWrenIn(page, 4);
  await press("ArrowLeft", "ArrowLeft", "ArrowLeft");
  await expect(plan).toContainText("Needs 3, you have 2.");
  await press("Escape", "Enter");
  await expect(logOf(page)).toContainText(/Wren.*Orc.*(Hit|Miss)/i);
  await press("e");
  await expect(page.getByRole("button", { name: "End turn" })).toBeHidden();
});

test("a move by ruler, round a waypoint and through a door that the GM unlocks", async ({ server, newPerson }) => {
  const { gmUrl, playerUrl } = await server.makeTable(guardroom("none"));
  const gm = await openAsGm(await newPerson(), gmUrl);
  await giveWrenTheTurn(gm);
  await gm.keyboard.press("Shift+O");
  const door = gm.getByRole("region", { name: "Door" });
  await door.getByRole("button", { name: "Lock" }).click();
  await expect(door).toContainText("Locked door");

  const page = await joinAs(await newPerson(), playerUrl, "Kim", "Wren");
  await dragMap(page, [square(0, 2), square(2, 2)]);
  await expectWrenIn(page, 2);
  await clickMap(page, [3, 2.5]);
  await expect(page.getByText("The door is locked.").first()).toBeVisible();
  await clickMap(gm, [3, 2.5]);
  await door.getByRole("button", { name: "Open" }).click();
  await expect(tokensOf(page)).toContainText("Orc");

  await dragMap(page, [square(2, 2), square(8, 2)]);
  await expect(page.getByText(/Needs 6(\.1)?, you have (4|3\.9)\./).first()).toBeVisible();
  await dragMap(page, [square(2, 2), [3.5, 2.5]], async () => {
    await page.keyboard.press("f");
    await hoverMap(page, [3.5, 0.7]);
  });
  await expect(tokensOf(page).getByRole("listitem").first()).toContainText("column 4, row 1");
  await expect(logOf(page)).toContainText(/Wren moves 2\.[89] spaces/);
});
