import equal from "fast-deep-equal";
import { writeOutlines } from "../../los/sight/outline-text";
import { outlinesOf } from "../../los/sight/trace";
import type { Point } from "../../map/units";
import type { Token } from "../play";
import type { Table } from "../table";
import type { Look, Outlook } from "./look";
import { cellsSeenBy, inGroups } from "./look-groups";
import { type Figure, figureOf, standpoints } from "./party";
import { torchOf } from "./senses";

/** Where a token may be seen: nowhere, if it is hidden. */
export function pointsOf({ table, ground }: Outlook, token: Token): Point[] {
  const figure = figureOf(table, token);
  return figure ? standpoints(ground.grid, figure) : [];
}

export function seesAny(looks: readonly Look[], points: readonly Point[]): boolean {
  for (const point of points) for (const look of looks) if (look.sees(point)) return true;
  return false;
}

function drop(table: Table, collection: "sighted" | "sight" | "seenLights", scene: string, id: string): void {
  // A token that has gone to another scene may have its record there already.
  if (table.get(collection, id)?.scene === scene) table.set(collection, id, undefined);
}

/** Settles which of these tokens are `sighted`, and the torches that are seen with them. */
export function refreshSighted(
  outlook: Outlook,
  figures: readonly Figure[],
  looks: readonly Look[],
  ids: Iterable<string>,
): void {
  const { table, scene, ground } = outlook;
  const tokens = table.on("tokens", scene);
  const party = new Set(figures.filter((figure) => figure.party).map(({ id }) => id));
  for (const id of ids) {
    const token = tokens.get(id);
    if (!token || !(party.has(id) || seesAny(looks, pointsOf(outlook, token)))) drop(table, "sighted", scene, id);
    else if (table.get("sighted", id)?.scene !== scene) table.set("sighted", id, { scene });
  }

  const bearers = figures.filter(({ id, torch }) => torch > 0 && table.get("sighted", id)?.scene === scene);
  for (const [id, { torch }] of table.on("seenLights", scene)) {
    if (torch && !bearers.some((bearer) => bearer.id === id)) drop(table, "seenLights", scene, id);
  }
  for (const bearer of bearers) {
    const light = { scene, ...torchOf(ground.grid, bearer), torch: true };
    if (!equal(table.get("seenLights", bearer.id), light)) table.set("seenLights", bearer.id, light);
  }
}

/**
 * Writes what is in sight now. A polygon would tell of walls in the dark or under the GM's cover, so where there is
 * any, the edge of the ground that is seen takes its place.
 */
export function refreshOutlines({ table, scene }: Outlook, looks: readonly Look[]): void {
  const outlines = new Map<string, Point[][]>();
  const add = (token: string, more: Point[][]): void => {
    outlines.set(token, [...(outlines.get(token) ?? []), ...more]);
  };
  for (const look of looks) if (look.unhindered) add(look.token, [look.sight.fan.corners]);
  // A party round one torch sends its circle once. The groups go by what is seen, since they are on the wire.
  const hindered = looks.filter((look) => !look.unhindered);
  for (const group of inGroups(hindered, (look) => look.cells.extent))
    add(group[0].token, outlinesOf(cellsSeenBy(group)));

  for (const id of table.on("sight", scene).keys()) if (!outlines.has(id)) drop(table, "sight", scene, id);
  for (const [id, polygons] of outlines) {
    const record = { scene, outlines: writeOutlines(polygons) };
    if (!equal(table.get("sight", id), record)) table.set("sight", id, record);
  }
}
