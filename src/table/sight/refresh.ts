import type { Space } from "../../map/units";
import type { Table, TableChange } from "../table";
import { refreshOutlines, refreshSighted } from "./in-sight";
import { learnFrom } from "./memory/learn";
import { clear, followBrush, rebuild } from "./memory/rebuild";
import { Revealer } from "./memory/revealer";
import { type SightRecords, sightSchemas } from "./records";
import { changesByScene, type SceneChanges } from "./scene-changes";
import type { SceneSight } from "./sight-index";
import { Vision } from "./vision/vision";

/** A longer walk is learnt in parts, since each vision holds a bitmap of all that it sees. */
const VISIONS_AT_ONCE = 16;

function refreshScene(table: Table, id: string, changed: SceneChanges): void {
  const [scene, sight] = [table.get("scenes", id), table.sight.on(id)];
  if (!scene || !sight) return;

  const afresh = changed.made || changed.regridded !== undefined || changed.reset !== undefined;
  if (afresh) rebuild(table, scene, sight.ground, changed);
  else {
    const revealer = new Revealer(table, id, sight.ground);
    revealer.followWalls(changed.removedWalls, changed.addedWalls);
    for (const door of changed.secrets) revealer.followSecret(door);
    revealer.followTerrain(changed.spaces);
    if (changed.brushed.length > 0) followBrush(table, id, sight.ground, changed.brushed);
  }

  const everyone = afresh || changed.relit || (changed.torches && sight.dark);
  if (everyone || changed.seers) {
    learnFrom(
      sight,
      sight.visions.filter(({ token }) => everyone || changed.tokens.has(token)),
    );
    refreshOutlines(sight);
  }
  refreshSighted(sight);
}

/**
 * Brings what the party knows up to date with changes that have just been made. Undo never takes back what it learns,
 * but does bring back what it forgets with a deleted scene.
 */
export function refreshSight(table: Table, changes: readonly TableChange[]): void {
  for (const [scene, changed] of changesByScene(table, changes)) {
    if (table.get("scenes", scene)) table.lasting(() => refreshScene(table, scene, changed));
    else clear(table, scene, ...(Object.keys(sightSchemas) as (keyof SightRecords)[]));
  }
}

/** Looks round from the spaces that a token passes, for the party if it is one of them. */
export class Scout {
  private readonly sight?: SceneSight;
  private readonly visions: Vision[] = [];

  constructor(
    table: Table,
    private readonly token: { readonly id: string; readonly scene: string },
  ) {
    this.sight = table.sight.on(token.scene);
  }

  /** Returns the tokens seen from there that aren't `sighted` yet. */
  glanceFrom(at: Space): string[] {
    const { sight } = this;
    const figure = sight?.figures.get(this.token.id);
    if (!sight || !figure?.traits.party) return [];
    if (this.visions.length >= VISIONS_AT_ONCE) this.report();
    const visions = Vision.allOf(sight, figure.movedTo(at), true);
    this.visions.push(...visions);
    const sighted = sight.table.on("sighted", sight.scene);
    return sight.tokensIn(visions).filter((id) => !sighted.has(id));
  }

  /** Adds what it has seen to the party's memory. */
  report(): void {
    const { sight } = this;
    sight?.table.lasting(() => learnFrom(sight, this.visions.splice(0)));
  }
}
