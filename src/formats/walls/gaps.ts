import { lengthBetween, TOUCH } from "../../map/plane";
import type { Wall } from "../../map/scene";
import { distanceTo, meeting, nearestOn } from "../../map/segments";
import type { Point } from "../../map/units";
import { canOpen } from "../../map/walls";
import { indexSegments, type Nearby } from "./nearby";

/**
 * For each loose end (one that touches nothing) with another wall within `reach`,
 * the short wall that would join it to that wall's nearest point.
 */
export function findBridges(walls: readonly Wall[], reach: number): Wall[] {
  const nearby = indexSegments(walls);
  const endsAt = new Map<string, number>();
  for (const { from, to } of walls) {
    for (const key of [String(from), String(to)]) endsAt.set(key, (endsAt.get(key) ?? 0) + 1);
  }
  const bridges = new Map<string, Wall>();
  for (const wall of walls) {
    for (const end of [wall.from, wall.to]) {
      const bridge = endsAt.get(String(end)) === 1 ? bridgeFrom(end, wall, nearby, reach) : undefined;
      // Two loose ends that face each other need only one.
      if (bridge) bridges.set([String(bridge.from), String(bridge.to)].sort().join(), bridge);
    }
  }
  return [...bridges.values()];
}

function bridgeFrom(end: Point, wall: Wall, nearby: Nearby<Wall>, reach: number): Wall | undefined {
  const search = (): Wall[] => nearby({ from: end, to: end }, reach + TOUCH);
  const around = search().filter((other) => other !== wall && distanceTo(other, end) <= reach + TOUCH);
  if (around.some((other) => distanceTo(other, end) <= TOUCH)) return undefined;

  // A wall already joined to this one close by leaves no gap: the next piece of a curve, or a wall that it overshoots.
  const apart = new Set(around);
  const joined = [wall];
  for (let i = 0; i < joined.length && apart.size > 0; i++) {
    for (const other of search()) {
      const joint = apart.has(other) ? meeting(joined[i], other) : undefined;
      if (joint && lengthBetween(joint, end) <= reach + TOUCH && apart.delete(other)) joined.push(other);
    }
  }
  const [nearest] = [...apart].sort((a, b) => distanceTo(a, end) - distanceTo(b, end));
  return nearest && { ...materialOf(wall, nearest), from: end, to: nearestOn(nearest, end) };
}

/** A bridge continues the loose wall. Beside a door it is the frame, which never opens. */
function materialOf(loose: Wall, other: Wall): Pick<Wall, "kind"> {
  if (loose.kind === "window" && other.kind === "window") return { kind: "window" };
  return { kind: canOpen(loose) ? "wall" : loose.kind };
}
