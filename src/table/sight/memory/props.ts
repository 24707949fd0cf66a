import equal from "fast-deep-equal";
import type { Box } from "../../../map/box";
import type { Ground } from "../../../map/ground";
import { lengthBetween, pointAlong } from "../../../map/plane";
import { bodyHolds, bodyOf, bodyReach, boxOfProp, fromProp, type Prop } from "../../../map/props/prop";
import type { Point } from "../../../map/units";
import type { OnScene } from "../../records/layout";
import type { Table } from "../../table";
import type { SightRecords } from "../records";

/** How far from its outline a prop is looked for, in spaces: more than a cell of fog is from its own middle. */
const MARGIN = 0.12;

/** Whether the party is shown this point. */
type Shows = (point: Point) => boolean;
/** Nothing, if no point in the box is shown. */
export type ShowsIn = (box: Box) => Shows | undefined;

function appearanceOf({ hidden, locked: _, ...seen }: OnScene<Prop>): SightRecords["seenProps"] | undefined {
  return hidden ? undefined : seen;
}

function boxOf(prop: Prop): Box {
  return boxOfProp(prop, MARGIN);
}

/** Tries points about a space apart, all over it. They aren't kept, since a large prop has 1,600. */
function showsPartOf(prop: Prop, shows: Shows): boolean {
  const [xs, ys] = bodyReach(prop).map((reach) => {
    const count = Math.ceil(2 * reach);
    return Array.from({ length: count }, (_, i) => reach * ((2 * i + 1) / count - 1));
  });
  const isShownAt = (point: Point): boolean => shows(point) && bodyHolds(prop, point);
  return xs.some((x) => ys.some((y) => isShownAt(fromProp(prop, [x, y]))));
}

/** Round its outline, a point just inside with the one just outside it. */
function pairsRound(prop: Prop): [inside: Point, outside: Point][] {
  const [inner, outer] = [bodyOf(prop, -MARGIN), bodyOf(prop, MARGIN)];
  return outer.flatMap((corner, i) => {
    const next = (i + 1) % outer.length;
    const count = Math.ceil(2 * lengthBetween(corner, outer[next]));
    return Array.from({ length: count }, (_, step): [Point, Point] => [
      pointAlong(inner[i], inner[next], (step + 0.5) / count),
      pointAlong(corner, outer[next], (step + 0.5) / count),
    ]);
  });
}

/** One that blocks sight hides its own ground, so it is seen by the ground at its foot, unless a wall is between. */
function isShown(table: Table, ground: Ground, from: "props" | "seenProps", id: string, shows: Shows): boolean {
  const prop = table.get(from, id);
  if (prop && showsPartOf(prop, shows)) return true;
  const opaque = prop?.blocksSight;
  const isClear = (inside: Point, outside: Point): boolean =>
    ground.crossings(inside, outside, (wall) => wall.stopsSight && wall.prop !== id).length === 0;
  return (table.derived(from, id, pairsRound) ?? []).some(
    ([inside, outside]) => shows(inside) || (opaque && shows(outside) && isClear(inside, outside)),
  );
}

/** Makes the party's memory of one prop true, where it is shown the place that the prop is in or has left. */
export function learnProp(table: Table, scene: string, id: string, showsIn: ShowsIn): void {
  const [ground, known] = [table.ground(scene), table.get("seenProps", id)];
  const real = table.get("props", id)?.scene === scene ? table.derived("props", id, appearanceOf) : undefined;
  if (!ground || known === real || equal(known, real)) return;
  const seen = (from: "props" | "seenProps"): boolean => {
    const box = table.derived(from, id, boxOf);
    const shows = box && showsIn(box);
    return shows !== undefined && isShown(table, ground, from, id, shows);
  };
  if (real && seen("props")) table.set("seenProps", id, real);
  else if (known && seen("seenProps")) table.set("seenProps", id, undefined);
}

export function learnProps(table: Table, scene: string, showsIn: ShowsIn): void {
  for (const id of new Set([...table.on("props", scene).keys(), ...table.on("seenProps", scene).keys()])) {
    learnProp(table, scene, id, showsIn);
  }
}

/** Forgets the props that were on `lost` ground, and are on none that is still shown. */
export function forgetProps(table: Table, scene: string, lost: ShowsIn, shownIn: (box: Box) => Shows): void {
  const ground = table.ground(scene);
  for (const [id, prop] of [...table.on("seenProps", scene)]) {
    const on = (shows: Shows): boolean => ground !== undefined && isShown(table, ground, "seenProps", id, shows);
    const gone = lost(boxOf(prop));
    if (gone && on(gone) && !on(shownIn(boxOf(prop)))) table.set("seenProps", id, undefined);
  }
}
