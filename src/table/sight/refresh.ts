import type { Space } from "../../map/units";
import type { Table, TableChange } from "../table";
import { refreshOutlines, refreshSighted } from "./in-sight";
import { learnFrom } from "./memory/learn";
import { clear, followBrush, rebuild } from "./memory/rebuild";
import { Revealer } from "./memory/revealer";
import { type SightRecords, sightSchemas } from "./records";
import { changesByScene, SceneChanges } from "./scene-changes";
import { tokensSeenBy } from "./vision/crowd";
import { seersAndBearers } from "./vision/figures";
import { outlookOn, Vision } from "./vision/vision";

/** A longer walk is learnt in parts, since each vision holds a bitmap of all that it sees. */
const LOOKS_AT_ONCE = 16;

/** By rehearsal: the visions along a walk are kept for its end, and are lost with it if it is refused. */
const walks = new WeakMap<readonly TableChange[], Vision[]>();

function refreshScene(table: Table, id: string, changed: SceneChanges, walked: readonly Vision[]): void {
  const figures = seersAndBearers(table, id);
  const [scene, outlook] = [table.get("scenes", id), outlookOn(table, id, figures)];
  if (!scene || !outlook) return;

  const afresh = changed.made || changed.regridded !== undefined || changed.reset !== undefined;
  if (afresh) rebuild(table, scene, outlook.ground, changed);
  else {
    const revealer = new Revealer(table, id, outlook.ground);
    revealer.followWalls(changed.removedWalls, changed.addedWalls);
    for (const door of changed.secrets) revealer.followSecret(door);
    revealer.followTerrain(changed.spaces);
    if (changed.brushed.length > 0) followBrush(table, id, outlook.ground, changed.brushed);
  }

  const visions = figures.filter(({ party }) => party).flatMap((figure) => Vision.allOf(outlook, figure));
  const everyone = afresh || changed.relit || (changed.torches && outlook.lights !== undefined);
  if (everyone || changed.seers || walked.length > 0) {
    learnFrom(outlook, [...walked, ...visions.filter(({ token }) => everyone || changed.tokens.has(token))]);
    refreshOutlines(outlook, visions);
  }
  refreshSighted(outlook, figures, visions);
}

/**
 * Brings what the party knows up to date with changes that have just been made. Undo never takes back what it learns,
 * but does bring back what it forgets with a deleted scene.
 */
export function refreshSight(table: Table, changes: readonly TableChange[]): void {
  const byScene = changesByScene(table, changes);
  const walked = walks.get(table.rehearsed) ?? [];
  walks.delete(table.rehearsed);
  // A walk may end where it began.
  for (const { outlook } of walked) if (!byScene.has(outlook.scene)) byScene.set(outlook.scene, new SceneChanges());
  for (const [scene, changed] of byScene) {
    const here = walked.filter(({ outlook }) => outlook.scene === scene);
    if (table.get("scenes", scene)) table.lasting(() => refreshScene(table, scene, changed, here));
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
  const visions = Vision.allOf(outlook, walker, true);
  const walked = walks.get(table.rehearsed) ?? [];
  if (walked.length >= LOOKS_AT_ONCE) table.lasting(() => learnFrom(outlook, walked.splice(0)));
  walks.set(table.rehearsed, [...walked, ...visions]);
  const sighted = table.on("sighted", scene);
  return tokensSeenBy(outlook, visions).filter((id) => !sighted.has(id));
}
