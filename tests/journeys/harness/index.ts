import { type BrowserContextOptions, test as base, expect, type Locator, type Page } from "@playwright/test";
import { boardReady } from "./board";
import { TestServer } from "./server";

export { LAN_HOST } from "../../../scripts/chromium";
export * from "./board";
export { onHost } from "./server";
export { expect };

export const PHONE: BrowserContextOptions = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

interface Fixtures {
  /** A page in a browser context of its own, as another person has. An uncaught error in it fails the test. */
  newPerson(options?: BrowserContextOptions): Promise<Page>;
}

export const test = base.extend<Fixtures, { server: TestServer }>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await new TestServer().start();
      await use(server);
      await server.remove();
    },
    { scope: "worker" },
  ],
  newPerson: async ({ browser }, use) => {
    const pages: Page[] = [];
    const errors: string[] = [];
    await use(async (options) => {
      const page = await (await browser.newContext({ reducedMotion: "reduce", ...options })).newPage();
      page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
      pages.push(page);
      return page;
    });
    for (const page of pages) await page.context().close();
    expect(errors).toEqual([]);
  },
});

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
