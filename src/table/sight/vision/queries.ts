import type { Point } from "../../../map/units";
import type { Table } from "../../table";
import { SOURCES } from "../scene-changes";
import { seersAndBearers } from "./figures";
import { outlookOn, Vision } from "./vision";

const latest = new WeakMap<Table, { scene: string; stamp: number; visions: readonly Vision[] }>();

/** Asked for each point of each drag, so it is kept until anything changes. */
function looksOn(table: Table, scene: string): readonly Vision[] {
  const stamp = SOURCES.reduce((sum, collection) => sum + table.version(collection), 0);
  const known = latest.get(table);
  if (known?.scene === scene && known.stamp === stamp) return known.visions;
  const figures = seersAndBearers(table, scene);
  const outlook = outlookOn(table, scene, figures);
  const visions = outlook
    ? figures.filter(({ party }) => party).flatMap((figure) => Vision.allOf(outlook, figure))
    : [];
  latest.set(table, { scene, stamp, visions });
  return visions;
}

/** Whether the party would see a token at this point now. */
export function inSight(table: Table, scene: string, point: Point): boolean {
  return looksOn(table, scene).some((vision) => vision.sees(point));
}
