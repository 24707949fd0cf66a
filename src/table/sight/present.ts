import equal from "fast-deep-equal";
import { writeOutlines } from "../../los/sight/outline-text";
import { outlinesOf } from "../../los/sight/trace";
import type { Point } from "../../map/units";
import { tokensSeenBy } from "./crowd";
import type { Look, Outlook } from "./look";
import { cellsSeenBy, inGroups } from "./look-groups";
import { meet } from "./names";
import type { Figure } from "./party";
import { torchOf } from "./senses";

/** Settles which tokens are `sighted`, and the torches that are seen with them. */
export function refreshSighted(outlook: Outlook, figures: readonly Figure[], looks: readonly Look[]): void {
  const { table, scene, ground } = outlook;
  const party = figures.filter((figure) => figure.party && !figure.hidden).map(({ id }) => id);
  const seen = new Set([...party, ...tokensSeenBy(outlook, looks)]);
  for (const id of table.on("sighted", scene).keys()) {
    if (seen.has(id)) continue;
    table.set("sighted", id, undefined);
    // Only a removal that the party has watched frees a number.
    if (!table.get("tokens", id)) table.set("met", id, undefined);
  }
  meet(table, scene, seen);
  for (const id of seen) if (table.get("sighted", id)?.scene !== scene) table.set("sighted", id, { scene });

  const bearers = figures.filter(({ id, torch, party }) => torch > 0 && (party || seen.has(id)));
  for (const [id, { torch }] of table.on("seenLights", scene)) {
    if (torch && !bearers.some((bearer) => bearer.id === id)) table.set("seenLights", id, undefined);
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
  const isHidden = (look: Look): boolean => table.get("tokens", look.token)?.hidden === true;
  const shared = inGroups(
    hindered.filter((look) => !isHidden(look)),
    (look) => look.cells.extent,
  );
  for (const group of [...shared, ...hindered.filter(isHidden).map((look) => [look])]) {
    add(group[0].token, outlinesOf(cellsSeenBy(group)));
  }

  for (const id of table.on("sight", scene).keys()) if (!outlines.has(id)) table.set("sight", id, undefined);
  for (const [id, polygons] of outlines) {
    const record = { scene, outlines: writeOutlines(polygons) };
    if (!equal(table.get("sight", id), record)) table.set("sight", id, record);
  }
}
