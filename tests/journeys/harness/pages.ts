import { expect, type Locator, type Page } from "@playwright/test";
import { boardReady } from "./board";

export function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole("button", { name, exact: true });
}

export async function openAsGm(page: Page, gmUrl: string): Promise<Page> {
  await page.goto(gmUrl);
  await boardReady(page);
  return page;
}

/** Types a name and, if one is given, takes that character. */
export async function joinAs(page: Page, playerUrl: string, name: string, character?: string): Promise<Page> {
  await page.goto(playerUrl);
  await page.getByRole("textbox", { name: "Your name" }).fill(name);
  await page.getByRole("button", { name: "Join", exact: true }).click();
  if (character) {
    const offer = page.getByRole("button", { name: `Play as ${character}` });
    await offer.click();
    await expect(offer).toBeHidden();
    await boardReady(page);
  }
  return page;
}

/** Presses a tool's button on the rail or, if it has none there, its row in the rail's menu. */
export async function pickTool(page: Page, name: string): Promise<void> {
  const rail = page.getByRole("region", { name: "Tools", exact: true });
  const tool = button(rail, name);
  const menu = rail.locator("[aria-haspopup]");
  await tool.or(menu).first().waitFor();
  if (await tool.isVisible()) return tool.click();
  await menu.click();
  await page.getByRole("menuitem", { name: new RegExp(`^${name}`) }).click();
}

export function logOf(page: Page): Locator {
  return page.getByRole("log");
}

export function tokensOf(page: Page): Locator {
  return page.getByRole("list", { name: "Tokens" });
}

export async function say(page: Page, text: string): Promise<void> {
  const chat = page.getByRole("textbox", { name: "Chat" });
  await chat.fill(text);
  await chat.press("Enter");
}
