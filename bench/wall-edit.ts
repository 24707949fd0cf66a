import { sightFrom } from "../src/los/sight/sweep";
import { mapBox } from "../src/map/box";
import { distanceToSegment } from "../src/map/plane";
import type { Wall } from "../src/map/scene";
import type { Point } from "../src/map/units";
import { wallEffects } from "../src/map/walls";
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

const EDITS_A_ROUND = 40;
const NUDGE = [0.213, 0.137];

const nudged = (point: Point): Point => [point[0] + NUDGE[0], point[1] + NUDGE[1]];

export const benchmark: Benchmark = async ({ plan }) => {
  const ground = groundOf(plan);
  const walls: Wall[] = [...plan.walls];
  const eyes = eyesOn(ground, ROUNDS * EDITS_A_ROUND);

  const times = { ours: [] as number[], baseline: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    // Each edit moves the wall nearest to the eye, so that it changes what is seen, and each stays made.
    const jobs = eyes.slice(round * EDITS_A_ROUND, (round + 1) * EDITS_A_ROUND).map((eye) => {
      const away = walls.map((wall) =>
        wallEffects(wall).stopsSight ? distanceToSegment(eye, wall.from, wall.to) : Infinity,
      );
      const index = away.indexOf(Math.min(...away));
      const wall = { ...walls[index], from: nudged(walls[index].from), to: nudged(walls[index].to) };
      walls[index] = wall;
      const box = viewportAt(ground, eye);
      return { eye, id: String(index), wall, box, near: opaqueLines(walls).filter((line) => inRange(box, line)) };
    });
    const [ours, fans] = timed(jobs, ({ eye, id, wall }) => {
      ground.setWall(id, wall);
      return sightFrom(ground.walls, eye, mapBox(ground.grid), RANGE).corners;
    });
    const [baseline, polygons] = timed(jobs, ({ eye, near, box }) =>
      theirSight(eye, library.breakIntersections(near), box),
    );
    times.ours.push(ours);
    times.baseline.push(baseline);
    for (const [i, { eye }] of jobs.entries()) checkAgreement(eye, fans[i], polygons[i]);
  }
  return { ours: typical(times.ours), baseline: typical(times.baseline), unit: "ms" };
};
