import type { Page } from "@playwright/test";
import sharp from "sharp";
import { uploadPicture } from "../../../src/client/importing/small-pictures";
import { tileName, tilesIn, topLevel } from "../../../src/map/tiles";
import { MESSAGE } from "../../../src/sync/protocol";
import { terrainId } from "../../../src/table/records/layout";
import { planOf } from "../../../src/table/table.testkit";
import { accepted, linkTo, seatBy, settled } from "../../server/people";
import { clickMap, dragMap, expect, joinAs, logOf, say, square, test, tokensOf } from "../harness";

const [COLUMNS, ROWS, PIXELS] = [16, 7, 80];
const MARKER_COLOR = "#ff00ff";

/** Two rooms with a door between them. The far one's floor is the marker colour, from half a space past the wall. */
async function twoRooms(): Promise<Buffer> {
  const floor = (columns, background) => ({
    create: { width: columns * PIXELS, height: ROWS * PIXELS, channels: 3, background },
  });
  const picture = sharp(floor(COLUMNS, "#6b8a5c")).composite([
    { input: floor(7.5, MARKER_COLOR), left: 8.5 * PIXELS, top: 0 },
  ]);
  const line = (top, bottom) => [top, bottom].map((y) => ({ x: 8, y }));
  const map = {
    format: 0.3,
    resolution: { map_origin: { x: 0, y: 0 }, map_size: { x: COLUMNS, y: ROWS }, pixels_per_grid: PIXELS },
    line_of_sight: [line(0, 2), line(3, 5), line(6, ROWS)],
    portals: [{ bounds: line(2, 3), closed: true }],
    image: (await picture.png().toBuffer()).toString("base64"),
  };
  return Buffer.from(JSON.stringify(map));
}

/** Decoded without its alpha, since a see-through pixel would still be a leak. */
async function markerPixels(image: Buffer): Promise<number> {
  const pixels = await sharp(image).removeAlpha().raw().toBuffer();
  let count = 0;
  for (let i = 0; i < pixels.length; i += 3) if (Math.min(pixels[i], pixels[i + 2]) - pixels[i + 1] > 60) count++;
  return count;
}

/** Keeps every socket frame and every reply that a page gets. */
async function wiretap(page: Page) {
  const frames: Buffer[] = [];
  const replies: { image: boolean; body: Buffer }[] = [];
  const heard = { sockets: 0, authorization: "" };
  page.on("websocket", (socket) => {
    heard.sockets++;
    socket.on("framereceived", ({ payload }) => frames.push(Buffer.from(payload)));
  });
  await page.route("**/api/**", async (route) => {
    heard.authorization = route.request().headers().authorization ?? heard.authorization;
    try {
      const response = await route.fetch();
      replies.push({ image: /^image/.test(response.headers()["content-type"]), body: await response.body() });
      await route.fulfill({ response });
    } catch {
      // The server is restarting, or the page has closed.
      await route.abort().catch(() => {});
    }
  });
  return {
    heard,
    found(markers: string[]): string[] {
      // Any other kind of message might hold its text in a form that this search would miss.
      expect(frames.filter((frame) => ![MESSAGE.sync, MESSAGE.awareness, MESSAGE.json].includes(frame[0]))).toEqual([]);
      const all = Buffer.concat([...frames, ...replies.map(({ body }) => body)]);
      return markers.filter((marker) => all.includes(marker));
    },
    images(): Buffer[] {
      return replies.filter(({ image, body }) => image && body.length > 0).map(({ body }) => body);
    },
  };
}

test("a player's browser gets nothing of an unexplored room until its door is opened", async ({
  server,
  newPerson,
}) => {
  const { gmUrl, playerUrl } = await server.makeTable(await twoRooms());
  const gm = linkTo(await seatBy(gmUrl));
  await settled(gm);
  const [[scene, { picture }]] = gm.records.all("scenes");
  gm.editLayout([
    { collection: "walls", id: "MarkerSecretDoor", after: { scene, from: [8, 5], to: [8, 6], kind: "secret-door" } },
    { collection: "walls", id: "MarkerWindow", after: { scene, from: [14, 1], to: [14, 4], kind: "window" } },
    { collection: "terrain", id: terrainId(scene, [11, 2]), after: { scene, at: [11, 2], kind: "growth" } },
    { collection: "lights", id: "MarkerLight", after: { scene, at: [10.5, 2.5], radius: 2, color: "#12ab34" } },
  ]);
  await accepted(gm, {
    type: "add-page",
    page: "note",
    title: "MarkerTitle",
    text: "MarkerNote",
    pin: { scene, at: [4, 4] },
  });
  await settled(gm);
  const face = await sharp({ create: { width: 64, height: 64, channels: 3, background: MARKER_COLOR } })
    .png()
    .toBuffer();
  const goblinsFace = (await uploadPicture(gm, new Blob([face]), "token")).id;
  const tokens = [
    { at: [5, 2], profile: { name: "Wren", hero: true, side: "party" } },
    { at: [6, 3], profile: { name: "Rat", side: "monsters" } },
    { at: [12, 2], profile: { name: "MarkerWight", side: "MarkerSide" } },
    { at: [3, 5], hidden: true, profile: { name: "MarkerGoblin", side: "monsters", look: { picture: goblinsFace } } },
  ];
  const [wren, rat, wight, goblin] = (await accepted(gm, { type: "add-tokens", scene, tokens })).ids;
  const [otherScene] = (await accepted(gm, { type: "add-scene", plan: { ...planOf({}), name: "MarkerScene" } })).ids;
  const behindTheDoor = ["MarkerWight", "MarkerSide", wight, "MarkerWindow", "growth", "MarkerLight", "#12ab34"];
  const neverSeen = [
    "MarkerGoblin",
    goblin,
    goblinsFace,
    "MarkerNote",
    "MarkerScene",
    otherScene,
    "MarkerSecretDoor",
    "secret-door",
  ];
  const markers = [...behindTheDoor, ...neverSeen];

  const player = await newPerson();
  const tap = await wiretap(player);
  const ask = (path: string) =>
    fetch(`${server.origin}/api/tables/${gm.tableId}${path}`, { headers: { authorization: tap.heard.authorization } });
  /** In every tile of every level that the player's key is given. */
  const markerInTiles = async (): Promise<number[]> => {
    const whole = { left: 0, top: 0, right: COLUMNS, bottom: ROWS };
    const levels = Array.from({ length: topLevel(picture) + 1 }, (_, level) => tilesIn(picture, level, whole));
    const count = async (tile) => {
      const response = await ask(`/pictures/${picture.id}/tiles/${tileName(tile)}`);
      expect([200, 204]).toContain(response.status);
      return response.status === 200 ? markerPixels(Buffer.from(await response.arrayBuffer())) : 0;
    };
    return Promise.all(levels.map(async (tiles) => Math.max(...(await Promise.all(tiles.map(count))))));
  };

  await test.step("the player joins, and drags into the shut room without letting go", async () => {
    await joinAs(player, playerUrl, "Mira", "Wren");
    await expect(tokensOf(player)).toContainText("Rat");
    await expect.poll(() => tap.images().length).toBeGreaterThan(0);
    const fog = gm.records.version("fog");
    await dragMap(player, [square(5, 2), square(7, 2), square(11, 2)], () => player.keyboard.press("Escape"));
    await say(player, "Nothing there");
    await expect.poll(() => JSON.stringify([...gm.records.all("log").values()])).toContain("Nothing there");
    expect([gm.records.version("fog"), gm.records.get("tokens", wren).at]).toEqual([fog, [5, 2]]);
  });

  await test.step("there is a fight, in which the GM drags unseen tokens and gives them turns", async () => {
    await accepted(gm, { type: "start-encounter", scene, tokens: [wren, rat, wight, goblin] });
    for (let turn = 0; turn < 4; turn++) {
      const token = gm.records.get("tokens", gm.records.get("encounters", scene).turn);
      if (token.id === wren) {
        await clickMap(player, square(6, 3));
        await player.getByRole("button", { name: "Attack", exact: true }).click();
        await expect(logOf(player)).toContainText("Wren → Rat");
      } else if (token.id !== rat) {
        const to = [token.at[0] + 1, token.at[1]];
        gm.publish({
          scene,
          cursor: square(...to),
          drag: { token: token.id, at: square(...to), path: [token.at, to] },
        });
        await accepted(gm, { type: "move", token: token.id, from: token.at, path: [to] });
      }
      await accepted(gm, { type: "next-turn", scene });
    }
    await accepted(gm, { type: "end-encounter", scene });
  });

  await test.step("the server restarts, and the player reconnects", async () => {
    const { sockets } = tap.heard;
    await server.restart();
    await accepted(gm, { type: "chat", text: "Back again" });
    await expect(logOf(player)).toContainText("Back again");
    expect(tap.heard.sockets).toBeGreaterThan(sockets);
  });

  await test.step("no marker has reached the player, nor can their key fetch one", async () => {
    expect(tap.found(["Wren", "Rat", "Back again", ...markers])).toEqual(["Wren", "Rat", "Back again"]);
    const images = tap.images();
    expect(await Promise.all(images.map(markerPixels))).toEqual(images.map(() => 0));
    expect(await markerInTiles()).toEqual([0, 0, 0]);
    const log = await (await ask(`/log?before=${Number.MAX_SAFE_INTEGER}`)).text();
    expect(["Wren", ...markers].filter((marker) => log.includes(marker))).toEqual(["Wren"]);
    for (const path of [`/pictures/${picture.id}`, `/pictures/${goblinsFace}`, "/export"])
      expect((await ask(path)).ok).toBe(false);
  });

  await test.step("once the door is open, all that is behind it has", async () => {
    await dragMap(player, [square(5, 2), square(6, 2), square(7, 2)]);
    await expect(logOf(player)).toContainText("Wren moves 2 spaces");
    await clickMap(player, [8, 2.5]);
    await expect(tokensOf(player)).toContainText("MarkerWight");
    expect(tap.found(markers)).toEqual(behindTheDoor);
    expect(Math.min(...(await markerInTiles()))).toBeGreaterThan(1_000);
    await expect.poll(async () => markerPixels(await player.screenshot())).toBeGreaterThan(10_000);
  });
  gm.close();
});
