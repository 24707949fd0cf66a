import equal from "fast-deep-equal";
import { without } from "../../collections";
import { isOnMap } from "../../tokens/footprint";
import { fitSheets, withSheetOf } from "../commands/change-game";
import type { RunningCommand } from "../commands/handler";
import { refit } from "../commands/placing";
import { scenesInPlayWith } from "../commands/turns/span";
import { dropAbsentees } from "../commands/turns/turn-order";
import { type Character, ONLY } from "../records/play";
import { sightSchemas } from "../sight/records";
import type { Table, TableChange } from "../table";
import { tokenView } from "../view/token-view";
import type { StepsSince } from "./since";
import { isOfGround, type Step, trailless } from "./step";

/** What a step changed, but for what the party knew of a scene that it made: that goes with the scene. */
export function changesOf({ changes }: Step): TableChange[] {
  const made = new Set(
    changes.filter(({ collection, before }) => collection === "scenes" && !before).map(({ id }) => id),
  );
  return changes.filter(
    ({ collection, after }) => !(collection in sightSchemas && after && "scene" in after && made.has(after.scene)),
  );
}

/** What a rewind restores. A scene that was deleted and brought back keeps what has been built and explored on it since. */
export function changesToRewind(table: Table, steps: readonly Step[]): Pick<Step, "at" | "changes">[] {
  const ofScenes = ({ changes }: Step): TableChange[] => changes.filter(({ collection }) => collection === "scenes");
  const all = steps.flatMap(ofScenes);
  const stays = (scene: string): boolean =>
    !!table.get("scenes", scene) && !!all.find(({ id }) => id === scene)?.before;
  return steps.map((step) => {
    const kept = ofScenes(step).flatMap(({ id, before, after }) => (!(before && after) && stays(id) ? [id] : []));
    const changes = changesOf(step).filter((change) => {
      const record = change.before ?? change.after;
      return !(isOfGround(change) && kept.includes(record && "scene" in record ? record.scene : change.id));
    });
    return { at: step.at, changes };
  });
}

/** One side of a change, as it would stand now. Players come and go outside the undo journal, and keep their characters. */
function side(table: Table, change: TableChange, which: "before" | "after"): TableChange["after"] {
  if (change.collection !== "characters") return trailless(change[which]);
  const character = change[which];
  if (!character) return undefined;
  const reseated = change.before && change.after && change.before.seat !== change.after.seat;
  const { seat }: Character = (!reseated && table.get("characters", change.id)) || character;
  return { ...without(character, "seat"), ...(seat !== undefined && table.get("seats", seat) && { seat }) };
}

/** Whether a record is still as a change left it. */
export function isAsLeft(table: Table, change: TableChange): boolean {
  return equal(side(table, change, "after"), trailless(table.get(change.collection, change.id)));
}

/**
 * Gives each record its whole value from before the first of these steps. A sheet that is then of another game than the
 * table's is put by, as when the game is changed.
 */
export function restore(
  running: RunningCommand,
  since: StepsSince,
  steps: readonly Pick<Step, "at" | "changes">[],
): void {
  const { table } = running;
  const was = table.settings.game;
  const gamesOfSheets = new Map<string, string>();
  for (const { at, changes } of steps.toReversed()) {
    const game = since.gameBefore(at) ?? was;
    for (const change of changes) {
      table.set(change.collection, change.id, side(table, change, "before"));
      gamesOfSheets.set(`${change.collection}/${change.id}`, game);
    }
  }
  const { game, gameOptions } = table.settings;
  for (const collection of ["characters", "library"] as const) {
    for (const [id, profile] of [...table.all(collection)]) {
      const from = gamesOfSheets.get(`${collection}/${id}`) ?? was;
      if (from !== game) table.set(collection, id, withSheetOf(running.game, gameOptions, profile, from));
    }
  }
  fitSheets(running);
}

function mendToken(running: RunningCommand, id: string): void {
  const { table } = running;
  const token = tokenView(table, id, true);
  const grid = token && table.ground(token.scene)?.grid;
  if (token && grid && (isOnMap(grid, token) || !refit(running, token.scene, [token]))) return;
  table.set("tokens", id, undefined);
}

/** A deleted scene comes back with its encounter as it was, which may have gone on since on other scenes. */
function mendEncounters(table: Table, changes: readonly TableChange[]): void {
  const restored = new Set(changes.flatMap(({ collection, id }) => (collection === "encounters" ? [id] : [])));
  for (const scene of restored) {
    const live = table.get("encounters", scenesInPlayWith(table, scene).find((each) => !restored.has(each)) ?? "");
    if (live && !equal({ ...live, scene }, table.get("encounters", scene)))
      table.set("encounters", scene, { ...live, scene });
  }
}

/** Makes restored records fit what has changed around them: the map's size, a scene that has gone. */
export function mend(running: RunningCommand, changes: readonly TableChange[]): void {
  const { table } = running;
  for (const { collection, id } of changes) {
    const record = table.get(collection, id);
    if (collection === "tokens" || collection === "characters") mendToken(running, id);
    else if (collection === "scenes" && record) {
      for (const token of [...table.on("tokens", id).keys()]) mendToken(running, token);
    } else if (record && "scene" in record && !table.get("scenes", record.scene)) table.set(collection, id, undefined);
  }
  const { stage } = table.settings;
  if (stage !== undefined && !table.get("scenes", stage)) table.set("settings", ONLY, without(table.settings, "stage"));
  mendEncounters(table, changes);
  dropAbsentees(running);
}
