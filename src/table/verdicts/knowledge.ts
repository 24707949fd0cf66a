import type { Ground } from "../../map/ground";
import { type Refusal, refuse } from "../../refusal";
import type { Game } from "../../rules/game";
import type { Command, CommandOf, During } from "../commands/schema";
import { gameOf } from "../game";
import { type Character, ONLY } from "../records/play";
import type { Records } from "../records/records";
import type { EncounterView, TokenView, ViewRecords } from "../view/records";

/** What one seat knows of one scene. A browser's preview and the server's verdict both start from it. */
export interface Knowledge {
  readonly gm: boolean;
  readonly settings: ViewRecords["settings"];
  readonly game: Game;
  readonly ground: Ground;
  readonly tokens: readonly TokenView[];
  readonly encounter?: EncounterView;
  character(id: string): Character | undefined;
}

type Known = Pick<ViewRecords, "you" | "settings" | "tokens" | "encounters" | "characters">;

/** From a view. */
export function knowledgeIn<Shape extends Known>(
  view: Records<Shape>,
  scene: string,
  ground: Ground,
): Knowledge | undefined {
  const settings = view.get("settings", ONLY);
  return (
    settings && {
      gm: view.get("you", ONLY)?.role === "gm",
      settings,
      game: gameOf(view),
      ground,
      tokens: [...view.on("tokens", scene).values()],
      encounter: view.get("encounters", scene),
      character: (id) => view.get("characters", id),
    }
  );
}

/** What the rules hold against something. */
export interface Verdict {
  /** Why it is against the rules, whether or not that stops it. */
  readonly objection?: Refusal;
  /** The objection, if it does stop it: a GM may go ahead, and a table may only warn. */
  readonly refusal?: Refusal;
}

/** `firm` holds for a player at any table; `loose` is about rates, turns or bands, and follows the table's option. */
export function verdictOn({ gm, settings }: Knowledge, firm: Refusal | undefined, loose: Refusal | undefined): Verdict {
  const { enforcement } = settings.options;
  const objection = firm ?? (enforcement === "off" ? undefined : loose);
  const stops = !gm && (firm !== undefined || enforcement === "enforce");
  return { objection, refusal: stops ? objection : undefined };
}

/** At a table with real dice, or with no rules enforced. */
export function playersTypeInitiative({ physicalDice, enforcement }: Knowledge["settings"]["options"]): boolean {
  return physicalDice || enforcement === "off";
}

export function outOfTurn({ encounter }: Knowledge, token: TokenView): Refusal | undefined {
  if (!encounter || encounter.turn === token.id) return undefined;
  return refuse("not-your-turn", `It isn't ${token.name}'s turn.`);
}

/** Refuses a command that was meant for another turn than the one that its sender would see now. */
export function wrongTurn(
  now: Pick<EncounterView, "id" | "round" | "turn"> | undefined,
  meant: During,
): Refusal | undefined {
  if (meant === undefined) return undefined;
  if (meant === null) return now && refuse("turn-over", "An encounter has begun since.");
  if (now?.id !== meant.encounter) return refuse("turn-over", "That encounter is already over.");
  if (now.round === meant.round && now.turn === meant.turn) return undefined;
  return refuse("turn-over", `That turn, in round ${meant.round}, is already over.`);
}

const OF_A_TURN = ["move", "take-stairs", "act", "set-door", "next-turn", "previous-turn", "delay-turn"] as const;
export type TurnCommand = CommandOf<(typeof OF_A_TURN)[number]>;

export function belongsToTurn(command: Command): command is TurnCommand {
  return OF_A_TURN.some((type) => type === command.type);
}

interface Fighters {
  get(collection: "tokens", id: string): Pick<TokenView, "scene" | "newcomer"> | undefined;
  get(collection: "encounters", id: string): object | undefined;
}

/** Whether a player must leave this character's scores, skills, class and level alone for now. */
export function isBuildFixed(source: Fighters, character: string): boolean {
  const token = source.get("tokens", character);
  return token !== undefined && !token.newcomer && source.get("encounters", token.scene) !== undefined;
}
