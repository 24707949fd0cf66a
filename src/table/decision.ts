import type { SharedDrawing } from "../map/scene";
import type { Refusal } from "../refusal";
import type { Dice } from "../rules/dice/term";
import type { CommandOf } from "./commands/schema";
import type { LogEntry } from "./log";
import type { TableChange } from "./table";
import type { Step, UndoJournal } from "./undo-journal/step";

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

/** Nothing was done, but the GM may send `rewind`. */
export interface RewindOffer extends Refusal {
  readonly rewind: CommandOf<"rewind">;
  /** The first of the steps that it would take back, in words, and how many there are in all. */
  readonly takesBack: readonly string[];
  readonly count: number;
}

export type Reply = Accepted | Refusal | RewindOffer;

export interface Decision {
  readonly ok: true;
  /** Layout and play together, at most one for each record. */
  readonly changes: readonly TableChange[];
  readonly log: readonly LogEntry[];
  /** The shared drawings that a new scene comes with, by id. They go into its sketch. */
  readonly drawings?: ReadonlyMap<string, SharedDrawing>;
  /** For the undo journal. */
  readonly step?: Step;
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
  /** The text of a game file that comes with Sightline. */
  bundledGame(id: string): string | undefined;
  readonly journal: UndoJournal;
}
