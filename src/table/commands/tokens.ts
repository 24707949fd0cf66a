import equal from "fast-deep-equal";
import { without } from "../../collections";
import { isRefusal, type Refusal, refuse } from "../../refusal";
import { PARTY } from "../../tokens/piece";
import { listOf } from "../../words";
import { compiledGame } from "../game";
import { noRoomIn } from "../limits";
import { GM_ALONE } from "../log";
import type { Profile } from "../records/play";
import { baseName, blankProfile, numberedName, readyMadeProfile } from "../records/profiles";
import type { PlannedToken } from "../records/scene-plan";
import type { Table } from "../table";
import { choiceOfId } from "./change-game";
import { type Handlers, NO_CHARACTER, NO_SCENE, NO_TOKEN, type RunningCommand } from "./handler";
import { addCharacter, floorFor, place, removeToken } from "./placing";
import { leaveOrder } from "./turns/turn-order";

type Unplaced = Omit<PlannedToken, "at" | "elevation" | "hidden">;

/** A whole profile from a ready-made one, or a blank, and what was given. */
export function profileFrom(
  { table, game }: Pick<RunningCommand, "table" | "game">,
  given: Partial<Profile>,
  readyMade?: string,
): Profile | Refusal {
  const { gameOptions } = table.settings;
  const made = game.readyMade.find(({ id }) => id === readyMade);
  if (readyMade !== undefined && !made) return refuse("no-ready-made", `${game.name} has no "${readyMade}".`);
  const hero = given.hero ?? given.side === PARTY;
  const base = made ? readyMadeProfile(game, gameOptions, made) : blankProfile(game, gameOptions, hero);
  const profile = { ...base, ...given };
  const parsed = game.parseSheet(profile.sheet);
  return parsed.ok ? { ...profile, sheet: parsed.sheet } : parsed;
}

/** A plan may be for another game than the table's. Its sheets are then put by, until the table plays that one. */
export function plannedProfiles(
  running: RunningCommand,
  gameId = running.game.id,
): (token: Unplaced) => Profile | Refusal {
  const { table, context, game } = running;
  const choice = gameId === game.id ? undefined : choiceOfId(gameId, context, table.settings);
  const theirs = choice && !isRefusal(choice) ? compiledGame(choice) : undefined;
  const profileOf = ({ readyMade, ...rest }: Unplaced): Profile | Refusal => {
    const given = { ...rest, hero: rest.side === PARTY };
    if (!choice || (!readyMade && !given.sheet)) return profileFrom(running, given, readyMade);
    // Without that game's file, a sheet can't be checked until the table has it.
    const profile = theirs
      ? profileFrom({ table, game: theirs }, given, readyMade)
      : { ...blankProfile(game, {}, given.hero), sheet: {}, ...given };
    if (isRefusal(profile)) return profile;
    const sheet = game.newSheet(profile.hero, table.settings.gameOptions);
    return { ...profile, sheet, otherSheets: { [gameId]: profile.sheet } };
  };
  return (token) => {
    const profile = profileOf(token);
    return isRefusal(profile) ? refuse(profile.code, `${token.name}: ${profile.message}`) : profile;
  };
}

/** Copies that are alike share an entry, and no entry is ever replaced. Returns the entry's name. */
function saveToLibrary(table: Table, id: string, profile: Profile): string {
  const base = baseName(profile.name);
  const entries = [...table.all("library").values()].filter(({ name }) => name.startsWith(base.slice(0, 74)));
  const alike = entries.find((entry) => equal({ ...entry, name: baseName(entry.name) }, { ...profile, name: base }));
  if (alike) return alike.name;
  const taken = new Set(entries.map(({ name }) => name));
  const name = taken.has(base) ? numberedName(profile.name, taken) : base;
  table.set("library", id, { ...profile, name });
  return name;
}

export const tokenHandlers: Handlers<
  "add-tokens" | "remove-tokens" | "save-to-library" | "add-to-library" | "remove-from-library"
> = {
  "add-tokens": {
    what: "the adding of a token",
    handle(running, { scene, tokens }) {
      const { table } = running;
      const names = new Set([...table.on("tokens", scene).keys()].map((id) => table.get("characters", id)?.name ?? ""));
      const ground = table.ground(scene);
      if (!ground) return NO_SCENE;
      const floor = floorFor(table, ground, scene);
      const ids: string[] = [];
      for (const { profile: given, readyMade, ...where } of tokens) {
        const profile = profileFrom(running, given, readyMade);
        if (isRefusal(profile)) return profile;
        const character = addCharacter(running, { ...profile, name: numberedName(profile.name, names) });
        if (isRefusal(character)) return character;
        const refusal = place(running, character, { scene, floor, ...where });
        if (refusal) return refusal;
        names.add(character.name);
        ids.push(character.id);
      }
      return { ids };
    },
  },
  "remove-tokens": {
    what: "the removal of a token",
    handle(running, { tokens }) {
      const { table, seat, log } = running;
      if (tokens.some((id) => !table.get("tokens", id))) return NO_TOKEN;
      const names = tokens.flatMap((id) => table.get("characters", id)?.name ?? []);
      log.event(`${seat.name} removed ${listOf(names)}`, GM_ALONE);
      leaveOrder(running, tokens);
      for (const id of tokens) removeToken(running, id);
      return undefined;
    },
  },
  "save-to-library": {
    what: "an addition to the library",
    handle({ table, game, context }, { characters }) {
      const names = new Set<string>();
      for (const id of characters) {
        const character = table.get("characters", id);
        if (!character) return NO_CHARACTER;
        const unhurt = { conditions: [], down: false, sheet: game.unhurt(character.sheet) };
        names.add(saveToLibrary(table, context.newId(), { ...without(character, "id", "seat"), ...unhurt }));
      }
      return noRoomIn(table, "library", "", 0) ?? { notice: `In the library as ${listOf([...names])}.` };
    },
  },
  "add-to-library": {
    what: "an addition to the library",
    handle(running, { profiles }) {
      const { table, context } = running;
      const before = table.all("library").size;
      for (const given of profiles) {
        const profile = profileFrom(running, given);
        if (isRefusal(profile)) return refuse(profile.code, `${given.name ?? "A monster"}: ${profile.message}`);
        saveToLibrary(table, context.newId(), profile);
        const full = noRoomIn(table, "library", "", 0);
        if (full) return full;
      }
      const added = table.all("library").size - before;
      const known = profiles.length - added;
      if (added === 0) return { notice: "Already in the library." };
      return { notice: `Added ${added} to the library${known > 0 ? `, which had the other ${known}` : ""}.` };
    },
  },
  "remove-from-library": {
    what: "a removal from the library",
    handle({ table }, { entry }) {
      table.set("library", entry, undefined);
      return undefined;
    },
  },
};
