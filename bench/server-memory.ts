// The server's peak memory with several tables at the limits: npx tsx bench/server-memory.ts [WORDS OF A TITLE]
import { buffer } from "node:stream/consumers";
import type { WebSocket } from "ws";
import { ARCHIVE, zipOf } from "../server/archive/write-archive";
import { bundledGame } from "../server/games";
import { TableApi } from "../src/client/api";
import { post, upload } from "../src/client/importing/upload";
import { writeScenario } from "../src/formats/scenario/write";
import { SCENE_LIMITS } from "../src/map/limits";
import type { Space } from "../src/map/units";
import { newId } from "../src/sync/new-id";
import { decideNewTable } from "../src/table/decide";
import { TABLE_LIMITS } from "../src/table/limits";
import { blankPlan, type PlannedToken, type ScenePlan } from "../src/table/records/scene-plan";
import { Table } from "../src/table/table";
import { bareContext, seededDice } from "../src/tactics/simulation/simulator";
import { PARTY } from "../src/tokens/piece";
import { TestServer } from "../tests/journeys/harness/server";
import { accepted, linkTo, seatBy, settled } from "../tests/server/people";
import { AT_THE_LIMITS, fullestScene, paintedScene } from "./scenes/fullest";
import { BrowserSocket, subscribe } from "./serving/browser-socket";
import { gmOf, paintMost, playFullest, type Watch } from "./serving/heaviest";
import { megabytesHeldBy, timed } from "./serving/measures";

/** They nearly fill the largest export that can be imported. */
const DRAWINGS_A_SCENE = 64;

type Work = (server: TestServer) => Promise<unknown>;

const unwatched: Watch = (_, work) => work();
const fullest: Work = (server) => playFullest(server, AT_THE_LIMITS, unwatched);
const painted: Work = (server) => paintMost(server, unwatched);

async function readScenario(server: TestServer): Promise<void> {
  const gm = await gmOf(await server.makeTable());
  const file = new File([writeScenario(paintedScene())], "scree.json");
  await post(gm, "/imports", { upload: await upload(gm, file) }).finally(() => gm.close());
}

async function paintOneScene(server: TestServer): Promise<void> {
  const gm = await gmOf(await server.makeTable());
  await accepted(gm, { type: "add-scene", plan: paintedScene() }).finally(() => gm.close());
}

async function undoOften(server: TestServer): Promise<void> {
  const gm = await gmOf(await server.makeTable());
  try {
    // Fewer than would fit, since what is deleted leaves traces that count towards the limit.
    await accepted(gm, { type: "add-scene", plan: paintedScene(150) });
    const first = gm.send({ type: "add-scene", plan: paintedScene() });
    let latest = first;
    for (let i = 0; i < 7; i++) {
      const reply = await latest.reply;
      if (!reply.ok) throw new Error(`Step ${i + 1} was refused: ${reply.message}`);
      latest = gm.send({ type: "undo", command: latest.id });
    }
    await gm.send({ type: "undo", command: first.id }).reply;
    await TableApi.of(gm).exportFile();
  } finally {
    gm.close();
  }
}

/** As an import, since a GM's sockets would take a quarter of an hour to carry so much. */
async function copyDrawings(server: TestServer): Promise<void> {
  const points = Array.from({ length: SCENE_LIMITS.drawingPoints }, (_, i) => [i / 199, i / 201]);
  function* records(): Generator<unknown> {
    const table = new Table();
    const plan = blankPlan("Sketches", { kind: "square", columns: 20, rows: 20, feet: 5 });
    const context = bareContext(seededDice(1, 1), bundledGame);
    decideNewTable(table, { name: "Sketches", plan, others: Array(TABLE_LIMITS.scenes - 1).fill(plan) }, context);
    for (const { collection, id, after } of table.everything()) yield [collection, id, after];
    for (const scene of table.all("scenes").keys()) {
      const drawing = { scene, seat: "gone", kind: "pen", color: "#336699", width: 0.1, points };
      for (let i = 0; i < DRAWINGS_A_SCENE; i++) yield ["drawings", newId(), drawing];
    }
  }
  const file = await buffer(zipOf("table", {}, { [ARCHIVE.records]: records(), [ARCHIVE.log]: [] }, []));
  const gm = await gmOf(await server.makeTable(file));
  await TableApi.of(gm)
    .exportFile()
    .finally(() => gm.close());
}

/** Every other seat is then taken by a GM. */
async function addScenes(server: TestServer, plan: ScenePlan, count: number): Promise<void> {
  const table = await server.makeTable();
  const gm = await gmOf(table);
  const sockets: WebSocket[] = [];
  try {
    for (let i = 0; i < count; i++) {
      const { ids: [scene] = [] } = await accepted(gm, { type: "add-scene", plan });
      await accepted(gm, { type: "start-encounter", scene, tokens: [...gm.records.on("tokens", scene).keys()] });
    }
    while (sockets.length < TABLE_LIMITS.seats - 1) {
      sockets.push(await subscribe(await seatBy(table.gmUrl, `GM ${sockets.length + 2}`), "view"));
    }
  } finally {
    gm.close();
    for (const socket of sockets) socket.terminate();
  }
}

/** Each player's view is read by their page, by a stock provider, and by the GM. */
async function readEveryView(server: TestServer): Promise<void> {
  const table = await server.makeTable();
  const gmSeat = await seatBy(table.gmUrl);
  const gm = linkTo(gmSeat, BrowserSocket);
  const sockets: WebSocket[] = [];
  try {
    await settled(gm);
    const plan = { ...fullestScene(AT_THE_LIMITS, 2), fog: "uncovered", terrain: paintedScene().terrain } as const;
    await accepted(gm, { type: "add-scene", plan, stage: true });
    for (let i = 1; i < TABLE_LIMITS.seats; i++) {
      const seat = await seatBy(table.playerUrl, `Player ${i}`);
      sockets.push(await subscribe(seat, "view"), await subscribe(seat, "view", false));
      const id = [...gm.records.all("seats").values()].find(({ name }) => name === `Player ${i}`)?.id;
      (await subscribe(gmSeat, `view/${id}`)).terminate();
    }
  } finally {
    gm.close();
    for (const socket of sockets) socket.terminate();
  }
}

/** Open ground, all of it explored. */
const openScenes: Work = (server) => {
  const plan = fullestScene({ ...AT_THE_LIMITS, walls: 50, lights: 0, props: 0, tokens: 3, added: 0 }, 2);
  return addScenes(server, plan, TABLE_LIMITS.scenes - 1);
};

/** The largest party and as many large monsters as fit beside it, in the dark. */
const crowdedScene: Work = (server) => {
  const plan = fullestScene({ ...AT_THE_LIMITS, added: 0 }, 0);
  const party = TABLE_LIMITS.crowd.partySpaces / 4;
  const tokens = plan.tokens.map((token, i): PlannedToken => {
    return {
      ...token,
      at: [12 * (i % 40), 20 * Math.floor(i / 40)],
      ...(i < party ? { size: 2, side: PARTY } : { size: 4 }),
    };
  });
  return addScenes(server, { ...plan, tokens, lighting: "dark" }, 1);
};

/** To and fro, by no space twice. */
async function walkAsGiant(server: TestServer): Promise<void> {
  const { size, steps, across, radius } = AT_THE_LIMITS;
  const plan = fullestScene(AT_THE_LIMITS, 1);
  const giant = { ...plan.tokens[0], at: [0, 0] as const, size, torch: radius };
  const leg = across - size;
  const path = Array.from({ length: steps }, (_, i): Space => {
    const [lap, step] = [Math.floor(i / (leg + size)), (i % (leg + size)) + 1];
    const along = Math.min(step, leg);
    return [lap % 2 ? leg - along : along, lap * size + step - along];
  });
  const gm = await gmOf(await server.makeTable());
  try {
    await accepted(gm, { type: "add-scene", plan: { ...plan, lighting: "dark", tokens: plan.tokens.with(0, giant) } });
    const token = [...gm.records.all("tokens").values()].find(({ hero }) => hero)?.id ?? "";
    await accepted(gm, { type: "move", token, from: giant.at, path });
  } finally {
    gm.close();
  }
}

function atOnce(count: number, work: Work): Work {
  return (server) => Promise.all(Array.from({ length: count }, () => work(server)));
}

function inTurn(count: number, work: Work): Work {
  return async (server) => {
    for (let i = 0; i < count; i++) await work(server);
  };
}

const CASES: Record<string, Work> = {
  "Eight of the largest scenarios read at once": atOnce(8, readScenario),
  "325,000 painted spaces, with 250,000 undone and redone seven times": undoOften,
  "200 scenes of drawings, imported and exported": copyDrawings,
  "200 of the largest scenes, explored, with 50 GMs": openScenes,
  "Every view of the fullest scene, painted all over, read in every way": readEveryView,
  "The largest crowd, on the fullest scene, with 50 GMs": crowdedScene,
  "The largest hero's longest walk, with a torch": walkAsGiant,
  "Five tables of 250,000 painted spaces, one after another": inTurn(5, paintOneScene),
  "Two of the fullest scenes at once": atOnce(2, fullest),
  "Two tables of the most painted ground at once": atOnce(2, painted),
};

for (const [title, work] of Object.entries(CASES)) {
  if (!title.includes(process.argv[2] ?? "")) continue;
  const server = await new TestServer().start();
  try {
    const [took] = await timed(() => work(server));
    console.log(`${title}: ${megabytesHeldBy(server)} MB, in ${(took / 1000).toFixed(0)} s`);
  } finally {
    await server.remove();
  }
}
