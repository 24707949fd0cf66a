import type { WebSocket } from "ws";
import { HostApi, TableApi } from "../../src/client/api";
import { succeeded } from "../../src/client/connection/http";
import { post, upload } from "../../src/client/importing/upload";
import { TableLibrary } from "../../src/client/library/library-api";
import type { Link } from "../../src/client/link";
import { writeScenario } from "../../src/formats/scenario/write";
import type { Space } from "../../src/map/units";
import { TABLE_LIMITS } from "../../src/table/limits";
import type { TestServer } from "../../tests/journeys/harness/server";
import { accepted, linkTo, seatBy, settled } from "../../tests/server/people";
import { type Fullness, fullestScene, paintedScene } from "../scenes/fullest";
import { BrowserSocket, subscribe } from "./browser-socket";
import { playersCaughtUp, seatTable } from "./seated-table";

const SEATS = 3;
/** With a whole scene's, as many as a table's maps have room for. */
const MORE_ROWS = 250;

/** Does the work, and notes what it cost. */
export type Watch = <Result>(name: string, work: () => Promise<Result>) => Promise<Result>;

/** To and fro along two or four rows down to the middle one, by no space twice, and back at the start. */
function longestWalk({ across, steps }: Fullness): Space[] {
  const rows = steps < 8 ? [0, 1] : [0, 1, 2, 3];
  const leg = steps / rows.length - 1;
  const out = rows.flatMap((row) =>
    Array.from({ length: leg }, (_, i): Space => [row % 2 ? leg - i : i + 1, across / 2 - row]),
  );
  return [...out, ...rows.toReversed().map((row): Space => [0, across / 2 - row])];
}

export async function gmOf({ gmUrl }: { gmUrl: string }): Promise<Link> {
  const gm = linkTo(await seatBy(gmUrl), BrowserSocket);
  await settled(gm);
  return gm;
}

/** One table does the heaviest things that can be done on a scene so full. */
export async function playFullest(
  server: TestServer,
  fullness: Fullness,
  watch: Watch,
  fromFile = false,
): Promise<void> {
  const plan = fullestScene(fullness, SEATS - 1);
  const road = fullness.across / 2;
  const { scene, links, heroes, playerUrl } = await watch("add the scene", () =>
    seatTable(server, { plan, seats: SEATS, fromFile }),
  );
  const [gm, player] = links;
  const sockets: WebSocket[] = [];
  const command = (name: string, ...sent: Parameters<typeof accepted>): Promise<unknown> =>
    watch(name, () => accepted(...sent));
  try {
    const walk = { type: "move" as const, token: heroes[0], from: plan.tokens[0].at, path: longestWalk(fullness) };
    await command(`walk ${fullness.steps} spaces`, gm, walk);
    await watch("put the lights out", async () => {
      const lit = gm.records.get("scenes", scene);
      gm.editLayout([{ collection: "scenes", id: scene, after: lit && { ...lit, lighting: "dark" } }]);
      await settled(gm);
    });
    await command(`walk among ${fullness.lights} lights`, player, walk);
    const { size, steps, radius } = fullness;
    await accepted(gm, { type: "edit-characters", characters: [heroes[1]], patch: { size, torch: radius } });
    const from = gm.records.get("tokens", heroes[1])?.at ?? [0, 0];
    const path = Array.from({ length: steps / (2 * size) }, (_, i): Space => [from[0] + i + 1, from[1]]);
    await command(`walk ${path.length} with a torch, ${size} across`, gm, {
      type: "move",
      token: heroes[1],
      from,
      path,
    });
    const giants = Array.from({ length: fullness.added }, () => ({ at: [road, road] as const, profile: { size: 4 } }));
    await command(`add ${giants.length} large tokens`, gm, { type: "add-tokens", scene, tokens: giants });
    const tokens = [...gm.records.on("tokens", scene).keys()];
    await command(`start an encounter of ${tokens.length}`, gm, { type: "start-encounter", scene, tokens });
    await command("take a step in it", gm, { ...walk, path: walk.path.slice(0, 1) });
    await command("end it", gm, { type: "end-encounter", scene });
    const shape = { kind: "room", at: [0.5, road + 0.5] } as const;
    await command("reveal the whole map as a room", gm, { type: "paint-fog", scene, reveal: true, shape });
    while (links.length + sockets.length < fullness.seats) {
      const seat = await seatBy(playerUrl, `Late player ${sockets.length}`);
      sockets.push(await watch(`fill ${fullness.seats} seats`, () => subscribe(seat, "view")));
    }
    await command("reset the fog", gm, { type: "reset-fog", scene, to: "sight" });

    const file = await watch("export", () => TableApi.of(gm).exportFile());
    await command("delete the scene", gm, { type: "delete-scene", scene });
    const copy = await watch("import", () => new HostApi(server.origin, server.hostKey).createTable({}, file));
    links.push(await watch("open the copy", () => gmOf(copy)));
  } finally {
    for (const link of links) link.close();
    for (const socket of sockets) socket.terminate();
  }
}

/** One table takes all the painted ground and seats that the limits allow, and a new one is brought that ground. */
export async function paintMost(server: TestServer, watch: Watch): Promise<void> {
  const table = await server.makeTable();
  const links = [await gmOf(table), await gmOf(await server.makeTable())];
  const [gm, other] = links;
  const seats = [];
  while (seats.length < TABLE_LIMITS.seats - 1) seats.push(await seatBy(table.playerUrl, `Player ${seats.length}`));
  links.push(linkTo(seats[0], BrowserSocket));
  const sockets: WebSocket[] = [];
  try {
    const plan = paintedScene();
    const scenario = new File([writeScenario(plan)], "scree.json");
    await watch("read it from a scenario", async () =>
      post(other, "/imports", { upload: await upload(other, scenario) }),
    );
    const { ids = [] } = await watch("add 250,000 painted spaces", async () => {
      const reply = await accepted(gm, { type: "add-scene", plan, stage: true });
      await playersCaughtUp({ links });
      return reply;
    });
    await watch("add 125,000 more", () => accepted(gm, { type: "add-scene", plan: paintedScene(MORE_ROWS) }));
    for (const seat of seats.slice(1)) sockets.push(await watch("fill every seat", () => subscribe(seat, "view")));

    const host = new HostApi(server.origin, server.hostKey);
    for (const { tableId } of [gm, other]) await host.library.openTo(tableId);
    const entry = await watch("save it to the library", () =>
      new TableLibrary(gm).save({ from: "scenes", id: ids[0] }),
    );
    const file = await watch("export it", async () =>
      (await succeeded(gm.request(`/bundles/scenes/${ids[0]}`))).blob(),
    );
    await watch("fetch it from the library", () => post(other, "/bundles", { entry: entry.id }));
    await watch("fetch it from the file", async () => post(other, "/bundles", { upload: await upload(other, file) }));
  } finally {
    for (const link of links) link.close();
    for (const socket of sockets) socket.terminate();
  }
}
