import equal from "fast-deep-equal";
import { type Box, enclosing, meet } from "../../los/sight/box";
import { Cells } from "../../los/sight/cells";
import { writeOutlines } from "../../los/sight/outline-text";
import { outlinesOf } from "../../los/sight/trace";
import type { Point } from "../../map/units";
import type { Token } from "../play";
import type { Table } from "../table";
import type { Look, Outlook } from "./look";
import { type Figure, figureOf, standpoints } from "./party";
import { torchOf } from "./senses";

/** No part of a token is further than this from its anchor, in spaces. */
const LARGEST_TOKEN = 11;

/** Whether any of these looks takes in a token that isn't hidden. */
export function isSeen({ table, ground }: Outlook, looks: readonly Look[], token: Token): boolean {
  const [x, y] = ground.grid.centre(token.at);
  const near = ({ box }: Look): boolean =>
    Math.max(box.left - x, x - box.right, box.top - y, y - box.bottom) < LARGEST_TOKEN;
  const figure = looks.some(near) ? figureOf(table, token) : undefined;
  if (!figure) return false;
  return standpoints(ground.grid, figure).some((point) => looks.some((look) => look.sees(point)));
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
    if (!token || !(party.has(id) || isSeen(outlook, looks, token))) drop(table, "sighted", scene, id);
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

/** Looks whose ground may overlap, so that a party round one torch sends its circle once. */
function inGroups(looks: readonly Look[]): Look[][] {
  const groups: { box: Box; looks: Look[] }[] = [];
  for (const look of looks) {
    const box = look.cells.extent;
    if (!box) continue;
    const group = groups.find((other) => meet(other.box, box));
    if (group) {
      group.box = enclosing(group.box, box);
      group.looks.push(look);
    } else groups.push({ box, looks: [look] });
  }
  return groups.map((group) => group.looks);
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
  for (const group of inGroups(looks.filter((look) => !look.unhindered))) {
    const all = Cells.over(group.map(({ box }) => box).reduce(enclosing));
    add(group[0].token, outlinesOf(group.reduce((cells, look) => cells.add(look.cells), all)));
  }

  for (const id of table.on("sight", scene).keys()) if (!outlines.has(id)) drop(table, "sight", scene, id);
  for (const [id, polygons] of outlines) {
    const record = { scene, outlines: writeOutlines(polygons) };
    if (!equal(table.get("sight", id), record)) table.set("sight", id, record);
  }
}
