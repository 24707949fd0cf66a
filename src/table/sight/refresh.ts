import type { Space } from "../../map/units";
import type { Table, TableChange } from "../table";
import { Chart } from "./chart";
import { learnFrom } from "./learn";
import { Look, outlookOn } from "./look";
import { seersAndBearers } from "./party";
import { isSeen, refreshOutlines, refreshSighted } from "./present";
import { clear, followBrush, rebuild } from "./rebuild";
import { type SightRecords, sightSchemas } from "./records";
import { type Upset, upsetsFrom } from "./upset";

function refreshScene(table: Table, id: string, upset: Upset): void {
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
  if (!everyone && !upset.seers) {
    refreshSighted(outlook, figures, looks, upset.tokens);
    return;
  }
  for (const look of looks) if (everyone || upset.tokens.has(look.token)) learnFrom(look);
  refreshOutlines(outlook, looks);
  refreshSighted(outlook, figures, looks, [...table.on("tokens", id).keys(), ...upset.tokens]);
}

/**
 * Brings what the party knows up to date with changes that have just been made. Undo never takes back what it learns,
 * but does bring back what it forgets with a deleted scene.
 */
export function refreshSight(table: Table, changes: readonly TableChange[]): void {
  for (const [scene, upset] of upsetsFrom(table, changes)) {
    if (table.get("scenes", scene)) table.lasting(() => refreshScene(table, scene, upset));
    else clear(table, scene, ...(Object.keys(sightSchemas) as (keyof SightRecords)[]));
  }
}

/** Explores from one space of a party token's walk. Returns the tokens seen from there that aren't `sighted` yet. */
export function glanceFrom(table: Table, tokenId: string, at: Space): string[] {
  const scene = table.get("tokens", tokenId)?.scene ?? "";
  const figures = seersAndBearers(table, scene).map((figure) => (figure.id === tokenId ? { ...figure, at } : figure));
  const walker = figures.find(({ id, party }) => id === tokenId && party);
  const outlook = walker && outlookOn(table, scene, figures);
  if (!walker || !outlook) return [];
  const looks = Look.allOf(outlook, walker);
  table.lasting(() => looks.forEach(learnFrom));
  const found: string[] = [];
  for (const token of table.on("tokens", scene).values()) {
    if (isSeen(outlook, looks, token) && table.get("sighted", token.id)?.scene !== scene) found.push(token.id);
  }
  return found;
}
