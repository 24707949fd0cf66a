import { momentOf, scriptBytes, watchFor } from "../tests/journeys/harness/meters";
import type { Benchmark } from "./benchmark";
import { serveBare } from "./browser/bare-server";
import { atTable, type BenchTable, cameraOf, median, openForTiles, SHARP } from "./browser/table";

const ROUNDS = 7;

interface Opening {
  readonly ms: number;
  /** When the map first drew and took input, which is before its picture has come. */
  readonly shownMs: number;
  readonly script: number;
}

/** From the start of the navigation to the frame after `ready` first matches, with nothing cached. */
async function timeOpening(table: BenchTable, url: string, ready: string): Promise<Opening> {
  const page = await table.newPage();
  await watchFor(page, ready);
  await page.goto(url, { waitUntil: "commit" });
  const ms = await momentOf(page);
  const script = await scriptBytes(page);
  const shownMs = await page.evaluate<number>("mapShown");
  await page.close();
  return { ms, shownMs, script };
}

/** A player's own link, until the map takes input and its picture is sharp, against Pixi showing those same tiles. */
export const benchmark: Benchmark = (scene) =>
  atTable(scene, async (table) => {
    const first = await table.newPage();
    const tiles = await openForTiles(first, table.player, table.picture);
    const bare = await serveBare(await cameraOf(first), tiles, []);
    await first.close();
    try {
      const [ours, baseline]: Opening[][] = [[], []];
      for (let round = 0; round < ROUNDS; round++) {
        ours.push(await timeOpening(table, table.player.url, SHARP));
        baseline.push(await timeOpening(table, bare.url, '[data-picture="sharp"]'));
      }
      const kilobytes = (runs: readonly Opening[]): number =>
        Math.round(median(runs.map(({ script }) => script)) / 1000);
      return {
        ours: median(ours.map(({ ms }) => ms)),
        baseline: median(baseline.map(({ ms }) => ms)),
        unit: "ms",
        note: `${tiles.length} tiles; takes input at ${Math.round(median(ours.map(({ shownMs }) => shownMs)))} ms; ${kilobytes(ours)} kB of compressed script before the map shows, against ${kilobytes(baseline)} kB`,
      };
    } finally {
      bare.close();
    }
  });
