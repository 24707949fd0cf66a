import { ok } from "node:assert/strict";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { benchScenes } from "../../bench/scenes";
import { seededRandom } from "../../bench/scenes/random";
import { percentile } from "../../bench/serving/measures";
import { Walks } from "../../bench/serving/walks";
import { type App, createApp } from "../../server/app";
import { SEAT_RATES } from "../../server/limits";
import { DataFolder } from "../../server/storage/data-folder";
import { HostApi } from "../../src/client/api";
import type { Command } from "../../src/table/commands/schema";
import { accepted, linkTo, seatBy, settled } from "../server/people";

setFlagsFromString("--expose-gc");
const collectGarbage: () => void = runInNewContext("gc");

/** At a move a second. */
const HOUR = 3_600;

function heapMegabytes(): number {
  collectGarbage();
  return process.memoryUsage().heapUsed / 2 ** 20;
}

/** Plays one table for a long time, with chat and changes of scene: memory must stay flat, and opening stay quick. */
export async function historyTest(moves: number): Promise<string> {
  const data = mkdtempSync(join(tmpdir(), "sightline-"));
  const unlimited = { perSecond: 1e9, burst: 1e9 };
  const rates = { ...SEAT_RATES, commands: unlimited, gmWork: unlimited };
  let app: App = createApp({ data, rates, threads: 0 });
  let origin = await app.http.listen({ host: "127.0.0.1", port: 0 });
  try {
    const { id, gmUrl, playerUrl } = await new HostApi(origin, app.hostKey).createTable();
    const seats = [await seatBy(gmUrl), await seatBy(playerUrl, "Ann")];
    const { plan } = benchScenes().scenes[0];
    const setUp = linkTo(seats[0]);
    await settled(setUp);
    const [away] = setUp.records.all("scenes").keys();
    await accepted(setUp, { type: "configure", options: { stopOnSighting: false } });
    const [home] =
      (await accepted(setUp, { type: "add-scene", plan: { ...plan, fog: "sight" }, stage: true })).ids ?? [];
    const [token] = setUp.records.on("tokens", home).keys();
    setUp.close();

    const [walks, random] = [new Walks(plan), seededRandom(5)];
    let made = 0;
    /** Returns the heap, with both ends of both links in it, after each hour's worth. */
    const playUntil = async (count: number): Promise<number[]> => {
      const [gm, player] = seats.map((seat) => linkTo({ ...seat, origin }));
      await Promise.all([gm, player].map(settled));
      const room = app.rooms.get(id);
      const seat = gm.records.get("you", "only")?.id ?? "";
      let sent = 0;
      const run = (command: Command): void =>
        ok(room?.run(seat, `c${made}-${sent++}`, () => command)?.reply.ok, command.type);
      room?.store.database.exec("PRAGMA file.synchronous = OFF");
      const heaps: number[] = [];
      while (made++ < count) {
        const from = room?.table.get("tokens", token)?.at ?? [0, 0];
        const path = walks.from(from, random);
        run(
          path
            ? { type: "move", token, from, path }
            : { type: "place-tokens", places: [{ token, at: plan.tokens[0].at }] },
        );
        if (made % 2 === 0) run({ type: "chat", text: `Line ${made} of a long chat` });
        if (made % 300 === 0)
          for (const scene of [away, home])
            run({ type: "send-to-scene", scene, at: scene === home ? from : undefined });
        if (made % 100 === 0)
          await Promise.all([gm, player].map((link) => accepted(link, { type: "chat", text: "Keeping up" })));
        if (made % HOUR === 0) heaps.push(heapMegabytes());
      }
      for (const link of [gm, player]) link.close();
      return heaps;
    };
    /** From a fresh server to a GM's loaded link. */
    const openingTime = async (): Promise<number> => {
      const times: number[] = [];
      while (times.length < 9) {
        await app.http.close();
        app = createApp({ data, rates, threads: 0 });
        origin = await app.http.listen({ host: "127.0.0.1", port: 0 });
        const start = performance.now();
        const link = linkTo({ ...seats[0], origin });
        await settled(link);
        times.push(performance.now() - start);
        link.close();
      }
      return percentile(times, 0.5);
    };

    await playUntil(1_000);
    const early = await openingTime();
    const heaps = await playUntil(moves);
    const late = await openingTime();
    const [first, last] = [heaps[1], heaps[heaps.length - 1]];
    ok(last < first * 1.25, `The heap grew: ${heaps.map(Math.round).join(", ")} MB`);
    ok(late < early * 2, `Opening took ${early} ms, and later ${late} ms`);
    const size = statSync(new DataFolder(data).tableFile(id)).size / 2 ** 20;
    return (
      `opens in ${early.toFixed(0)} ms after 1000 moves and ${late.toFixed(0)} ms after ${moves} (a ${size.toFixed(0)} MB file); ` +
      `heap ${heaps[0].toFixed(1)} MB after an hour's worth, ${first.toFixed(1)} after two, ${last.toFixed(1)} after ${heaps.length}`
    );
  } finally {
    await app.http.close();
    rmSync(data, { recursive: true, force: true });
  }
}
