import { addBox, type Box, boxAround, grown } from "../../map/box";
import type { Point, Space } from "../../map/units";
import { boxOfWall, canOpen } from "../../map/walls";
import type { Token } from "../records/play";
import type { Table, TableChange } from "../table";
import { boxOfChunk } from "./fog/chunks";
import { refreshOutlines, refreshSighted } from "./in-sight";
import { learnFrom } from "./memory/learn";
import { clear, followBrush, rebuild } from "./memory/rebuild";
import { Revealer } from "./memory/revealer";
import { type SightRecords, sightSchemas } from "./records";
import { changesByScene, type SceneChanges } from "./scene-changes";
import type { SceneSight } from "./scene-sight";
import { Vision } from "./vision/vision";

/** A longer walk is learnt in parts, since each vision holds all the walls that it meets. */
const VISIONS_AT_ONCE = 256;

/** Where eyes that have the same lines as before may see more. */
function whereToLook(sight: SceneSight, changed: SceneChanges, visions: readonly Vision[]): Box[] {
  const { ground, lights, dark, barring } = sight;
  const boxes = [...changed.altered];
  for (const space of changed.spaces) addBox(boxes, boxAround(ground.grid.centre(space), 1));
  for (const { left, top, right, bottom } of [...boxes]) {
    // A door is remembered in one piece, so forgetting its middle loses an end.
    for (const { wall } of ground.walls.inBox(left, top, right, bottom))
      if (canOpen(wall)) addBox(boxes, boxOfWall(wall));
  }
  if (!dark) return boxes;
  const glows = [...changed.lights, ...changed.tokens].flatMap((id) => lights.get(id) ?? []);
  for (const box of changed.opened) {
    // A light that nobody has a line to is not worth sweeping.
    const inSight = lights.near(box).filter((glow) => visions.some(({ fan }) => fan.reaches(glow.box)));
    glows.push(...inSight.filter((glow) => glow.reaches(box)));
  }
  for (const glow of glows) if (barring || !glow.roving) addBox(boxes, grown(glow.box, 1));
  return boxes;
}

function refreshScene(table: Table, id: string, changed: SceneChanges, scout: Scout): void {
  const [scene, sight] = [table.get("scenes", id), table.sight.on(id)];
  if (!scene || !sight) return;

  const afresh = changed.made || changed.regridded !== undefined || changed.reset !== undefined;
  if (afresh) rebuild(table, scene, sight.ground, changed);
  else {
    const revealer = new Revealer(table, id, sight.ground);
    revealer.followWalls(changed.removedWalls, changed.addedWalls);
    for (const door of changed.secrets) revealer.followSecret(door);
    revealer.followTerrain(changed.spaces);
    revealer.followProps(changed.props);
    const forgot = changed.brushed.length > 0 && followBrush(table, id, sight.ground, changed.brushed);
    for (const chunk of forgot ? changed.brushed : []) addBox(changed.altered, boxOfChunk(chunk));
  }

  const looksAgain = ({ token, fan }: Vision): boolean =>
    afresh || changed.relit || changed.tokens.has(token) || changed.opened.some((box) => fan.reaches(box));
  learnFrom(sight, [...scout.handOver(sight), ...sight.visions.filter(looksAgain)]);
  const others = sight.visions.filter((vision) => !looksAgain(vision));
  for (const box of others.length > 0 ? whereToLook(sight, changed, others) : []) {
    const near = others.filter(({ fan }) => fan.reaches(box));
    learnFrom(sight, near, box);
  }
  refreshOutlines(sight);
  refreshSighted(sight);
}

/**
 * Brings what the party knows up to date with changes that have just been made. Undo never takes back what it learns,
 * but does bring back what it forgets with a deleted scene.
 */
export function refreshSight(table: Table, changes: readonly TableChange[], scout = new Scout(table)): void {
  for (const { collection, id } of changes) {
    // Only a removal that the party has watched frees a monster's number, and its undoing brings the number back.
    if (collection === "tokens" && !table.get("tokens", id) && table.get("sighted", id))
      table.set("met", id, undefined);
  }
  for (const [scene, changed] of changesByScene(table, changes)) {
    if (table.get("scenes", scene)) table.transaction.beyondUndo(() => refreshScene(table, scene, changed, scout));
    else clear(table, scene, ...(Object.keys(sightSchemas) as (keyof SightRecords)[]));
  }
  // A walk may end where it began.
  scout.report();
}

/** Gathers what the party sees along one command's walks, so that it is learnt in one go with what is seen at the end. */
export class Scout {
  private readonly gathered = new Map<SceneSight, Vision[]>();

  constructor(private readonly table: Table) {}

  /**
   * For one walk: looks round from each space that it is given, if the token sees for the party. Each token that isn't
   * `sighted` yet is returned at least by the first look that shows it.
   */
  glancer({ id, scene }: Pick<Token, "id" | "scene">): (at: Space) => string[] {
    // Most of a large token's points have been another of its points before. They would show nothing more.
    const looked = new Set<string>();
    return (at) => {
      const sight = this.table.sight.on(scene);
      const figure = sight?.figures.get(id);
      if (!sight || !figure?.traits.party) return [];
      if ((this.gathered.get(sight)?.length ?? 0) >= VISIONS_AT_ONCE) this.report();
      const moved = figure.movedTo(at);
      const lookFrom = (eye: Point): string => `${eye} ${moved.torchAt(eye) !== undefined}`;
      const eyes = moved.eyes(sight.dark).filter((eye) => !looked.has(lookFrom(eye)));
      for (const eye of eyes) looked.add(lookFrom(eye));
      const visions = eyes.map((eye) => new Vision(sight, moved, eye, true));
      this.gathered.set(sight, [...this.handOver(sight), ...visions]);
      const sighted = this.table.on("sighted", scene);
      return sight.tokensIn(visions).filter((other) => !sighted.has(other));
    };
  }

  /** Whether the party would see a token at this point now. */
  seesPoint(scene: string, point: Point): boolean {
    return this.table.sight.partySeesPoint(scene, point);
  }

  handOver(sight: SceneSight): Vision[] {
    const visions = this.gathered.get(sight) ?? [];
    this.gathered.delete(sight);
    return visions;
  }

  /** Adds what it still holds to the party's memory. */
  report(): void {
    for (const sight of this.gathered.keys())
      this.table.transaction.beyondUndo(() => learnFrom(sight, this.handOver(sight)));
  }
}
