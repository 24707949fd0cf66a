import { HostApi, TableApi } from "../../src/client/api";
import type { Space } from "../../src/map/units";
import { TABLE_LIMITS } from "../../src/table/limits";
import type { TestServer } from "../../tests/journeys/harness/server";
import { accepted, linkTo, seatBy, settled } from "../../tests/server/people";
import { fullestScene, paintedScene, ROAD } from "../scenes/fullest";
import { BrowserSocket } from "./browser-socket";
import { playersCaughtUp, seatTable } from "./seated-table";

const SEATS = 3;
const ADDED = 200;

/** Does the work, and notes what it cost. */
export type Watch = <Result>(name: string, work: () => Promise<Result>) => Promise<Result>;

/** To and fro along the road, for as far as one move may go, and back at the start. */
function longestWalk(): Space[] {
  const leg = TABLE_LIMITS.pathLength / 8;
  return Array.from({ length: TABLE_LIMITS.pathLength }, (_, i) => [leg - Math.abs(((i + 1) % (2 * leg)) - leg), ROAD]);
}

/** One table does the heaviest things that the limits allow. */
export async function doHeaviest(server: TestServer, watch: Watch): Promise<void> {
  const plan = fullestScene(SEATS - 1, ADDED);
  const { scene, links, heroes } = await watch("add the fullest scene", () =>
    seatTable(server, { plan, seats: SEATS }),
  );
  const [gm, player] = links;
  const command = (name: string, ...sent: Parameters<typeof accepted>): Promise<unknown> =>
    watch(name, () => accepted(...sent));
  try {
    const walk = { type: "move", token: heroes[0], from: plan.tokens[0].at, path: longestWalk() } as const;
    await command("walk 2,000 spaces", gm, { ...walk, path: [...walk.path] });
    await watch("put the lights out", async () => {
      const lit = gm.records.get("scenes", scene);
      gm.editLayout([{ collection: "scenes", id: scene, after: lit && { ...lit, lighting: "dark" } }]);
      await settled(gm);
    });
    await command("walk among 1,000 lights", player, { ...walk, path: [...walk.path] });
    const giants = Array.from({ length: ADDED }, () => ({ at: [ROAD, ROAD] as const, profile: { size: 4 } }));
    await command("add 200 large tokens", gm, { type: "add-tokens", scene, tokens: giants });
    const tokens = [...gm.records.on("tokens", scene).keys()];
    await command("start an encounter of 1,000", gm, { type: "start-encounter", scene, tokens });
    await command("take a step in it", gm, { ...walk, path: walk.path.slice(0, 1) });
    await command("end it", gm, { type: "end-encounter", scene });
    const shape = { kind: "room", at: [0.5, ROAD + 0.5] } as const;
    await command("reveal the whole map as a room", gm, { type: "paint-fog", scene, reveal: true, shape });
    await command("reset the fog", gm, { type: "reset-fog", scene, to: "sight" });

    const file = await watch("export", () => TableApi.of(gm).exportFile());
    await command("delete the scene", gm, { type: "delete-scene", scene });
    const copy = await watch("import", () => new HostApi(server.origin, server.hostKey).createTable({}, file));
    await watch("open the copy", async () => {
      links.push(linkTo(await seatBy(copy.gmUrl), BrowserSocket));
      await Promise.all(links.map(settled));
    });
    await watch("add 250,000 painted spaces", async () => {
      await accepted(gm, { type: "add-scene", plan: paintedScene(), stage: true });
      await playersCaughtUp({ links });
    });
  } finally {
    for (const link of links) link.close();
  }
}
