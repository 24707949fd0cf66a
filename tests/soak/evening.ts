import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type BrowserContextOptions, chromium, type Page, expect as quickExpect } from "@playwright/test";
import sharp from "sharp";
import { launchOptions } from "../../scripts/chromium";
import { Keys } from "../../server/rooms/keys";
import { Ledger } from "../../server/rooms/ledger";
import { LogReader } from "../../server/rooms/log-reader";
import { DataFolder } from "../../server/storage/data-folder";
import { TableStore } from "../../server/storage/table-store";
import { HostApi } from "../../src/client/api";
import type { Link } from "../../src/client/link";
import { SYNC_LIMITS } from "../../src/sync/limits";
import type { LogEntry } from "../../src/table/log";
import type { Table } from "../../src/table/table";
import { viewFor } from "../../src/table/view/view-for";
import { boardReady, clickMap, dragMap, joinAs, logOf, PHONE, say, square, tokensOf } from "../journeys/harness";
import { TestServer } from "../journeys/harness/server";
import { accepted, keyIn, linkTo, settled } from "../server/people";
import { Wire } from "../server/wire";
import { Spectator } from "./spectator";

const expect = quickExpect.configure({ timeout: 60_000 });
const HEROES = ["Ash", "Birch", "Cedar", "Dock"];
const SECRETS = ["Vault Horror", "Hidden Stalker"];
const [OUTAGE_MS, BETWEEN_MS] = [20_000, 40_000];

/** A porch, a hall behind a door, and a sealed vault. */
async function dungeonFile(): Promise<Buffer> {
  const line = (x: number, top: number, bottom: number): object[] => [top, bottom].map((y) => ({ x, y }));
  const picture = sharp({ create: { width: 14 * 40, height: 6 * 40, channels: 3, background: "#8a7a5c" } });
  const map = {
    format: 0.3,
    resolution: { map_origin: { x: 0, y: 0 }, map_size: { x: 14, y: 6 }, pixels_per_grid: 40 },
    line_of_sight: [line(4, 0, 2), line(4, 3, 6), line(10, 0, 6)],
    portals: [{ bounds: line(4, 2, 3), closed: true }],
    image: (await picture.png().toBuffer()).toString("base64"),
  };
  return Buffer.from(JSON.stringify(map));
}

async function makeTableFrom(page: Page, server: TestServer, name: string, buffer: Buffer): Promise<string> {
  await page.goto(server.hostUrl);
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open a file" }).click();
  await (await chooser).setFiles({ name, mimeType: "application/octet-stream", buffer });
  await page.getByRole("button", { name: "Make the table" }).click();
  // An exported table has no summary.
  if (!name.endsWith(".sightline")) await page.getByRole("button", { name: "Done" }).click();
  await boardReady(page);
  return new URL(page.url()).pathname.split("/")[2];
}

/** Returns the ids of the monsters that no player may learn of. */
async function placeCast(gm: Link): Promise<string[]> {
  const scene = gm.records.get("you", "only")?.scene ?? "";
  const tokens = HEROES.flatMap((name, i) => [
    { at: [2, i + 1] as const, profile: { name, hero: true, side: "party", torch: 8 } },
    { at: [5 + i, 2] as const, profile: { name: `Foe of ${name}` } },
  ]);
  await accepted(gm, { type: "add-tokens", scene, tokens });
  const secrets = [
    { at: [12, 2] as const, profile: { name: SECRETS[0] } },
    { at: [1, 0] as const, hidden: true, profile: { name: SECRETS[1] } },
  ];
  return [...((await accepted(gm, { type: "add-tokens", scene, tokens: secrets })).ids ?? [])];
}

function stored(server: TestServer, id: string): { table: Table; log: LogEntry[]; viewOf(seat: string): object } {
  const store = new TableStore(new DataFolder(server.data).tableFile(id), "read");
  try {
    const { table } = new Ledger(store);
    const reader = new LogReader(table, store, new Keys(store));
    const views = Array.from(table.all("seats").keys(), (seat): [string, object] => {
      const lines = reader.before(seat, Number.MAX_SAFE_INTEGER, SYNC_LIMITS.recentLogLines);
      const records = [
        ...viewFor(table, seat),
        ...lines.map((after) => ({ collection: "log", id: after.order, after })),
      ];
      return [seat, asJson(records)];
    });
    return {
      table,
      log: [...store.logBefore(Number.MAX_SAFE_INTEGER)],
      viewOf: (seat) => new Map(views).get(seat) ?? {},
    };
  } finally {
    store.close();
  }
}

function asJson(records: Iterable<{ collection: string; id: unknown; after: unknown }>): object {
  return JSON.parse(
    JSON.stringify(Object.fromEntries(Array.from(records, (each) => [`${each.collection}/${each.id}`, each.after]))),
  );
}

interface Outage {
  readonly noticed: number;
  readonly caughtUp: number;
}

/** Loses the link without a word to either end, and rolls a die into the silence. */
async function outage(wire: Wire, page: Page, label: string): Promise<Outage> {
  const banner = page.getByText("Offline.");
  const start = Date.now();
  wire.silence();
  await banner.waitFor();
  const noticed = Date.now() - start;
  await say(page, `/r d20 ${label}`);
  await expect(page.getByText(/will be sent when it is back/)).toBeVisible();
  await sleep(start + OUTAGE_MS - Date.now());
  const back = Date.now();
  wire.mend();
  await banner.waitFor({ state: "hidden" });
  const caughtUp = Date.now() - back;
  wire.resume();
  await expect(logOf(page)).toContainText(label);
  return { noticed, caughtUp };
}

async function choose(page: Page, token: string, item: string): Promise<void> {
  // On a phone, the panel folds away after each use.
  const unfold = page.getByRole("button", { name: "Unfold the panel" });
  if (await unfold.isVisible()) await unfold.tap();
  await page.getByRole("button", { name: `Actions for ${token}`, exact: true }).click();
  await page.getByRole("menuitem", { name: `${item} ${token}` }).click();
}

/** Plays three rounds, in which each hero attacks once. The GM takes back the first attack. */
async function fight(
  gm: Page,
  link: Link,
  players: readonly Page[],
  untilOnline: () => Promise<unknown>,
): Promise<number> {
  const scene = link.records.get("you", "only")?.scene ?? "";
  const turn = (): string => link.records.get("tokens", link.records.get("encounters", scene)?.turn ?? "")?.name ?? "";
  await gm.getByRole("button", { name: "Start encounter" }).click();
  await expect.poll(turn).not.toBe("");
  let attacks = 0;
  while ((link.records.get("encounters", scene)?.round ?? 0) <= 3) {
    const name = turn();
    const page = players[HEROES.indexOf(name)];
    if (page) {
      if (page === players.at(-1)) await untilOnline();
      await page.getByRole("button", { name: "End turn" }).waitFor();
      await choose(page, `Foe of ${name}`, "Attack");
      await expect(logOf(gm).locator(".line.action", { hasText: "→" })).toHaveCount(++attacks);
      if (attacks === 1) {
        await logOf(gm)
          .getByRole("button", { name: `Undo: ${name} →` })
          .click();
        await expect(logOf(gm)).toContainText("undid");
      }
    }
    await (page ?? gm).getByRole("button", { name: "End turn" }).click();
    await expect.poll(turn).not.toBe(name);
  }
  return attacks;
}

/** A GM, two desktops, a phone and a player on bad wifi play an evening through. */
export async function eveningTest(): Promise<string> {
  const server = await new TestServer().start();
  const wire = await new Wire(() => server.port).start();
  const browser = await chromium.launch(launchOptions());
  const errors: string[] = [];
  let link: Link | undefined;
  try {
    const open = async (options: BrowserContextOptions = { viewport: { width: 1024, height: 640 } }): Promise<Page> => {
      const page = await (await browser.newContext({ reducedMotion: "reduce", ...options })).newPage();
      page.setDefaultTimeout(60_000);
      // tsx wraps named functions in this helper, those that are sent to a page too.
      await page.addInitScript("globalThis.__name = (named) => named");
      return page.on("pageerror", (error) => errors.push(error.message));
    };
    const pages = [await open(), await open(), await open(), await open(PHONE), await open()];
    const [gm, ...players] = pages;
    const spectators = pages.map((page) => new Spectator(page));

    const id = await makeTableFrom(gm, server, "dungeon.dd2vtt", await dungeonFile());
    const api = new HostApi(server.origin, server.hostKey).table(id);
    const [gmSeat] = stored(server, id).table.all("seats").keys();
    link = linkTo({ origin: server.origin, tableId: id, key: keyIn(await api.seatLink(gmSeat)) });
    await settled(link);
    const secretIds = await placeCast(link);
    const { playerUrl } = await api.links();
    for (const [i, page] of players.entries()) {
      await joinAs(page, i === 3 ? playerUrl.replace(server.origin, wire.origin) : playerUrl, `Player ${i}`, HEROES[i]);
    }

    for (const page of pages) await page.getByRole("button", { name: "Got it" }).click();

    const outages: Outage[] = [];
    let current: Promise<unknown> = Promise.resolve();
    const ending = new AbortController();
    const badWifi = (async (): Promise<void> => {
      while (!ending.signal.aborted) {
        current = outage(wire, players[3], `outage-${outages.length}-roll`).then((seen) => outages.push(seen));
        await current;
        await sleep(BETWEEN_MS, undefined, ending).catch(() => {});
      }
    })();

    const play = async (link: Link): Promise<number> => {
      await dragMap(players[1], [square(2, 2), square(3, 2)]);
      await expect(logOf(gm)).toContainText("Birch moves 1 space");
      await clickMap(players[1], [4, 2.5]);
      await expect(tokensOf(players[0])).toContainText("Foe of Dock");
      const named = (name: string): string =>
        [...link.records.all("tokens").values()].find((each) => each.name === name)?.id ?? "";
      const charge = HEROES.map((name, i) => ({
        token: named(`Foe of ${name}`),
        at: [i === 1 ? 4 : 3, i + 1] as const,
      }));
      await accepted(link, { type: "place-tokens", places: charge });
      return fight(gm, link, players, () => current);
    };
    const [attacks] = await Promise.all([play(link).finally(() => ending.abort()), badWifi]);

    await server.restart();
    await say(players[0], "After the restart");
    for (const page of pages) await expect(logOf(page)).toContainText("After the restart");
    const before = stored(server, id);
    const seats = [...before.table.all("seats").keys()];
    for (const [i, page] of pages.entries()) {
      await expect.poll(() => spectators[i].view).toEqual(before.viewOf(seats[i]));
      const tokens = viewFor(before.table, seats[i]).flatMap((each) =>
        each.collection === "tokens" ? [each.after?.name] : [],
      );
      expect((await tokensOf(page).locator(".token-name strong").allTextContents()).sort()).toEqual(tokens.sort());
    }
    const count = (text: string): number =>
      before.log.filter((entry) => JSON.stringify(entry.versions[0]).includes(text)).length;
    expect(outages.map((_, i) => count(`outage-${i}-roll`))).toEqual(outages.map(() => 1));
    expect(before.log.filter(({ versions: [{ line }] }) => line.kind === "action" && line.target)).toHaveLength(
      attacks,
    );
    for (const [i, { traffic }] of spectators.entries()) {
      const heard = [...SECRETS, ...secretIds].filter((secret) => traffic.some((bytes) => bytes.includes(secret)));
      expect(heard).toEqual(i === 0 ? [...SECRETS, ...secretIds] : []);
    }

    await gm.goto(server.hostUrl);
    await gm.getByRole("button", { name: /^More for/ }).click();
    const download = gm.waitForEvent("download");
    await gm.getByRole("menuitem", { name: "Export" }).click();
    const copy = await makeTableFrom(gm, server, "evening.sightline", readFileSync(await (await download).path()));
    expect(asJson(stored(server, copy).table.everything())).toEqual({
      ...asJson(before.table.everything()),
      "settings/only": { ...before.table.settings, name: "dungeon (copy)" },
    });
    expect(stored(server, copy).log).toEqual(before.log);
    expect(errors).toEqual([]);

    const worst = (what: keyof Outage): string => (Math.max(...outages.map((each) => each[what])) / 1000).toFixed(1);
    return `${attacks} attacks and ${outages.length} outages, shown within ${worst("noticed")} s and caught up within ${worst("caughtUp")} s`;
  } finally {
    link?.close();
    await browser.close();
    wire.close();
    await server.remove();
  }
}
