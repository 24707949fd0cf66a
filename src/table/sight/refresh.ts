import type { Space } from "../../map/units";
import type { Table, TableChange } from "../table";
import { Chart } from "./chart";
import { tokensSeenBy } from "./crowd";
import { learnFrom } from "./learn";
import { Look, outlookOn } from "./look";
import { seersAndBearers } from "./party";
import { refreshOutlines, refreshSighted } from "./present";
import { clear, followBrush, rebuild } from "./rebuild";
import { type SightRecords, sightSchemas } from "./records";
import { Upset, upsetsFrom } from "./upset";

/** A longer walk is learnt in parts, since each look holds a bitmap of all that it sees. */
const LOOKS_AT_ONCE = 16;

/** By rehearsal: the looks along a walk are kept for its end, and are lost with it if it is refused. */
const walks = new WeakMap<readonly TableChange[], Look[]>();

function refreshScene(table: Table, id: string, upset: Upset, walked: readonly Look[]): void {
  const figures = seersAndBearers(table, id);
  const [scene, outlook] = [table.get("scenes", id), outlookOn(table, id, figures)];
  if (!scene || !outlook) return;

  const afresh = upset.made || upset.regridded !== undefined || upset.reset !== undefined;
  if (afresh) rebuild(table, scene, outlook.ground, upset);
  else {
    const chart = new Chart(table, id, outlook.ground);
    chart.followWalls(upset.removedWalls, upset.addedWalls);
    for (const door of upset.secrets) chart.followSecret(door);
    chart.followTerrain(upset.spaces);
    if (upset.brushed.length > 0) followBrush(table, id, outlook.ground, upset.brushed);
  }

  const looks = figures.filter(({ party }) => party).flatMap((figure) => Look.allOf(outlook, figure));
  const everyone = afresh || upset.relit || (upset.torches && outlook.lights !== undefined);
  if (everyone || upset.seers || walked.length > 0) {
    learnFrom(outlook, [...walked, ...looks.filter(({ token }) => everyone || upset.tokens.has(token))]);
    refreshOutlines(outlook, looks);
  }
  refreshSighted(outlook, figures, looks);
}

/**
 * Brings what the party knows up to date with changes that have just been made. Undo never takes back what it learns,
 * but does bring back what it forgets with a deleted scene.
 */
export function refreshSight(table: Table, changes: readonly TableChange[]): void {
  const upsets = upsetsFrom(table, changes);
  const walked = walks.get(table.rehearsed) ?? [];
  walks.delete(table.rehearsed);
  // A walk may end where it began.
  for (const { outlook } of walked) if (!upsets.has(outlook.scene)) upsets.set(outlook.scene, new Upset());
  for (const [scene, upset] of upsets) {
    const here = walked.filter(({ outlook }) => outlook.scene === scene);
    if (table.get("scenes", scene)) table.lasting(() => refreshScene(table, scene, upset, here));
    else clear(table, scene, ...(Object.keys(sightSchemas) as (keyof SightRecords)[]));
  }
}

/**
 * Looks round from one space of a party token's walk, which this rehearsal's `refreshSight` then explores.
 * Returns the tokens seen from there that aren't `sighted` yet.
 */
export function glanceFrom(table: Table, tokenId: string, at: Space): string[] {
  const scene = table.get("tokens", tokenId)?.scene ?? "";
  const figures = seersAndBearers(table, scene).map((figure) => (figure.id === tokenId ? { ...figure, at } : figure));
  const walker = figures.find(({ id, party }) => id === tokenId && party);
  const outlook = walker && outlookOn(table, scene, figures);
  if (!walker || !outlook) return [];
  const looks = Look.allOf(outlook, walker, true);
  const walked = walks.get(table.rehearsed) ?? [];
  if (walked.length >= LOOKS_AT_ONCE) table.lasting(() => learnFrom(outlook, walked.splice(0)));
  walks.set(table.rehearsed, [...walked, ...looks]);
  const sighted = table.on("sighted", scene);
  return tokensSeenBy(outlook, looks).filter((id) => !sighted.has(id));
}
