import { basename } from "node:path";
import { readMap } from "../src/formats/read-map";
import { setupOfPlan } from "../src/tactics/simulation/from-plan";
import { Trial } from "../src/tactics/simulation/trial";
import { bundledGame } from "./games";
import { accepted, bytesOf } from "./importing/named-file";

/** What a scenario's fight comes to. A bad file throws an error whose one line names it and the cause. */
export async function simulateFile(path: string, { runs, seed }: { runs: number; seed: number }): Promise<object> {
  const { plan } = accepted(path, readMap(await bytesOf(path), basename(path)));
  const trial = accepted(path, Trial.of(accepted(path, setupOfPlan(plan, bundledGame)), seed));
  while (trial.runs < runs) trial.playOne();
  const { summary } = trial;
  return { ...summary, heroes: summary.heroes.map(({ name, down, dead }) => ({ name, down, dead })), seed };
}
