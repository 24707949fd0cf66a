import equal from "fast-deep-equal";
import { refuse } from "../../map/refusal";
import { occupant } from "../../tokens/standing";
import { gameOf } from "../game";
import { ONLY, type Seat } from "../play";
import { seesToken } from "../seats";
import type { Table, TableChange, TableWrite } from "../table";
import { tokensOn, tokenView } from "../view/token-view";
import type { Rules } from "./handling";

type Fields = Readonly<Record<string, unknown>>;

const CHANGED_SINCE = refuse("changed-since", "That can't be undone: it has been changed again since.");

/**
 * The write that takes a change back, or nothing if what it changed no longer stands. It goes field by field, so
 * that undoing a rename spares a wound that someone else has dealt since.
 */
function inverseOf(table: Table, { collection, id, before, after }: TableChange): TableWrite | undefined {
  const now = table.get(collection, id);
  // A trail is only how the last move was shown; going back along it would be wrong.
  const plain = (record: unknown): Fields | undefined => {
    if (record === undefined) return undefined;
    const { trail: _, ...fields } = record as Fields;
    return fields;
  };
  const [was, became, is] = [plain(before), plain(after), plain(now)];
  if (!was || !became || !is) return equal(became, is) ? ({ collection, id, after: was } as TableWrite) : undefined;

  const restored: Record<string, unknown> = { ...is };
  for (const key of new Set([...Object.keys(was), ...Object.keys(became)])) {
    if (equal(was[key], became[key])) continue;
    if (!equal(is[key], became[key])) return undefined;
    if (key in was) restored[key] = was[key];
    else delete restored[key];
  }
  return { collection, id, after: restored } as TableWrite;
}

/** What has been put on a scene since it was made would be lost, or left adrift, with the scene. */
function holdsAnything(table: Table, scene: string): boolean {
  const collections = ["tokens", "walls", "terrain", "lights", "notes", "zones", "privateDrawings"] as const;
  return collections.some((collection) => table.on(collection, scene).size > 0);
}

function leavesAnythingAdrift(table: Table, { collection, id, after }: TableWrite): boolean {
  if (after === undefined) {
    if (collection === "scenes") return holdsAnything(table, id);
    return collection === "characters" && table.get("tokens", id) !== undefined;
  }
  if (collection === "tokens" && !table.get("characters", id)) return true;
  if (collection === "characters" && after.seat !== undefined && !table.get("seats", after.seat)) return true;
  if (collection === "settings" && after.stage !== undefined) return !table.get("scenes", after.stage);
  return "scene" in after && !table.get("scenes", after.scene);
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

function landsOnAnother(table: Table, seat: Seat, { collection, id }: TableWrite): boolean {
  const token = collection === "tokens" ? tokenView(table, id, true) : undefined;
  const grid = token && table.ground(token.scene)?.grid;
  if (!token || !grid) return false;
  const seen = tokensOn(table, token.scene).filter((other) => seesToken(table, seat, other.id));
  return occupant(grid, token, seen) !== undefined;
}

export const undoRules: Rules<"undo"> = {
  undo: {
    players: "inPlay",
    handle({ table, seat, gm, context, log }, { command }) {
      const deed = context.recall(command);
      if (!deed || (!gm && deed.seat !== seat.id)) return refuse("no-deed", "There is nothing of yours to undo there.");
      if (!gm && (table.get("revelations", ONLY)?.at ?? 0) >= deed.at) {
        return refuse(
          "too-late",
          "That can't be undone: a die was rolled, someone new was seen or the turn has passed.",
        );
      }
      const inverses = deed.changes.map((change) => inverseOf(table, change));
      if (!inverses.every((write) => write !== undefined)) return CHANGED_SINCE;
      for (const { collection, id, after } of inverses) table.set(collection, id, after);
      if (inverses.some((write) => leavesAnythingAdrift(table, write))) return CHANGED_SINCE;
      if (leavesForeignSheet(table, inverses)) return CHANGED_SINCE;
      if (!gm && inverses.some((write) => landsOnAnother(table, seat, write))) {
        return refuse("occupied", "That can't be undone: someone stands there now.");
      }
      log.event(`${seat.name} ${deed.reversal ? "redid" : "undid"} ${deed.what}`, deed.audience);
      return { deed: { what: deed.what, reversal: !deed.reversal } };
    },
  },
};
