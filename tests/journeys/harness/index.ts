import { type BrowserContextOptions, test as base, expect, type Page } from "@playwright/test";
import { TestServer } from "./server";

export { LAN_HOST } from "../../../scripts/chromium";
export * from "./board";
export * from "./pages";
export { onHost } from "./server";
export { expect };

export const PHONE: BrowserContextOptions = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

interface Fixtures {
  /** This journey's own, with seeded dice. */
  server: TestServer;
  /** A page in a browser context of its own, as another person has. An uncaught error in it fails the test. */
  newPerson(options?: BrowserContextOptions): Promise<Page>;
}

const SEEDED_DICE = ["--import", new URL("seeded-dice.js", import.meta.url).href];

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  server: async ({}, use) => {
    const server = await new TestServer(SEEDED_DICE).start();
    await use(server);
    await server.remove();
  },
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
