import { bundledGame } from "../server/games";
import { isRefusal } from "../src/refusal";
import { blankPlan, type PlannedToken } from "../src/table/records/scene-plan";
import { setupOfPlan } from "../src/tactics/simulation/from-plan";
import { Simulator, seededDice } from "../src/tactics/simulation/simulator";
import { PARTY } from "../src/tokens/piece";
import type { Benchmark } from "./benchmark";

const USUAL = 40;

/** One hero to four archers, in ranks on open ground, so that everybody sees everybody. */
function ranks(count: number): PlannedToken[] {
  const across = Math.ceil(Math.sqrt(count));
  const plain = { elevation: 0, rateBonus: 0, small: false, heavyArmor: false, down: false, hidden: false };
  return Array.from({ length: count }, (_, i) => ({
    ...plain,
    name: `Fighter ${i + 1}`,
    at: [5 + 2 * (i % across), 5 + 2 * Math.floor(i / across)],
    ...(i < count / 5 ? { side: PARTY, readyMade: "brannoch" } : { side: "monsters", readyMade: "ditch-goblin" }),
  }));
}

/** In milliseconds. It has no answers from earlier fights to gain from. */
function firstFight(count: number): number {
  const plan = blankPlan("Field", { kind: "square", columns: 100, rows: 100, feet: 5 });
  const setup = setupOfPlan({ ...plan, game: "d20", tokens: ranks(count) }, bundledGame);
  if (isRefusal(setup)) throw new Error(setup.message);
  const start = performance.now();
  new Simulator(setup).play(seededDice(1, 1));
  return performance.now() - start;
}

/** One simulated fight of ten times as many tokens. It goes first, and pays for warming up the code. */
export const benchmark: Benchmark = async () => ({
  ours: firstFight(10 * USUAL),
  baseline: firstFight(USUAL),
  unit: "ms",
});
