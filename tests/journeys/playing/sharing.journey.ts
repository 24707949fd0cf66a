import type { Page } from "@playwright/test";
import sharp from "sharp";
import { TableApi } from "../../../src/client/api";
import { ONLY } from "../../../src/table/records/play";
import {
  boardReady,
  clickMap,
  dragMap,
  expect,
  hoverMap,
  LAN_HOST,
  onHost,
  onScreen,
  pickTool,
  say,
  square,
  test,
} from "../harness";
import { addMeters, atRest, countsAfter, countsOf, scriptBytes, watchFor } from "../harness/meters";
import { takeSeat } from "../harness/seat";

const SMALL = { viewport: { width: 1000, height: 600 } };
const YARD = {
  grid: { kind: "square", columns: 12, rows: 8, feet: 5 },
  tokens: [
    { id: "Wren", at: [2, 3], side: "party" },
    { id: "Orc", at: [9, 3], side: "monsters" },
  ],
};

async function colorAt(page: Page, point): Promise<number[]> {
  const [x, y] = await onScreen(page, point);
  const shot = await page.screenshot({ clip: { x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 } });
  return [...(await sharp(shot).raw().toBuffer())];
}

const isRed = async (page, point) => colorAt(page, point).then(([red, green]) => red > 180 && green < 100);
const isPaper = async (page, point) => colorAt(page, point).then(([red, , blue]) => red > 200 && blue > 160);

async function seatAnn(playerUrl, gm) {
  const ann = await takeSeat(playerUrl, "Ann");
  const wren = [...gm.link.records.all("tokens").values()].find(({ name }) => name === "Wren");
  await ann.run({ type: "claim-character", character: wren.id });
  ann.link.close();
  return { ann, wren };
}

test("people point, measure, draw and show a picture, and a display follows the GM", async ({ server, newPerson }) => {
  const links = await server.makeTable(YARD);
  const watcher = await takeSeat(links.gmUrl);
  const { ann: seat } = await seatAnn(links.playerUrl, watcher);
  const [gm, ann, tv] = [
    await newPerson(SMALL),
    await newPerson(SMALL),
    await newPerson({ ...SMALL, screen: { width: 1600, height: 1200 } }),
  ];
  await gm.goto(links.gmUrl);
  await ann.goto(seat.url);
  await tv.goto(onHost((await TableApi.of(watcher.link).links()).displayUrl));
  await Promise.all([gm, ann, tv].map(boardReady));

  await test.step("a cursor and a ruler", async () => {
    await hoverMap(ann, square(5, 5));
    await expect(gm.locator(".cursor")).toHaveText("Ann");
    await pickTool(ann, "Ruler");
    await dragMap(ann, [square(2, 5), square(6, 5)]);
    await expect(ann.getByRole("region", { name: "Ruler" })).toContainText("4 spaces · 20 ft");
    await expect.poll(() => isPaper(gm, square(6, 5))).toBe(false);
  });

  await test.step("a stroke that the GM clears, and a template that stays", async () => {
    await ann.keyboard.press("d");
    await dragMap(ann, [square(4, 4), square(7, 4)]);
    await expect.poll(() => isRed(tv, square(5, 4))).toBe(true);
    await pickTool(gm, "Draw");
    await gm.getByRole("button", { name: "Clear the sketch" }).click();
    await expect.poll(() => isPaper(tv, square(5, 4))).toBe(true);
    await ann.keyboard.press("x");
    await clickMap(ann, square(6, 4));
    await expect.poll(() => [...watcher.link.records.all("templates").values()]).toMatchObject([{ origin: [6, 4] }]);
  });

  await test.step("a one-inch grid, pulled to a long press", async () => {
    await tv.getByRole("button", { name: "One-inch grid" }).click();
    await tv.getByRole("spinbutton").fill("20");
    await tv.getByRole("button", { name: "Use one-inch spaces" }).click();
    await expect(tv.getByTestId("board")).toHaveAttribute("data-camera", / 100$/);
    await pickTool(gm, "Draw");
    await hoverMap(gm, [9, 5]);
    await gm.keyboard.down("Shift");
    await gm.mouse.down();
    const fromMiddle = async (point) => onScreen(tv, point).then(([x, y]) => Math.hypot(x - 500, y - 300));
    await expect.poll(() => fromMiddle([9, 5])).toBeLessThan(4);
    await gm.mouse.up();
    await gm.keyboard.up("Shift");
    await gm.getByRole("button", { name: "Steer the display" }).click();
    await expect.poll(() => fromMiddle([6, 4])).toBeLessThan(100);
    await expect(tv.getByTestId("board")).toHaveAttribute("data-camera", / 100$/);
  });

  await test.step("a picture for everyone", async () => {
    const buffer = await sharp({ create: { width: 60, height: 40, channels: 3, background: "teal" } })
      .png()
      .toBuffer();
    await gm.getByRole("button", { name: "Menu", exact: true }).click();
    await gm.getByRole("menuitem", { name: "Show a picture" }).click();
    await gm
      .getByRole("dialog")
      .locator("input[type=file]")
      .setInputFiles({ name: "map.png", mimeType: "image/png", buffer });
    const shown = (page) => page.getByRole("img", { name: /^Picture, / });
    for (const page of [ann, tv]) await expect(shown(page)).toHaveJSProperty("naturalWidth", 60);
    await gm.getByRole("button", { name: "Stop showing" }).click();
    for (const page of [ann, tv]) await expect(shown(page)).toBeHidden();
  });
  watcher.link.close();
});

test("a player's board is small, rests when idle, renders no panel in a drag, and outlives its GPU", async ({
  server,
  newPerson,
}) => {
  const links = await server.makeTable(YARD);
  const gm = await takeSeat(links.gmUrl);
  const { ann, wren } = await seatAnn(links.playerUrl, gm);
  const bob = await takeSeat(links.playerUrl, "Bob");
  // Over plain HTTP on a LAN a browser takes gzip, not brotli.
  const page = await addMeters(await newPerson(SMALL));
  await watchFor(page, "[data-camera]");
  await page.goto(onHost(ann.url, LAN_HOST));
  const script = await scriptBytes(page);
  expect(script).toBeGreaterThan(100_000);
  expect(script).toBeLessThanOrEqual(400_000);
  await page.getByRole("button", { name: "Ruler" }).waitFor();

  await test.step("idle, though a cursor moves and people talk", async () => {
    const { frames } = await atRest(page);
    bob.link.publish({ scene: wren.scene, cursor: [4, 4] });
    await gm.run({ type: "chat", text: "Still here" });
    await expect(page.locator(".cursor .marker-name")).toBeVisible();
    await expect(page.getByRole("log")).toContainText("Still here");
    expect((await countsAfter(page, 30)).frames).toBe(frames);
  });

  await test.step("a drag", async () => {
    await dragMap(page, [square(2, 3), square(3, 3)], async () => {
      const before = await atRest(page);
      for (const column of [4, 5, 6, 7]) await hoverMap(page, square(column, 4));
      const after = await countsAfter(page, 2);
      expect(before.commits).toBeGreaterThan(0);
      expect(after.commits).toBe(before.commits);
      expect(after.frames - before.frames).toBeGreaterThanOrEqual(4);
    });
    await expect.poll(() => gm.link.records.get("tokens", wren.id).at).toEqual([7, 4]);
  });

  await test.step("a lost context, given back or not", async () => {
    await page.keyboard.press("Escape");
    const blank = square(10, 1);
    await expect.poll(() => isPaper(page, blank)).toBe(true);
    const token = await colorAt(page, [7.2, 4.5]);
    for (const givenBack of [true, false]) {
      const { frames } = await atRest(page);
      await page.locator(".board canvas").evaluate(async (canvas, restore) => {
        const loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
        const lost = new Promise((resolve) => canvas.addEventListener("webglcontextlost", () => setTimeout(resolve)));
        loser.loseContext();
        await lost;
        if (restore) loser.restoreContext();
      }, givenBack);
      await expect.poll(async () => (await countsOf(page)).frames).toBeGreaterThan(frames);
      await expect.poll(() => isPaper(page, blank)).toBe(true);
      await expect.poll(() => colorAt(page, [7.2, 4.5]).then(([red]) => Math.abs(red - token[0]))).toBeLessThan(60);
      await expect(page.getByText("Drawing the map again")).toBeHidden();
    }
  });
  gm.link.close();
});

test("without WebGL the page says so, and chat still works", async ({ server, newPerson }) => {
  const page = await newPerson(SMALL);
  await page.addInitScript("HTMLCanvasElement.prototype.getContext = () => null");
  await page.goto((await server.makeTable(YARD)).gmUrl);
  await expect(page.getByRole("alert")).toContainText("WebGL is off or missing");
  await say(page, "No map here");
  await expect(page.getByRole("log")).toContainText("No map here");
});

test("a player's first script is as small at a table that plays a game file", async ({ server, newPerson }) => {
  const links = await server.makeTable({ ...YARD, game: "d20" });
  const ann = await takeSeat(links.playerUrl, "Ann");
  expect(ann.link.records.get("settings", ONLY)?.gameFile).toBeDefined();
  const page = await newPerson(SMALL);
  await watchFor(page, "[data-camera]");
  await page.goto(onHost(ann.url, LAN_HOST));
  expect(await scriptBytes(page)).toBeLessThanOrEqual(400_000);
  ann.link.close();
});
