import equal from "fast-deep-equal";
import { without } from "../../collections";
import { isRefusal, type Refusal, refuse } from "../../refusal";
import type { Sheet } from "../../rules/fields";
import type { CheckedSheet } from "../../rules/game";
import { buildIsFixed } from "../../rules/player-choices";
import { actorOf } from "../game";
import { TABLE_LIMITS } from "../limits";
import { EVERYONE, GM_ALONE } from "../log";
import type { Character, Profile } from "../records/play";
import { TORCH_RADIUS } from "../records/profiles";
import { charactersOf, isKnownHero, sceneOf } from "../seats";
import { isBuildFixed } from "../verdicts/knowledge";
import { tokenView } from "../view/token-view";
import { applyOutcome } from "./effects/outcome";
import {
  GM_ONLY,
  type HandlerResult,
  type Handlers,
  NO_CHARACTER,
  overLimit,
  ownCharacter,
  patchCharacter,
  patchToken,
  type RunningCommand,
} from "./handler";
import { addCharacter, lift, place, refit, removeCharacter } from "./placing";
import type { CommandOf } from "./schema";
import { profileFrom } from "./tokens";
import { enterOrder } from "./turns/turn-order";

const PLAYERS_FIELDS: ReadonlySet<string> = new Set<keyof Profile>(["name", "look", "torch", "sheet"]);

function editedSheet(running: RunningCommand, before: Sheet, after: Sheet, buildFixed = false): CheckedSheet {
  const { table, game, gm } = running;
  return gm ? game.parseSheet(after) : game.acceptEdit(before, after, table.settings.gameOptions, buildFixed);
}

function edit(running: RunningCommand, character: Character, command: CommandOf<"edit-characters">): HandlerResult {
  const { table, seat, log } = running;
  const { patch, hidden } = command;
  const sheet = patch.sheet && editedSheet(running, character.sheet, patch.sheet, isBuildFixed(table, character.id));
  if (isRefusal(sheet)) return sheet;
  const unseated = command.seat === null ? without(character, "seat") : character;
  const edited: Character = {
    ...unseated,
    ...patch,
    ...(sheet && { sheet: sheet.sheet }),
    ...(command.seat && { seat: command.seat }),
  };
  table.set("characters", character.id, edited);
  if (hidden !== undefined) patchToken(table, character.id, { hidden });

  if (!equal(edited.sheet, character.sheet)) {
    const title = `${seat.name} changed ${edited.name}'s sheet`;
    log.event(title, isKnownHero(table, edited) ? EVERYONE : GM_ALONE);
  }
  const resized = edited.size === character.size ? undefined : tokenView(table, edited.id, true);
  const cramped = resized && refit(running, resized.scene, [resized]);
  return cramped ?? (command.seat ? takeStage(running, edited) : undefined);
}

/** Puts a player's character on the map, and into the fight, if it is in neither. */
function takeStage(running: RunningCommand, character: Character): Refusal | undefined {
  const { table, seat } = running;
  const token = table.get("tokens", character.id);
  if (token) {
    enterOrder(running, token.scene, [token.id]);
    return undefined;
  }
  const scene = sceneOf(table, seat);
  return scene === undefined ? undefined : place(running, character, { scene });
}

function seatIsFull({ table, seat, gm }: RunningCommand): Refusal | undefined {
  const full = !gm && charactersOf(table, seat.id).length >= TABLE_LIMITS.charactersPerSeat;
  return full ? overLimit(TABLE_LIMITS.charactersPerSeat, "characters for one seat") : undefined;
}

export function createCharacter(
  running: RunningCommand,
  { name, look, sheet, readyMade }: Omit<CommandOf<"create-character">, "type">,
  more: Partial<Profile> = {},
): HandlerResult {
  const { table, seat, gm, game, log } = running;
  if (game.readyMade.some(({ id, hero }) => id === readyMade && !hero)) return GM_ONLY;
  const profile = seatIsFull(running) ?? profileFrom(running, { name, hero: true }, readyMade);
  if (isRefusal(profile)) return profile;
  const built = sheet ? editedSheet(running, game.newSheet(true, table.settings.gameOptions), sheet) : profile;
  if (isRefusal(built)) return built;
  const made = { ...profile, ...more, look: { ...profile.look, ...look }, sheet: built.sheet };
  const character = addCharacter(running, made, gm ? undefined : seat.id);
  if (isRefusal(character)) return character;
  if (!gm) log.event(`${seat.name} plays ${name}`);
  const refusal = takeStage(running, character);
  if (!gm && isBuildFixed(table, character.id)) patchToken(table, character.id, { newcomer: true });
  return refusal ?? { ids: [character.id] };
}

export const characterHandlers: Handlers<
  "edit-characters" | "delete-character" | "claim-character" | "create-character" | "roll-sheet"
> = {
  "edit-characters": {
    players: "anyTime",
    what: "a change to a character",
    handle(running, command) {
      const { table, gm } = running;
      const { patch, hidden, seat } = command;
      const overreaches = hidden !== undefined || seat || Object.keys(patch).some((key) => !PLAYERS_FIELDS.has(key));
      if (!gm && (overreaches || (patch.torch ?? 0) > TORCH_RADIUS)) return GM_ONLY;
      if (seat && table.get("seats", seat)?.role !== "player") return refuse("no-seat", "That player has left.");
      for (const id of command.characters) {
        const character = ownCharacter(running, id);
        const refusal = isRefusal(character) ? character : edit(running, character, command);
        if (refusal) return refusal;
      }
      return undefined;
    },
  },
  "delete-character": {
    what: "the deletion of a character",
    handle(running, { character }) {
      const { table, seat, log } = running;
      const deleted = table.get("characters", character);
      if (!deleted) return NO_CHARACTER;
      log.event(`${seat.name} deleted ${deleted.name}`, isKnownHero(table, deleted) ? EVERYONE : GM_ALONE);
      lift(running, character);
      removeCharacter(running, character);
      return undefined;
    },
  },
  "claim-character": {
    players: "anyTime",
    handle(running, command) {
      const { table, seat, gm, log } = running;
      const character = table.get("characters", command.character);
      if (gm) return refuse("players-only", "A GM plays every token already.");
      if (!character || !isKnownHero(table, character)) return NO_CHARACTER;
      if (character.seat === seat.id) return undefined;
      if (character.seat !== undefined) return refuse("taken", `Someone has just taken ${character.name}.`);
      const full = seatIsFull(running);
      if (full) return full;
      patchCharacter(table, character.id, { seat: seat.id });
      log.event(`${seat.name} plays ${character.name}`);
      return takeStage(running, { ...character, seat: seat.id });
    },
  },
  "create-character": { players: "anyTime", handle: (running, command) => createCharacter(running, command) },
  "roll-sheet": {
    players: "anyTime",
    what: "a roll of scores",
    handle(running, command) {
      const { table, game, gm, context } = running;
      const character = ownCharacter(running, command.character);
      if (isRefusal(character)) return character;
      if (!gm && isBuildFixed(table, character.id)) return buildIsFixed("Scores");
      const outcome = game.rollSheet?.(actorOf(character), table.settings.gameOptions, context.dice, gm);
      if (!outcome) return refuse("no-rolled-scores", `${game.name} doesn't roll scores.`);
      if (isRefusal(outcome)) return outcome;
      applyOutcome(running, outcome);
      return undefined;
    },
  },
};
