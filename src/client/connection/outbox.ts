import { type Refusal, refuse } from "../../refusal";
import { megabytes } from "../../sync/limits";
import { newId } from "../../sync/new-id";
import { type ClientMessage, encodeJson } from "../../sync/protocol";
import type { Command } from "../../table/commands/schema";
import type { Reply } from "../../table/decision";
import { belongsToTurn } from "../../table/verdicts/knowledge";
import type { Dropped } from "../link";

interface Entry {
  readonly command: Command;
  settle(reply: Reply): void;
  state: "waiting" | "sent" | "answered";
  /** It has had to wait, for the connection or for a pause to end. */
  late?: boolean;
  /** It was sent into a pause that the view already showed. */
  knewOfPause?: boolean;
}

/** Commands that have no reply yet. Each keeps its id when it is sent again, so the server does it once. */
export class Outbox {
  pending: ReadonlyMap<string, Command> = new Map();
  private readonly entries = new Map<string, Entry>();

  constructor(
    private readonly changed: () => void,
    private readonly dropped: (dropped: Dropped) => void,
  ) {}

  add(command: Command, mostBytes: number): { id: string; reply: Promise<Reply> } {
    const id = newId();
    // The server would drop the socket unread, and the command would be sent again for ever.
    if (encodeJson({ type: "command", id, command }).length > mostBytes) {
      return { id, reply: Promise.resolve(refuse("limit", `A message is at most ${megabytes(mostBytes)}.`)) };
    }
    const reply = new Promise<Reply>((settle) => this.entries.set(id, { command, settle, state: "waiting" }));
    this.report();
    return { id, reply };
  }

  /** The messages to send now, in order. A turn that was played before its sender could know of a pause waits it out. */
  take(live: boolean, paused: boolean): ClientMessage[] {
    if (!live) for (const entry of this.entries.values()) entry.late = true;
    const waiting = [...this.entries].filter(
      ([, { state, late, command }]) => live && state === "waiting" && !(paused && late && belongsToTurn(command)),
    );
    for (const [, entry] of waiting) [entry.state, entry.knewOfPause] = ["sent", paused];
    return waiting.map(([id, { command }]) => ({ type: "command", id, command }));
  }

  /** For a new socket: what went down the old one may never have arrived. */
  resend(): void {
    for (const entry of this.entries.values()) if (entry.state === "sent") entry.state = "waiting";
  }

  /** Settles the command, once `caughtUp` has. */
  async answer(id: string, reply: Reply, caughtUp?: Promise<void>): Promise<void> {
    const entry = this.entries.get(id);
    if (!entry) return;
    // The pause began while it was on its way.
    if (!reply.ok && reply.code === "paused" && !entry.knewOfPause && belongsToTurn(entry.command)) {
      [entry.state, entry.late] = ["waiting", true];
      return this.report();
    }
    entry.state = "answered";
    if (caughtUp) await caughtUp;
    this.entries.delete(id);
    if (!reply.ok && (entry.late || reply.code === "turn-over"))
      this.dropped({ id, command: entry.command, reason: reply.message });
    this.report();
    entry.settle(reply);
  }

  refuseAll(refusal: Refusal): void {
    for (const [id, { state }] of [...this.entries]) if (state !== "answered") void this.answer(id, refusal);
  }

  private report(): void {
    this.pending = new Map(Array.from(this.entries, ([id, { command }]) => [id, command]));
    this.changed();
  }
}
