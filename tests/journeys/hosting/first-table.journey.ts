import type { Page } from "@playwright/test";
import sharp from "sharp";
import { createGrid } from "../../../src/map/grid";
import {
  boardReady,
  clickMap,
  dragMap,
  dropFile,
  expect,
  joinAs,
  LAN_HOST,
  logOf,
  onHost,
  pickTool,
  say,
  test,
  tokensOf,
} from "../harness";

const [COLUMNS, ROWS, PIXELS] = [14, 7, 40];

/** Two rooms with a door between them, over a picture. */
async function squareMap() {
  const create = { width: COLUMNS * PIXELS, height: ROWS * PIXELS, channels: 3, background: "#8a7a5c" };
  const line = (top, bottom) => [top, bottom].map((y) => ({ x: 8, y }));
  return {
    format: 0.3,
    resolution: { map_origin: { x: 0, y: 0 }, map_size: { x: COLUMNS, y: ROWS }, pixels_per_grid: PIXELS },
    line_of_sight: [line(0, 2), line(3, ROWS)],
    portals: [{ bounds: line(2, 3), closed: true }],
    image: (await sharp({ create }).png().toBuffer()).toString("base64"),
  };
}

/** The same rooms on hexes, whose row 2 has its centres at y = 2.31. */
async function hexMap() {
  return {
    grid: { kind: "hex-pointy", columns: COLUMNS, rows: ROWS, feet: 5 },
    walls: [
      { from: [8, 0], to: [8, 1.8] },
      { from: [8, 1.8], to: [8, 2.8], kind: "door" },
      { from: [8, 2.8], to: [8, 7] },
    ],
  };
}

async function placeToken(gm: Page, name: string, point) {
  await gm.getByRole("button", { name: "Add token" }).click();
  await gm.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  await gm.getByRole("button", { name: "Place by clicking" }).click();
  await expect(gm.getByRole("dialog")).toBeHidden();
  await clickMap(gm, point);
  await expect(tokensOf(gm)).toContainText(name);
  await gm.getByRole("button", { name: "Done" }).click();
}

const STORIES = [
  { kind: "square", file: "rooms.dd2vtt", map: squareMap, door: [8, 2.5], hostname: LAN_HOST },
  { kind: "hex-pointy", file: "rooms.json", map: hexMap, door: [8, 2.3], hostname: "127.0.0.1" },
];

for (const { kind, file, map, door, hostname } of STORIES) {
  test(`a GM and a player fight on a ${kind} map at ${hostname}`, async ({ server, newPerson }) => {
    const { centre } = createGrid({ kind, columns: COLUMNS, rows: ROWS, feet: 5 });
    const gm = await newPerson();
    const player = await newPerson();
    const both = (check) => Promise.all([gm, player].map(check));

    await test.step("the GM makes a table and drops in a map", async () => {
      await gm.goto(onHost(server.hostUrl, hostname));
      expect(await gm.evaluate(() => isSecureContext)).toBe(hostname !== LAN_HOST);
      await gm.getByRole("button", { name: "New table", exact: true }).click();
      await gm.getByRole("button", { name: "Make the table" }).click();
      await boardReady(gm);
      await gm.getByRole("button", { name: "Add token" }).waitFor();
      await dropFile(gm, file, JSON.stringify(await map()));
      await expect(gm.getByRole("dialog")).toContainText("1 door");
      await gm.getByRole("button", { name: "Done" }).click();
    });

    await test.step("the GM paints rubble and places tokens", async () => {
      await pickTool(gm, "Terrain");
      await dragMap(gm, [centre([5, 3]), centre([5, 6]), centre([5, 0])]);
      await placeToken(gm, "Wren", centre([2, 2]));
      await placeToken(gm, "Cellar rat", centre([11, 2]));
    });

    await test.step("a player follows the invitation and takes a character", async () => {
      await gm.getByRole("button", { name: "Invite" }).click();
      await expect(gm.getByRole("img", { name: "QR code of the link" })).toBeVisible();
      await gm.getByRole("button", { name: "Copy link" }).click();
      await expect(gm.getByRole("button", { name: "Copied" })).toBeVisible();
      const link = await gm.getByRole("textbox", { name: "Player link" }).inputValue();
      expect(new URL(link).hostname).toBe(hostname);
      await gm.getByRole("button", { name: "Close" }).click();
      await joinAs(player, link, "Mira", "Wren");
      await expect(tokensOf(player)).toContainText("Wren");
      await expect(tokensOf(player)).not.toContainText("Cellar rat");
    });

    await test.step("in an encounter, the player moves within the rate", async () => {
      await gm.getByRole("button", { name: "Start encounter" }).click();
      const whose = await gm.getByRole("list", { name: "Turn order" }).locator("[aria-current=true]").innerHTML();
      if (whose.includes("Cellar rat")) await gm.getByRole("button", { name: "End turn" }).click();
      await expect(player.getByRole("button", { name: "End turn" })).toBeVisible();

      await dragMap(player, [centre([2, 2]), centre([1, 2])]);
      await expect(logOf(player)).toContainText("Wren moves 1 space");
      await dragMap(player, [centre([1, 2]), centre([7, 2])]);
      await expect(player.getByText("Needs 7, you have 5").first()).toBeVisible();
      await player.getByRole("button", { name: "Undo" }).click();
      await expect(logOf(player)).toContainText("Mira undid a move");
      await dragMap(player, [centre([2, 2]), centre([7, 2])]);
      await both((page) => expect(logOf(page)).toContainText("Wren moves 5 spaces at a cost of 6"));
    });

    const shotOn = (page: Page) => logOf(page).locator(".line", { hasText: "Wren → Cellar rat: Longbow" });
    const ratOn = (page: Page) => tokensOf(page).getByRole("listitem").filter({ hasText: "Cellar rat" });
    const expectShot = async () => {
      // Wren's +11 can't miss the rat.
      await both((page) => expect(shotOn(page)).toContainText("Hit"));
      await both((page) => expect(ratOn(page)).toContainText(/wounds 1/i));
      await expect(shotOn(gm)).toContainText("AC");
      await expect(shotOn(player)).not.toContainText("AC");
      const dice = await both((page) => shotOn(page).locator(".part-die").innerText());
      expect(dice[0]).toMatch(/\d/);
      expect(dice[1]).toBe(dice[0]);
      return dice[0];
    };

    const die = await test.step("the player opens the door and shoots", async () => {
      await clickMap(player, door);
      await expect(ratOn(player)).toBeVisible();
      await clickMap(player, centre([11, 2]));
      await player.getByRole("button", { name: "Attack", exact: true }).click();
      return expectShot();
    });

    await test.step("it is all still there after a restart", async () => {
      await server.restart();
      await say(player, "Still here?");
      await expect(logOf(gm)).toContainText("Still here?");
      await both((page) => page.reload());
      expect(await expectShot()).toBe(die);
      await expect(player.getByRole("button", { name: "End turn" })).toBeVisible();
    });
  });
}
