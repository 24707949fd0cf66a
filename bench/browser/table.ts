import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, chromium, type Page } from "@playwright/test";
import { launchOptions } from "../../scripts/chromium";
import { answerTo } from "../../src/client/connection/http";
import { post, upload } from "../../src/client/importing/upload";
import type { Picture } from "../../src/map/scene";
import { type Tile, tileBox, tileName, tilesIn } from "../../src/map/tiles";
import type { Imported } from "../../src/sync/pictures";
import type { TokenView } from "../../src/table/view/records";
import { PARTY } from "../../src/tokens/piece";
import { type BareSeat, takeSeat } from "../../tests/journeys/harness/seat";
import { TestServer } from "../../tests/journeys/harness/server";
import type { BenchScene } from "../benchmark";
import type { ShownTile } from "./bare-server";

const WINDOW = { width: 1280, height: 720 };
export const SHARP = '[data-camera][data-picture="sharp"]';

/** The built server with a scene on the stage and its picture cut, and a browser. Each hero has a player. */
export interface BenchTable {
  readonly gm: BareSeat;
  /** Not connected, so that a browser has the seat to itself. */
  readonly player: BareSeat;
  readonly sceneId: string;
  readonly picture: Picture;
  readonly hero: TokenView;
  /** In a context of its own, so with nothing cached. */
  newPage(): Promise<Page>;
}

async function uploadPicture({ link }: BareSeat, scene: BenchScene): Promise<Picture> {
  const { bytes, pixels } = await scene.picture();
  const { kind, columns } = scene.plan.grid;
  const sent = await upload(link, new Blob([new Uint8Array(bytes)]));
  const { picture } = (await post<Imported>(link, "/imports", { upload: sent, grid: { kind, columns } })).plan;
  if (!picture) throw new Error("The picture wasn't taken");
  return { ...picture, pixels, origin: [0, 0] };
}

async function layTable(
  server: TestServer,
  browser: Browser,
  scene: BenchScene,
  closers: (() => unknown)[],
): Promise<BenchTable> {
  const links = await server.makeTable();
  const gm = await takeSeat(links.gmUrl);
  closers.push(() => gm.link.close());
  const picture = await uploadPicture(gm, scene);
  const [sceneId] = await gm.run({ type: "add-scene", plan: { ...scene.plan, picture }, stage: true });
  const heroes = [...gm.link.records.on("tokens", sceneId).values()].filter(({ side }) => side === PARTY);
  const players: BareSeat[] = [];
  for (const hero of heroes) {
    const player = await takeSeat(links.playerUrl, hero.name);
    await player.run({ type: "claim-character", character: hero.id });
    player.link.close();
    players.push(player);
  }
  while ((await answerTo<{ done: number }>(gm.link.request(`/pictures/${picture.id}/progress`))).done < 1)
    await sleep(200);

  const newPage = async (): Promise<Page> => {
    const page = await browser.newPage({ viewport: WINDOW });
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => console.error(error));
    // tsx names the functions that are sent to the page with this helper.
    await page.addInitScript("window.__name = (named) => named");
    return page;
  };
  return { gm, player: players[0], sceneId, picture, hero: heroes[0], newPage };
}

export async function atTable<Result>(
  scene: BenchScene,
  work: (table: BenchTable) => Promise<Result>,
): Promise<Result> {
  const server = await new TestServer().start();
  const closers: (() => unknown)[] = [() => server.remove()];
  try {
    const browser = await chromium.launch(launchOptions());
    closers.push(() => browser.close());
    return await work(await layTable(server, browser, scene, closers));
  } finally {
    for (const close of closers.reverse()) await close();
  }
}

export async function cameraOf(page: Page): Promise<number[]> {
  return ((await page.getByTestId("board").getAttribute("data-camera")) ?? "").split(" ").map(Number);
}

/** Opens a link, and gives the finest tiles on its first screen: the least that a bare page needs for the same. */
export async function openForTiles(page: Page, { url, link }: BareSeat, picture: Picture): Promise<ShownTile[]> {
  const fetched = new Set<string>();
  page.on("response", (response) => {
    const name = response.url().match(/\/tiles\/(\d+\/\d+\/\d+)/)?.[1];
    if (name && response.status() === 200) fetched.add(name);
  });
  await page.goto(url);
  await page.locator(SHARP).waitFor();
  const [x, y, scale] = await cameraOf(page);
  const view = {
    left: -x / scale,
    top: -y / scale,
    right: (WINDOW.width - x) / scale,
    bottom: (WINDOW.height - y) / scale,
  };
  const level = Math.min(...Array.from(fetched, (name) => Number.parseInt(name, 10)));
  const shown = async (tile: Tile): Promise<ShownTile[]> => {
    const name = tileName(tile);
    if (!fetched.has(name)) return [];
    const response = await link.request(`/pictures/${picture.id}/tiles/${name}`);
    return [{ path: `/${name}`, box: tileBox(picture, tile), bytes: new Uint8Array(await response.arrayBuffer()) }];
  };
  const tiles = fetched.size > 0 ? (await Promise.all(tilesIn(picture, level, view).map(shown))).flat() : [];
  if (tiles.length === 0) throw new Error("The first screen has no picture");
  return tiles;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export interface Cost {
  /** The main thread's CPU time, all told and in script alone, in milliseconds. */
  readonly task: number;
  readonly script: number;
}

export async function costOf(page: Page, work: () => Promise<unknown>): Promise<Cost> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const read = async (): Promise<Cost> => {
    const { metrics } = await session.send("Performance.getMetrics");
    const ms = (wanted: string): number => 1000 * (metrics.find(({ name }) => name === wanted)?.value ?? Number.NaN);
    return { task: ms("TaskDuration"), script: ms("ScriptDuration") };
  };
  const before = await read();
  await work();
  const after = await read();
  await session.detach();
  return { task: after.task - before.task, script: after.script - before.script };
}
