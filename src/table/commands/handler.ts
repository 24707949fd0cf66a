import { patched, without } from "../../collections";
import { type Refusal, refuse } from "../../refusal";
import type { Effect, Game, Status } from "../../rules/game";
import type { Context, Decision } from "../decision";
import { actorOf } from "../game";
import type { LogWriter } from "../log-writer";
import type { Encounter } from "../records/play";
import { type Character, ONLY, type Prompt, type Seat, type Token } from "../records/play";
import { knowsCharacter, seesToken } from "../seats";
import type { Scout } from "../sight/refresh";
import type { Table } from "../table";
import type { Step } from "../undo-journal/step";
import type { Command, CommandOf } from "./schema";

/** One command in progress. A handler changes the table freely: a refusal puts it all back. */
export interface RunningCommand {
  readonly table: Table;
  readonly seat: Seat;
  readonly gm: boolean;
  readonly game: Game;
  readonly context: Context;
  readonly log: LogWriter;
  /** Effects that can bring others in turn, and so wait until the command's own work is done. */
  readonly following: Extract<Effect, { kind: "push" | "check" }>[];
  readonly scout: Scout;
}

interface Done {
  readonly ids?: readonly string[];
  readonly notice?: string;
  readonly drawings?: Decision["drawings"];
  /** For a command that took steps back: what its own step says of them. */
  readonly step?: Pick<Step, "what" | "titles" | "named" | "reversal">;
}

export type HandlerResult = Refusal | Done | undefined;

export interface Handler<Type extends Command["type"]> {
  /** Whether players may send it; they are `anyTime` if a pause doesn't stop them. */
  readonly players?: "inPlay" | "anyTime";
  /** Names it in the log when it is undone. Without one, it can't be undone. */
  readonly what?: string;
  handle(running: RunningCommand, command: CommandOf<Type>): HandlerResult;
}

export type Handlers<Types extends Command["type"]> = { readonly [Type in Types]: Handler<Type> };

// The same words for a token that is unseen and one that never was, so that guessing tells nothing.
export const NO_TOKEN = refuse("no-token", "That token isn't there any more.");
export const NO_SCENE = refuse("no-scene", "That scene isn't there any more.");
export const NO_CHARACTER = refuse("no-character", "That character isn't there any more.");
export const GM_ONLY = refuse("gm-only", "Only the GM can do that.");

export function overLimit(most: number, what: string): Refusal {
  return refuse("limit", `The limit is ${most.toLocaleString("en")} ${what}.`);
}

/** A token that this seat may move and act with. */
export function ownToken(running: RunningCommand, id: string): { token: Token; character: Character } | Refusal {
  const { table, seat, gm } = running;
  const token = table.get("tokens", id);
  const character = table.get("characters", id);
  if (!token || !character || !seesToken(table, seat, id)) return NO_TOKEN;
  if (!gm && character.seat !== seat.id) return refuse("not-yours", `${character.name} isn't yours to play.`);
  return { token, character };
}

export function ownCharacter({ table, seat, gm }: RunningCommand, id: string): Character | Refusal {
  const character = table.get("characters", id);
  if (!character || !knowsCharacter(table, seat, character)) return NO_CHARACTER;
  return gm || character.seat === seat.id ? character : refuse("not-yours", `${character.name} isn't yours to play.`);
}

/** The encounter on a token's scene. */
export function encounterAround(table: Table, token: string): Encounter | undefined {
  return table.get("encounters", table.get("tokens", token)?.scene ?? "");
}

export function statusOf({ table, game }: RunningCommand, character: Character): Status {
  return game.status(actorOf(character), table.settings.gameOptions);
}

/** Players have learnt something that they can't unlearn, so nothing that they did before it can be undone. */
export function markRevelation({ table, context }: RunningCommand): void {
  if (table.get("revelations", ONLY)?.at === context.now) return;
  table.transaction.beyondUndo(() => table.set("revelations", ONLY, { at: context.now }));
}

export function patchToken(table: Table, id: string, patch: Partial<Token>): void {
  const token = table.get("tokens", id);
  if (token) table.set("tokens", id, patched(token, patch));
}

/** Puts a token somewhere without a walk, and so with no trail behind it. */
export function putToken(table: Table, id: string, place: Partial<Token>): void {
  const token = table.get("tokens", id);
  if (token) table.set("tokens", id, { ...without(token, "trail"), ...place });
}

export function patchCharacter(table: Table, id: string, patch: Partial<Character>): void {
  const character = table.get("characters", id);
  if (character) table.set("characters", id, patched(character, patch));
}

export function dropPrompts(table: Table, which: (prompt: Prompt) => unknown): void {
  for (const [id, prompt] of [...table.all("prompts")]) if (which(prompt)) table.set("prompts", id, undefined);
}
