// The server's peak memory with several tables at the limits: npx tsx bench/server-memory.ts
import { post, upload } from "../src/client/importing/upload";
import { writeScenario } from "../src/formats/scenario/write";
import { TestServer } from "../tests/journeys/harness/server";
import { accepted } from "../tests/server/people";
import { AT_THE_LIMITS, paintedScene } from "./scenes/fullest";
import { gmOf, paintMost, playFullest, type Watch } from "./serving/heaviest";
import { megabytesHeldBy } from "./serving/measures";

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
  "Five tables of 250,000 painted spaces, one after another": inTurn(5, paintOneScene),
  "Two of the fullest scenes at once": atOnce(2, fullest),
  "Two tables of the most painted ground at once": atOnce(2, painted),
};

for (const [title, work] of Object.entries(CASES)) {
  const server = await new TestServer().start();
  try {
    await work(server);
    console.log(`${title}: ${megabytesHeldBy(server)} MB`);
  } finally {
    await server.remove();
  }
}
