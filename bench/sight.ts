import { sightFrom } from "../src/los/sight/sweep";
import { mapBox } from "../src/map/box";
import type { Benchmark } from "./benchmark";
import { groundOf } from "./scenes";
import {
  checkAgreement,
  eyesOn,
  inRange,
  library,
  opaqueLines,
  RANGE,
  ROUNDS,
  theirSight,
  timed,
  typical,
  viewportAt,
} from "./sight-work";

const EYES_A_ROUND = 100;

export const benchmark: Benchmark = async ({ plan }) => {
  const ground = groundOf(plan);
  const lines = opaqueLines(plan.walls);
  const eyes = eyesOn(ground, ROUNDS * EYES_A_ROUND);
  const perRound = Math.floor(eyes.length / ROUNDS);
  const uncrossed = library.breakIntersections(lines);

  const times = { ours: [] as number[], baseline: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    const jobs = eyes.slice(round * perRound, (round + 1) * perRound).map((eye) => {
      const box = viewportAt(ground, eye);
      return { eye, box, near: uncrossed.filter((line) => inRange(box, line)) };
    });
    const [ours, fans] = timed(jobs, ({ eye }) => sightFrom(ground.walls, eye, mapBox(ground.grid), RANGE).corners);
    const [baseline, polygons] = timed(jobs, ({ eye, near, box }) => theirSight(eye, near, box));
    times.ours.push(ours);
    times.baseline.push(baseline);
    for (const [i, { eye }] of jobs.entries()) checkAgreement(eye, fans[i], polygons[i]);
  }
  return { ours: typical(times.ours), baseline: typical(times.baseline), unit: "ms" };
};
