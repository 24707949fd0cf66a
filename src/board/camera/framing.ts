import { type Box, middleOf, shareArea } from "../../map/box";
import type { Point } from "../../map/units";
import { clamp } from "../../numbers";
import { type Pose, poseWith } from "./lens";

const MARGIN = 16;
/** In pixels to a space: the largest that a fitted map gets, the least that is good to play at, and a close view. */
const SCALES = { most: 110, playable: 36, close: 56 };

function area({ left, top, right, bottom }: Box): number {
  return Math.max(right - left, 0) * Math.max(bottom - top, 0);
}

/** A large part of the board that no panel covers: each panel, biggest first, cuts off the side that costs least. */
export function clearOf(whole: Box, panels: readonly Box[]): Box {
  let clear = whole;
  for (const panel of panels.toSorted((a, b) => area(b) - area(a))) {
    if (!shareArea(clear, panel)) continue;
    const [best] = [
      { ...clear, left: panel.right },
      { ...clear, right: panel.left },
      { ...clear, top: panel.bottom },
      { ...clear, bottom: panel.top },
    ].sort((a, b) => area(b) - area(a));
    if (area(best) > area(whole) / 8) clear = best;
  }
  return clear;
}

export function fitted(map: Box, clear: Box): Pose {
  const scale = Math.min(
    (clear.right - clear.left - 2 * MARGIN) / (map.right - map.left),
    (clear.bottom - clear.top - 2 * MARGIN) / (map.bottom - map.top),
    SCALES.most,
  );
  return poseWith(middleOf(map), middleOf(clear), scale);
}

/** The whole map if it is good to play at that size; otherwise close to `focus`, with little beyond the map's edge. */
export function firstView(map: Box, clear: Box, focus: Point | undefined): Pose {
  const whole = fitted(map, clear);
  if (!focus || whole.scale >= SCALES.playable) return whole;
  const scale = clamp((clear.right - clear.left) / 8, SCALES.playable, SCALES.close);
  const within = (wanted: number, from: number, to: number, pixels: number): number => {
    const half = (pixels / 2 - MARGIN) / scale;
    return to - from < 2 * half ? (from + to) / 2 : clamp(wanted, from + half, to - half);
  };
  const centre: Point = [
    within(focus[0], map.left, map.right, clear.right - clear.left),
    within(focus[1], map.top, map.bottom, clear.bottom - clear.top),
  ];
  return poseWith(centre, middleOf(clear), scale);
}
