import type * as Y from "yjs";
import type { StoreApi } from "zustand/vanilla";
import type { Refusal } from "../refusal";
import type { SketchRecords } from "../sync/documents";
import type { SeatRequest } from "../sync/protocol";
import type { Command } from "../table/commands/schema";
import type { Reply } from "../table/decision";
import type { LogLine } from "../table/log";
import type { Presence } from "../table/presence";
import type { LayoutRecords } from "../table/records/layout";
import type { Change, Records, Write } from "../table/records/records";
import type { ViewRecords } from "../table/view/records";

/** All that this browser knows: its view, the open sketch and, for a GM, the layout. */
export type KnownRecords = ViewRecords & Omit<LayoutRecords, keyof ViewRecords> & SketchRecords;

export interface Dropped {
  readonly id: string;
  readonly command: Command;
  readonly reason: string;
}

export interface LinkState {
  /** `refused`: the key is wrong, replaced or removed. `outdated`: the tab is from another build. */
  readonly status: "connecting" | "live" | "offline" | "refused" | "outdated";
  /** A sentence for `refused` and `outdated`; otherwise, why the server is holding work back. */
  readonly reason?: string;
  /** Whether `records` has been filled, at least once. */
  readonly loaded: boolean;
  /** Commands with no reply yet, by id. */
  readonly pending: ReadonlyMap<string, Command>;
  /** Commands that were refused after a wait, when their sender may no longer be watching. They stay until cleared. */
  readonly dropped: readonly Dropped[];
  /** Whether there are edits to the layout, a sketch or a page that the server hasn't saved. */
  readonly unsent: boolean;
  /** Edits that the server refused, as JSON to offer as a file. */
  readonly rejected?: { readonly reason: string; readonly json: string };
  /** The text of the page that is open for writing, once it has arrived. It goes on working offline. */
  readonly pageText?: Y.Text;
  /** Layout entries that failed their schema and are ignored. */
  readonly ignored: readonly string[];
  /** For a GM: those who ask for their old seats. */
  readonly seatRequests?: readonly SeatRequest[];
  /** The seat that a GM is viewing as: `records` then holds that seat's real view and no layout, read-only. */
  readonly viewingAs?: string;
}

/** Takes back one edit, or makes it again, leaving alone what others have changed since. */
export interface EditStep {
  readonly ok: true;
  undo(): void;
  redo(): void;
}

/** One person's connection to a table. */
export interface Link {
  readonly tableId: string;
  /** The same object for the link's whole life, across reconnections. */
  readonly records: Records<KnownRecords>;
  readonly state: StoreApi<LinkState>;
  /** Every other seat that is here now, by the seat's id. */
  readonly others: StoreApi<ReadonlyMap<string, Presence>>;

  /** Resent after a drop until it is answered. The view has caught up by the time that `reply` settles. */
  send(command: Command): { readonly id: string; readonly reply: Promise<Reply> };
  /** One undo step. It works offline, and is refused if it fails a schema or passes a limit. */
  editLayout(writes: readonly Write<LayoutRecords>[]): EditStep | Refusal;
  editSketch(writes: readonly Write<SketchRecords>[]): EditStep | Refusal;
  /** Keeps this scene's sketch in `records`, in place of the last one. */
  openSketch(scene: string | undefined): void;
  /** Keeps this page's text in `state.pageText`, in place of the last one. The seat must have the right to write it. */
  openPage(page: string | undefined): void;
  /** Merges into this seat's presence; `undefined` clears a key. Throttled. */
  publish(presence: Presence): void;
  olderLog(before: number): Promise<readonly LogLine[]>;
  viewAs(seat: string | undefined): void;
  /** A request under `/api/tables/ID`, with the seat's key. */
  request(path: string, init?: RequestInit): Promise<Response>;
  close(): void;
}

/** The lines that these changes add to the log. */
export function linesAddedBy(changes: readonly Change<KnownRecords>[]): LogLine[] {
  return changes.flatMap((change) => (change.collection === "log" && !change.before && change.after) || []);
}
