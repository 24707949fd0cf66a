import equal from "fast-deep-equal";
import { writeOutlines } from "../../los/sight/outline-text";
import { outlinesOf } from "../../los/sight/trace";
import type { Box } from "../../map/box";
import type { Point } from "../../map/units";
import { meet } from "./memory/names";
import type { SceneSight } from "./sight-index";
import { SeenGround } from "./vision/seen-ground";
import { inGroups, type Vision } from "./vision/vision";

/** Settles which tokens are `sighted`, and the torches that are seen with them. */
export function refreshSighted(sight: SceneSight): void {
  const { table, scene, figures } = sight;
  const party = sight.party.map(({ traits }) => traits);
  const seen = new Set([
    ...party.filter(({ hidden }) => !hidden).map(({ id }) => id),
    ...sight.tokensIn(sight.visions),
  ]);
  for (const id of table.on("sighted", scene).keys()) if (!seen.has(id)) table.set("sighted", id, undefined);
  meet(table, scene, seen);
  for (const id of seen) if (table.get("sighted", id)?.scene !== scene) table.set("sighted", id, { scene });

  const inView = new Set([...party.map(({ id }) => id), ...seen]);
  for (const [id, { torch }] of table.on("seenLights", scene)) {
    if (torch && !(inView.has(id) && figures.get(id)?.glow)) table.set("seenLights", id, undefined);
  }
  for (const id of inView) {
    const glow = figures.get(id)?.glow;
    const color = table.get("characters", id)?.torchColor;
    const light = glow && { scene, at: glow.at, radius: glow.radius, torch: true, ...(color && { color }) };
    if (light && !equal(table.get("seenLights", id), light)) table.set("seenLights", id, light);
  }
}

/**
 * Writes what is in sight now. A polygon would tell of walls in the dark or under the GM's fog, so where there is
 * any, the edge of the ground that is seen takes its place.
 */
export function refreshOutlines(sight: SceneSight): void {
  const { table, scene, visions } = sight;
  const outlines = new Map<string, Point[][]>();
  const add = (token: string, more: Point[][]): void => {
    outlines.set(token, [...(outlines.get(token) ?? []), ...more]);
  };
  const extents = new Map<Vision, Box | undefined>();
  for (const vision of visions) {
    const seen = new SeenGround(sight, [vision]);
    if (seen.unhindered) add(vision.token, [vision.fan.corners]);
    else extents.set(vision, seen.cells.extent);
  }
  // A party round one torch sends its circle once. The groups go by what is seen, since they are on the wire.
  const hindered = [...extents.keys()];
  const isHidden = (vision: Vision): boolean => table.get("tokens", vision.token)?.hidden === true;
  const shared = inGroups(
    hindered.filter((vision) => !isHidden(vision)),
    (vision) => extents.get(vision),
  );
  for (const group of [...shared, ...hindered.filter(isHidden).map((vision) => [vision])]) {
    add(group[0].token, outlinesOf(new SeenGround(sight, group).cells));
  }

  for (const id of table.on("sight", scene).keys()) if (!outlines.has(id)) table.set("sight", id, undefined);
  for (const [id, polygons] of outlines) {
    const record = { scene, outlines: writeOutlines(polygons) };
    if (!equal(table.get("sight", id), record)) table.set("sight", id, record);
  }
}
