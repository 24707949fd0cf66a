import { setImmediate as turn } from "node:timers/promises";
import { it } from "vitest";
import { WebSocket } from "ws";
import { seededRandom } from "../../bench/scenes/random";
import { sketchDocument } from "../../server/rooms/sketch";
import { MESSAGE } from "../../src/sync/protocol";
import { tableSchemas } from "../../src/table/table";
import { hero, monster } from "../../src/table/table.testkit";
import { accepted, settled } from "./people";
import { RandomPlayer } from "./random-play";
import { dueTo, heldBy, plain, TestApp, UNLIMITED } from "./server.testkit";

const FIRST_SEED = Number(process.env.SIGHTLINE_SEED ?? 1);
const SEEDS = Number(process.env.SIGHTLINE_SIMULATIONS ?? 3);
const STEPS = 120;
const NAMES = ["ann", "bob", "cy", "di", "ed"];
const SCENARIO = {
  walls: [
    { from: [8, 0], to: [8, 3] },
    { from: [8, 3], to: [8, 4], kind: "door" },
  ],
  tokens: [...NAMES.map((name, i) => hero(name, [6, i + 1])), monster("orc", [7, 2]), monster("troll", [11, 1])],
};

async function simulate(server, seed, expect) {
  const random = seededRandom(Math.imul(seed, 0x9e3779b1));
  const echoes = seededRandom(seed);
  /** Says some things twice, as a link does that resends after a drop. */
  class Stuttering extends WebSocket {
    send(data) {
      super.send(data);
      if (data[0] === MESSAGE.json && echoes(4) === 0) super.send(data);
    }
  }
  const table = await server.table(SCENARIO);
  const links = [await server.open(table.id, table.gm.key, Stuttering), table.ann, table.bob];
  for (const name of NAMES.slice(2)) {
    links.push(await server.join(table.playerUrl, name, Stuttering));
    await accepted(links.at(-1), { type: "claim-character", character: table.token(name) });
  }
  table.gm.close();
  await accepted(links[0], { type: "reset-fog", scene: table.scene, to: "sight" });

  const players = links.map((link) => new RandomPlayer(link, random));
  const rolls = new Map();
  for (let step = 0; step < STEPS; step++) {
    const who = random(3) === 0 ? 0 : random(links.length);
    const event = random(100);
    if (event < 2) {
      await server.restart();
      for (const { wire } of links) wire.cut();
    } else if (event < 8) links[who].wire.cut();
    else if (event < 12) links[who].wire.deafen();
    else if (event < 24)
      rolls.set(`roll-${step}-end`, links[who].send({ type: "chat", text: `/r 3d6 roll-${step}-end` }).reply);
    else if (event < 27) await calm(links);
    else players[who].act();
    for (let turns = random(4); turns > 0; turns--) await turn();
  }
  await calm(links);

  const room = table.room();
  for (const link of links) {
    await expect.poll(() => heldBy(link), { timeout: 20_000, interval: 10 }).toEqual(dueTo(room, link.seat));
    const { scene } = link.records.get("you", "only");
    link.openSketch(scene);
    const drawings = () => plain([...link.records.everything()].filter(({ collection }) => collection === "drawings"));
    await expect
      .poll(drawings, { timeout: 20_000, interval: 10 })
      .toEqual(plain(sketchDocument(room.store, scene).records()));
  }

  const log = [...room.store.logBefore(Number.MAX_SAFE_INTEGER)];
  for (const [label, reply] of rolls) {
    expect((await reply).ok).toBe(true);
    expect(log.filter((entry) => JSON.stringify(entry).includes(label))).toHaveLength(1);
  }
  const ids = room.store.database.rows("SELECT id FROM commands").flat();
  expect(new Set(ids).size).toBe(ids.length);

  const held = plain(room.table.everything());
  for (const { collection, after } of room.table.everything()) tableSchemas[collection].parse(after);
  expect(server.errors).toEqual([]);
  await server.restart();
  expect(plain(table.room().table.everything())).toEqual(held);
}

/** Ends every deafness, and waits for all that is on its way. */
async function calm(links) {
  for (const { wire } of links) wire.cutIfDeaf();
  await Promise.all(links.map(settled));
}

it.concurrent.for(Array.from({ length: SEEDS }, (_, i) => FIRST_SEED + i))(
  "ends with each client equal to its view, and no roll made twice (seed %i)",
  async (seed, { expect }) => {
    const server = await new TestApp({ rates: UNLIMITED }).start();
    await simulate(server, seed, expect).finally(() => server.remove());
  },
);
