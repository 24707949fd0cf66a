import { deepStrictEqual } from "node:assert";
import { bundledGame } from "../server/games";
import { isRefusal, type Refusal } from "../src/refusal";
import type { Dice } from "../src/rules/dice/term";
import { DEFAULT_GAME } from "../src/rules/registry";
import { commandSchema } from "../src/table/commands/schema";
import type { FightCommand } from "../src/table/commands/without-log";
import { decide } from "../src/table/decide";
import { sampleSkirmish } from "../src/table/sample";
import { lineFor } from "../src/table/seats";
import { Table } from "../src/table/table";
import { viewPatch } from "../src/table/view/view-for";
import { type FightResult, playFight, SIMULATED_GM } from "../src/tactics/simulation/fight";
import { FightCaches } from "../src/tactics/simulation/fight-caches";
import { setupOfPlan } from "../src/tactics/simulation/from-plan";
import { bareContext, type Setup, Simulator, seededDice } from "../src/tactics/simulation/simulator";
import type { Benchmark } from "./benchmark";

/** As many as the page plays. */
const FIGHTS = 1_000;
/** One in so many is played at a table too. */
const COMPARED_EVERY = 20;
const SEED = 1;

/** In milliseconds of the processor's time, which other programs disturb less than the clock's. */
function timed<Result>(work: () => Result): [number, Result] {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return [(user + system) / 1000, result];
}

/** One fight by a lone GM's commands, with the log, fog and that GM's view. No disk, and no sockets. */
function playAtTable({ scene, writes }: Setup, dice: Dice): { result: FightResult; commands: number } {
  const table = new Table([...writes, { collection: "seats", id: SIMULATED_GM.id, after: SIMULATED_GM }]);
  const [context, caches] = [bareContext(dice), new FightCaches(table, scene)];
  let [now, commands] = [1, 0];
  const send = (command: FightCommand): Refusal | undefined => {
    const decision = decide(table, SIMULATED_GM.id, commandSchema.parse(command), { ...context, now: ++now });
    if (isRefusal(decision)) return decision;
    viewPatch(table, SIMULATED_GM.id, decision.changes);
    for (const entry of decision.log) lineFor(entry, SIMULATED_GM);
    return undefined;
  };
  const run = (command: FightCommand): Refusal | undefined => {
    const [spent, refusal] = timed(() => send(command));
    commands += spent;
    return refusal;
  };
  // Choosing isn't timed here: with no answers kept from earlier fights, it would flatter the simulator.
  const result = playFight({ table, scene, run, cacheFor: (known) => caches.cacheFor(known) });
  return { result, commands };
}

export const benchmark: Benchmark = async () => {
  const setup = setupOfPlan(sampleSkirmish(DEFAULT_GAME), bundledGame);
  if (isRefusal(setup)) throw new Error(setup.message);
  const simulator = new Simulator(setup);
  // Processor time includes the threads that compile and collect, so the two don't take turns: each would be charged
  // with what the other had left to do. Ours goes first, and pays for warming up the code that they share.
  const [spent, results] = timed(() =>
    Array.from({ length: FIGHTS }, (_, fight) => simulator.play(seededDice(SEED, fight))),
  );
  let baseline = 0;
  for (let fight = COMPARED_EVERY - 1; fight < FIGHTS; fight += COMPARED_EVERY) {
    const played = playAtTable(setup, seededDice(SEED, fight));
    deepStrictEqual(results[fight], played.result);
    baseline += (played.commands * COMPARED_EVERY) / FIGHTS;
  }
  const note = "Ours includes choosing every turn. The baseline is the commands alone.";
  return { ours: spent / FIGHTS, baseline, unit: "ms", note };
};
