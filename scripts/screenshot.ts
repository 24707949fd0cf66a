// Takes two pictures of the sample skirmish: a strip of it for the host's page, and a player's shot for the README.
import { chromium } from "@playwright/test";
import sharp from "sharp";
import { boardReady, clickMap, onScreen, square } from "../tests/journeys/harness/board";
import { joinAs, say } from "../tests/journeys/harness/pages";
import { TestServer } from "../tests/journeys/harness/server";
import { installChromiumIfMissing, launchOptions } from "./chromium";

installChromiumIfMissing();
const server = await new TestServer().start();
const browser = await chromium.launch(launchOptions());
try {
  const screen = { viewport: { width: 1440, height: 850 }, reducedMotion: "reduce" } as const;
  const gm = await browser.newPage({ ...screen, deviceScaleFactor: 1.5 });
  await gm.goto(server.hostUrl);
  await gm.getByRole("button", { name: "Play the sample skirmish" }).click();
  await boardReady(gm);
  await gm.waitForTimeout(3000);
  const [[x, y], [right, bottom]] = [await onScreen(gm, [1, 3.7]), await onScreen(gm, [21.5, 9.7])];
  await sharp(await gm.screenshot({ clip: { x, y, width: right - x, height: bottom - y } }))
    .webp({ quality: 80 })
    .toFile("src/ui/host/sample.webp");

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
