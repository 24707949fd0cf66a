// Takes the README's picture: the sample skirmish as a player sees it, lining up a shot.
import { chromium } from "@playwright/test";
import sharp from "sharp";
import { clickMap, square } from "../tests/journeys/harness/board";
import { joinAs, say } from "../tests/journeys/harness/pages";
import { TestServer } from "../tests/journeys/harness/server";
import { installChromiumIfMissing, launchOptions } from "./chromium";

installChromiumIfMissing();
const server = await new TestServer().start();
const browser = await chromium.launch(launchOptions());
try {
  const screen = { viewport: { width: 1440, height: 850 }, reducedMotion: "reduce" } as const;
  const gm = await browser.newPage(screen);
  await gm.goto(server.hostUrl);
  await gm.getByRole("button", { name: "Play the sample skirmish" }).click();
  await gm.getByRole("button", { name: "Invite" }).click();
  const link = await gm.getByRole("textbox", { name: "Player link" }).inputValue();
  await gm.getByRole("button", { name: "Close" }).click();

  const player = await joinAs(await browser.newPage(screen), link, "Mira", "Wren");
  await player.getByRole("button", { name: "Got it" }).click();
  await say(gm, "Goblins at the toll house, and they have seen you.");
  await gm.getByRole("button", { name: "Start encounter" }).click();
  const current = gm.getByRole("list", { name: "Turn order" }).locator("[aria-current=true]");
  for (let turn = await current.innerHTML(); !turn.includes("Wren"); turn = await current.innerHTML()) {
    await gm.getByRole("button", { name: "End turn" }).click();
    while ((await current.innerHTML()) === turn) await gm.waitForTimeout(50);
  }
  await player.keyboard.press("0");
  await clickMap(player, square(11, 4));
  await player.getByRole("button", { name: "Attack", exact: true }).waitFor();
  await player.waitForTimeout(5000);
  await sharp(await player.screenshot())
    .webp({ quality: 88 })
    .toFile("docs/screenshot.webp");
} finally {
  await browser.close();
  await server.remove();
}
