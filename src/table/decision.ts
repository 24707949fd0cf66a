import type { Refusal } from "../map/refusal";
import type { Dice } from "../rules/dice";
import type { Audience, LogEntry } from "./log";
import type { TableChange } from "./table";

/** What the sender of a command is told. */
export interface Accepted {
  readonly ok: true;
  /** What the command made. */
  readonly ids?: readonly string[];
  /** Something to tell the sender, such as why a move stopped short. */
  readonly notice?: string;
  /** Whether `undo` has anything to take back. */
  readonly undoable: boolean;
}

export type Reply = Accepted | Refusal;

/** What the server keeps of a command, so that it can be undone. */
export interface Deed {
  readonly seat: string;
  readonly at: number;
  /** Such as "a move", for the log. */
  readonly what: string;
  /** Whether it took `what` back, so that its own undo is a redo. */
  readonly reversal: boolean;
  /** Who heard of it, and so hears of its undoing. */
  readonly audience: Audience;
  readonly changes: readonly TableChange[];
}

export interface Decision {
  readonly ok: true;
  /** Layout and play together, at most one for each record. */
  readonly changes: readonly TableChange[];
  readonly log: readonly LogEntry[];
  readonly deed?: Deed;
  readonly reply: Accepted;
}

/** All that a decision takes from the world outside the table. */
export interface Context {
  /** The command's id. */
  readonly id: string;
  /** Whole milliseconds, higher for each decision at a table than for the one before. */
  readonly now: number;
  readonly dice: Dice;
  /** Random, so that an id says nothing of what else exists. */
  newId(): string;
  recall(commandId: string): Deed | undefined;
}
