import equal from "fast-deep-equal";
import { type Refusal, refuse } from "../../map/refusal";
import { isOnMap } from "../../tokens/footprint";
import { occupant } from "../../tokens/standing";
import type { Deed } from "../decision";
import { gameOf } from "../game";
import { ONLY } from "../play";
import { seesToken } from "../seats";
import { sightSchemas } from "../sight/records";
import type { Table, TableChange, TableWrite } from "../table";
import { tokensOn, tokenView } from "../view/token-view";
import type { Handling, Rules } from "./handling";
import { inverseOf, matters } from "./inverse";
import { holdsAnything } from "./scenes";
import { dropAbsentees } from "./turn-order";

const CHANGED_SINCE = refuse("changed-since", "That can't be undone: it has been changed again since.");
const TOO_LATE = refuse(
  "too-late",
  "That can't be undone: a die was rolled, something new was seen or the turn has passed.",
);

function isDeletedScene({ collection, after }: TableChange): boolean {
  return collection === "scenes" && after === undefined;
}

function changesAnything(table: Table, { collection, id, after }: TableWrite): boolean {
  return matters({ collection, id, before: table.get(collection, id), after } as TableChange);
}

/** The writes that take a deed back, or nothing if it no longer stands. */
function inversesOf(table: Table, deed: Deed): TableWrite[] | undefined {
  // What the party knows of a scene goes with it, however much they have learnt since.
  const madeScene = deed.changes.some(({ collection, before }) => collection === "scenes" && before === undefined);
  const changes = deed.changes.filter(({ collection }) => !(madeScene && collection in sightSchemas));
  const inverses = changes.map((change) => inverseOf(table, change));
  const standing = inverses.filter((write) => write !== undefined);
  const deleted = changes.find(isDeletedScene);
  if (!deleted) {
    const undoneAlready = changes.some(matters) && !standing.some((write) => changesAnything(table, write));
    return standing.length === changes.length && !undoneAlready ? standing : undefined;
  }
  if (table.get("scenes", deleted.id)) return undefined;
  // A scene is too much to lose because play has gone on: it comes back without the heroes who have left it.
  const restored = new Set(standing.filter(({ collection }) => collection === "characters").map(({ id }) => id));
  return standing.filter(
    ({ collection, id }) => collection !== "tokens" || restored.has(id) || table.get("characters", id),
  );
}

function isOffMap(table: Table, id: string): boolean {
  const token = tokenView(table, id, true);
  const grid = token && table.ground(token.scene)?.grid;
  return grid !== undefined && token !== undefined && !isOnMap(grid, token);
}

function leavesAnythingAdrift(table: Table, { collection, id, after }: TableWrite): boolean {
  if (after === undefined) {
    if (collection === "scenes") return holdsAnything(table, id);
    return collection === "characters" && table.get("tokens", id) !== undefined;
  }
  switch (collection) {
    case "scenes":
      return [...table.on("tokens", id).keys()].some((token) => isOffMap(table, token));
    case "tokens":
      return !table.get("characters", id) || !table.get("scenes", after.scene) || isOffMap(table, id);
    case "characters":
      return (after.seat !== undefined && !table.get("seats", after.seat)) || isOffMap(table, id);
    case "settings":
      return after.stage !== undefined && !table.get("scenes", after.stage);
    case "doors":
      return (after.open && after.locked) || !table.get("scenes", after.scene);
    default:
      return "scene" in after && !table.get("scenes", after.scene);
  }
}

/** A sheet from before the game was changed would be read by the wrong rules. */
function leavesForeignSheet(table: Table, writes: readonly TableWrite[]): boolean {
  const game = gameOf(table.settings);
  const profiles = writes.some(({ collection }) => collection === "settings")
    ? [...table.all("characters").values(), ...table.all("library").values()]
    : writes.flatMap(({ collection, after }) =>
        collection === "characters" || collection === "library" ? (after ?? []) : [],
      );
  return profiles.some(({ sheet }) => !game.parseSheet(sheet).ok);
}

/** A player takes back only the move of a token that is still theirs, and only to a free space. */
function objectionToReturn(
  { table, seat }: Handling,
  { collection, id, before, after }: TableChange,
): Refusal | undefined {
  if (collection !== "tokens" || equal([before?.at, before?.elevation], [after?.at, after?.elevation]))
    return undefined;
  const token = tokenView(table, id, true);
  const grid = token && table.ground(token.scene)?.grid;
  if (!grid || token.seat !== seat.id || token.scene !== before?.scene) return CHANGED_SINCE;
  const seen = tokensOn(table, token.scene).filter((other) => seesToken(table, seat, other.id));
  return occupant(grid, token, seen) && refuse("occupied", "That can't be undone: someone stands there now.");
}

/** Clears away the turns and checks of those whom an undo has taken off a scene, or hasn't brought back to it. */
function tidy(handling: Handling): void {
  const { table } = handling;
  dropAbsentees(handling);
  for (const [id, { character }] of [...table.all("prompts")]) {
    if (!table.get("characters", character)) table.set("prompts", id, undefined);
  }
}

export const undoRules: Rules<"undo"> = {
  undo: {
    players: "inPlay",
    handle(handling, { command }) {
      const { table, seat, gm, context, log } = handling;
      const deed = context.recall(command);
      if (!deed || (!gm && deed.seat !== seat.id)) return refuse("no-deed", "There is nothing of yours to undo there.");
      if (!gm && (table.get("revelations", ONLY)?.at ?? 0) >= deed.at) return TOO_LATE;
      const inverses = inversesOf(table, deed);
      if (!inverses) return CHANGED_SINCE;
      for (const { collection, id, after } of inverses) table.set(collection, id, after);
      // Sheets come first: no token can be read with the wrong game's.
      if (leavesForeignSheet(table, inverses)) return CHANGED_SINCE;
      if (inverses.some((write) => leavesAnythingAdrift(table, write))) return CHANGED_SINCE;
      const objection = gm
        ? undefined
        : deed.changes.map((change) => objectionToReturn(handling, change)).find(Boolean);
      if (objection) return objection;
      log.event(`${seat.name} ${deed.reversal ? "redid" : "undid"} ${deed.what}`, deed.audience);
      tidy(handling);
      return { deed: { what: deed.what, reversal: !deed.reversal } };
    },
  },
};
