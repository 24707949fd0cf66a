import type { Point } from "../map/units";
import type { Choices } from "../rules/fields";
import type { LogQuery } from "../table/chat/reading";
import type { RewindOffer } from "../table/decision";
import type { TargetOverrides } from "../table/records/play";

export const SELECT_TOOL = "select";

export interface Toast {
  readonly id: number;
  readonly text: string;
  readonly tone: "plain" | "bad";
}

/** The action that the selected token would take on a target. */
export interface Aiming {
  readonly action: string;
  readonly choices: Choices;
  readonly overrides: Readonly<Record<string, number>>;
  readonly perTarget?: TargetOverrides[];
  /** Where an area has been put. */
  readonly aim?: Point;
}

/** What this person has chosen. It changes by clicks, never by pointer moves, so panels may render from it. */
export interface UiState {
  /** The scene on the board. */
  readonly scene?: string;
  readonly tool: string;
  /** Token ids. */
  readonly selection: readonly string[];
  readonly target?: string;
  /** Absent, the selected token's first attack. */
  readonly aiming?: Aiming;
  /** The open side panel's id. */
  readonly panel?: string;
  /** The page of the journal that is open. */
  readonly page?: { readonly id: string; readonly editing: boolean };
  /** The character whose sheet is open beside the map. */
  readonly sheet?: string;
  /** Present while the log is being searched. */
  readonly logQuery?: LogQuery;
  /** The open dialog, and the id of what it is about. */
  readonly dialog?: { readonly name: string; readonly subject?: string };
  /** What the rewind dialog asks about. */
  readonly offer?: RewindOffer;
  /** The open context menu: `screen` is in CSS pixels. */
  readonly menu?: { readonly at: Point; readonly screen: Point };
  readonly toasts: readonly Toast[];
  readonly canUndo: boolean;
  readonly canRedo: boolean;
}
