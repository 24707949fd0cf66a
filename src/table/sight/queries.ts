import type { Point } from "../../map/units";
import type { Table } from "../table";
import { Look, outlookOn } from "./look";
import { seersAndBearers } from "./party";
import { SOURCES } from "./upset";

const latest = new WeakMap<Table, { scene: string; stamp: number; looks: readonly Look[] }>();

/** Asked for each point of each drag, so it is kept until anything changes. */
function looksOn(table: Table, scene: string): readonly Look[] {
  const stamp = SOURCES.reduce((sum, collection) => sum + table.version(collection), 0);
  const known = latest.get(table);
  if (known?.scene === scene && known.stamp === stamp) return known.looks;
  const figures = seersAndBearers(table, scene);
  const outlook = outlookOn(table, scene, figures);
  const looks = outlook ? figures.filter(({ party }) => party).flatMap((figure) => Look.allOf(outlook, figure)) : [];
  latest.set(table, { scene, stamp, looks });
  return looks;
}

/** Whether the party would see a token at this point now. */
export function inSight(table: Table, scene: string, point: Point): boolean {
  return looksOn(table, scene).some((look) => look.sees(point));
}
