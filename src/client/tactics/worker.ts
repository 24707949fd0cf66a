import "../no-eval";
import { isRefusal, type Refusal } from "../../refusal";
import type { Setup } from "../../tactics/simulation/simulator";
import { type Summary, Trial } from "../../tactics/simulation/trial";
import { loadGame } from "../connection/game-loader";

export interface Request {
  readonly setup: Setup;
  readonly runs: number;
  readonly seed: number;
}

const REPORT_EVERY_MS = 150;

const report = (message: Summary | Refusal): void => self.postMessage(message);

async function simulate({ setup, runs, seed }: Request): Promise<void> {
  for (const write of setup.writes) if (write.collection === "settings" && write.after) await loadGame(write.after);
  const trial = Trial.of(setup, seed);
  if (isRefusal(trial)) return report(trial);
  while (trial.runs < runs) {
    const until = performance.now() + REPORT_EVERY_MS;
    while (trial.runs < runs && performance.now() < until) trial.playOne();
    report(trial.summary);
  }
}

self.onmessage = ({ data }: MessageEvent<Request>): void => {
  simulate(data).catch(reportError);
};
