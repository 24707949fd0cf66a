import type { Link } from "../../src/client/link";
import { writeScenario } from "../../src/formats/scenario/write";
import type { TestServer } from "../../tests/journeys/harness/server";
import { accepted, linkTo, seatBy, settled } from "../../tests/server/people";
import type { BenchScene } from "../benchmark";
import { BrowserSocket } from "./browser-socket";

export interface SeatedTable {
  readonly scene: string;
  readonly playerUrl: string;
  /** A GM's, then the players'. */
  readonly links: Link[];
  readonly seats: readonly Awaited<ReturnType<typeof seatBy>>[];
  /** Each player's token, in the same order, which is that of the plan. */
  readonly heroes: readonly string[];
}

/** The scene under fog at a new table, with a GM and players who have each taken a hero. */
export async function seatTable(
  server: TestServer,
  { plan, seats: count, fromFile }: Pick<BenchScene, "plan" | "seats"> & { readonly fromFile?: boolean },
  Socket = BrowserSocket,
): Promise<SeatedTable> {
  const { gmUrl, playerUrl } = await server.makeTable(fromFile ? Buffer.from(writeScenario(plan)) : undefined);
  const seats = [await seatBy(gmUrl)];
  while (seats.length < count) seats.push(await seatBy(playerUrl, `Player ${seats.length}`));
  const links = seats.map((seat) => linkTo(seat, Socket));
  await Promise.all(links.map(settled));

  const [gm, ...players] = links;
  // A move that stopped at the first guard would be less than six spaces of work.
  await accepted(gm, { type: "configure", options: { stopOnSighting: false } });
  const [scene] = fromFile
    ? gm.records.all("scenes").keys()
    : ((await accepted(gm, { type: "add-scene", plan: { ...plan, fog: "sight" }, stage: true })).ids ?? []);
  const ids = new Map(Array.from(gm.records.on("tokens", scene).values(), ({ name, id }) => [name, id]));
  const heroes = players.map((_, i) => ids.get(plan.tokens[i].name) ?? "");
  for (const [i, player] of players.entries())
    await accepted(player, { type: "claim-character", character: heroes[i] });
  return { scene, playerUrl, links, seats, heroes };
}

/** Resolves once the players have all that was sent to them: a reply, even a refusal, comes after every earlier update. */
export async function playersCaughtUp({ links }: Pick<SeatedTable, "links">): Promise<void> {
  await Promise.all(links.slice(1).map((link) => link.send({ type: "undo", command: "none" }).reply));
}
