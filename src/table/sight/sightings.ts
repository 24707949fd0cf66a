import type { Ground } from "../../map/ground";
import { samePoint } from "../../map/plane";
import type { Space } from "../../map/units";
import { areAdjacent, mayBeWithin } from "../../tokens/distance";
import { occupant } from "../../tokens/standing";
import { sceneOf } from "../records/records";
import type { Table, TableChange } from "../table";
import type { TokenView } from "../view/records";
import { tokensOn, tokenView } from "../view/token-view";
import { type Sighting, sightingsOf } from "./records";
import { SOURCES } from "./scene-changes";

/** Whether one token would see another that stood `at` a space and wasn't hidden. */
export type Sees = (observer: TokenView, other: TokenView, at: Space) => boolean;

interface Watch {
  readonly ground: Ground;
  readonly turn: string | undefined;
  readonly side: string;
  readonly observers: TokenView[];
  readonly sees: Sees;
}

function isSeenAt({ observers, sees }: Watch, token: TokenView, at: Space): boolean {
  for (const observer of observers) if (sees(observer, token, at)) return true;
  return false;
}

function sightingOf(watch: Watch, token: TokenView, before?: Sighting, way?: readonly Space[]): Sighting | undefined {
  const { ground, side, observers, sees } = watch;
  const { id, elevation } = token;
  if (!token.hidden && isSeenAt(watch, token, token.at)) {
    const same = before?.inSight && samePoint(before.at, token.at) && before.elevation === elevation;
    return same ? before : { side, token: id, at: token.at, elevation, inSight: true };
  }
  if (token.down && before?.inSight !== false) return undefined;
  const at = token.hidden ? undefined : way?.findLast((space) => isSeenAt(watch, token, space));
  const last = at ? { side, token: id, at, elevation, inSight: false } : before;
  if (!last) return undefined;
  const place = { at: last.at, elevation: last.elevation, size: token.size };
  // Whoever has come to the place, or ended a turn next to it, has found nobody there.
  for (const each of observers) {
    if (!mayBeWithin(each, place, 1)) continue;
    const hasLooked = each.id === watch.turn ? occupant(ground.grid, place, [each]) : areAdjacent(ground, each, place);
    if (hasLooked && sees(each, token, last.at)) return undefined;
  }
  return last.inSight ? { side, token: id, at: last.at, elevation: last.elevation, inSight: false } : last;
}

/** Settles whom each side in a scene's encounter sees, and where it last saw the others. `walked` have just done so. */
export function noteSightings(table: Table, scene: string, walked: readonly string[], sees: Sees): void {
  const encounter = table.get("encounters", scene);
  const before = table.get("sightings", scene)?.list ?? [];
  const ground = encounter && table.ground(scene);
  if (!encounter || !ground) {
    table.set("sightings", scene, undefined);
    return;
  }
  const tokens = tokensOn(table, scene);
  const watches: Watch[] = [];
  for (const { token: id } of encounter.order) {
    const token = tokenView(table, id, true);
    if (token?.scene !== scene || token.down) continue;
    const { side } = token;
    const watch = watches.find((each) => each.side === side);
    if (watch) watch.observers.push(token);
    else watches.push({ ground, turn: encounter.turn, side, observers: [token], sees });
  }
  const list: Sighting[] = [];
  for (const watch of watches) {
    const { side } = watch;
    const lasts = sightingsOf(before, side);
    for (const token of tokens) {
      if (token.side === side) continue;
      const sighting = sightingOf(
        watch,
        token,
        lasts.get(token.id),
        walked.includes(token.id) ? token.trail : undefined,
      );
      if (sighting) list.push(sighting);
    }
  }
  if (list.length !== before.length || list.some((sighting, i) => sighting !== before[i])) {
    table.set("sightings", scene, { scene, list });
  }
}

/** The tokens that these changes have taken along a path. */
export function walkersIn(changes: readonly TableChange[]): string[] {
  const walkers: string[] = [];
  for (const { collection, id, before, after } of changes) {
    if (collection === "tokens" && after?.trail && after.trail !== before?.trail) walkers.push(id);
  }
  return walkers;
}

/** Like explored ground, what a side has seen isn't taken back by an undo. */
export function refreshSightings(table: Table, changes: readonly TableChange[]): void {
  const scenes = new Set<string | undefined>();
  for (const { collection, id, before, after } of changes) {
    if (collection === "encounters" || collection === "scenes") scenes.add(id);
    else if (collection === "characters") scenes.add(table.get("tokens", id)?.scene);
    else if (SOURCES.includes(collection)) scenes.add(sceneOf(before)).add(sceneOf(after));
  }
  const walked = walkersIn(changes);
  table.transaction.beyondUndo(() => {
    for (const scene of scenes) {
      if (scene === undefined || !(table.get("encounters", scene) || table.get("sightings", scene))) continue;
      noteSightings(table, scene, walked, table.sight.seeingOn(scene));
    }
  });
}
