import { expect, type Locator, type Page } from "@playwright/test";
import { boardReady } from "./board";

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
