import equal from "fast-deep-equal";
import type { FastifyBaseLogger } from "fastify";
import { LRUCache } from "lru-cache";
import { isRefusal, type Refusal, refuse } from "../../src/refusal";
import { checkCounts } from "../../src/sync/edit-rules";
import { CLOSE } from "../../src/sync/protocol";
import type { Command } from "../../src/table/commands/schema";
import { decide, decideLayout } from "../../src/table/decide";
import type { Decision, Reply } from "../../src/table/decision";
import type { LogEntry } from "../../src/table/log";
import { isLayoutCollection } from "../../src/table/records/layout";
import type { Table } from "../../src/table/table";
import { passedTotal } from "../../src/table/totals";
import type { SeatRates } from "../limits";
import { CrashGuard } from "../storage/crash-guard";
import { DAMAGED, StoredDataError, storageFault } from "../storage/faults";
import type { Grant, TableStore } from "../storage/table-store";
import type { Connection } from "./connection";
import { Keys } from "./keys";
import { Ledger } from "./ledger";
import { LogReader } from "./log-reader";
import { Pages } from "./pages";
import { RateLimiter } from "./rate-limiter";
import { SeatRequests } from "./seat-requests";
import { Sketches } from "./sketch";
import { Views } from "./views";

export interface Answer {
  readonly reply: Reply;
  /** Whether the layout may have changed. */
  readonly layout?: boolean;
}

export interface KeyChanges {
  readonly dropped?: readonly Grant[];
  readonly added?: readonly Grant[];
}

const FATAL = refuse("fatal", "The server stopped twice while doing this, so it was not tried again.");

/** A table that is in use: everything that changes it, and everybody who hears of it. */
export class Room {
  readonly ledger: Ledger;
  readonly table: Table;
  readonly keys: Keys;
  readonly log: LogReader;
  readonly views: Views;
  readonly sketches: Sketches;
  readonly pages: Pages;
  readonly seatRequests: SeatRequests;
  readonly connections = new Set<Connection>();
  private readonly crashes: CrashGuard;
  private readonly limiters = new Map<string, RateLimiter>();
  /** A copy of a refused command may still be on its way down a dying socket. */
  private readonly refusals = new LRUCache<string, Refusal>({ max: 200 });

  constructor(
    readonly id: string,
    readonly store: TableStore,
    private readonly rates: SeatRates,
    private readonly logger: FastifyBaseLogger,
    crashesFile: string,
  ) {
    this.ledger = new Ledger(store);
    this.table = this.ledger.table;
    if (this.table.all("settings").size === 0) {
      throw new StoredDataError(DAMAGED);
    }
    this.keys = new Keys(store);
    this.log = new LogReader(this.table, store, this.keys);
    this.views = new Views(this.table, this.log, (error) => this.explain(error));
    this.sketches = new Sketches(this.table, store);
    this.pages = new Pages(this.table, store, (changes) => this.views.follow(changes, [], []));
    this.seatRequests = new SeatRequests(this.table, this.connections);
    this.crashes = new CrashGuard(crashesFile);
  }

  limiterOf(seatId: string): RateLimiter {
    const limiter =
      this.limiters.get(seatId) ?? new RateLimiter(this.rates, this.table.get("seats", seatId)?.role === "gm");
    this.limiters.set(seatId, limiter);
    return limiter;
  }

  /**
   * A command id that was seen before gets its first result, and isn't `read` again: a long one that took longer to read
   * than its browser waits would be sent for ever. There is no answer if `read` gives nothing.
   */
  run(seatId: string, id: string, read: () => Command | Refusal | undefined): Answer | undefined {
    const refused = this.refusals.get(`${seatId}/${id}`);
    if (refused) return { reply: refused };
    const run = (): Answer | undefined => {
      const command = read();
      return command && (isRefusal(command) ? { reply: command } : this.runOnce(seatId, id, command));
    };
    let answer: Answer | undefined;
    try {
      answer = this.repeat(seatId, id) ?? this.crashes.run(`${seatId}/${id}`, run, { reply: FATAL });
    } catch (error) {
      answer = { reply: this.explain(error) };
    }
    if (answer && !answer.reply.ok) this.refusals.set(`${seatId}/${id}`, answer.reply);
    return answer;
  }

  editLayout(update: Uint8Array, from: Connection): Refusal | undefined {
    const { layout } = this.ledger;
    try {
      const keys = layout.receive(update, from);
      if (isRefusal(keys)) return keys;
      if (!layout.hasStaged) return undefined;
      const writes = layout
        .read(keys)
        .filter(({ collection, id, after }) => !equal(this.table.get(collection, id), after));
      // Two edits that are each valid can merge into a record that isn't, such as too large a zone.
      const spoilt = writes.find(({ fault }) => fault);
      if (spoilt) return refuse("invalid", `They don't fit with another GM's. ${spoilt.fault}.`);
      const edit = (): Refusal | undefined => this.commit(decideLayout(this.table, writes, this.ledger.context()));
      return checkCounts(this.table, writes) ?? this.crashes.run(update, edit, FATAL);
    } finally {
      layout.discard();
    }
  }

  /** Saves, then tells everybody. A removed seat's key goes with it. */
  commit(
    decision: Pick<Decision, "changes" | "log" | "step" | "drawings">,
    keys: KeyChanges = {},
    alsoSave?: () => void,
  ): Refusal | undefined {
    const { changes, log, step } = decision;
    const tooMuch = passedTotal(this.table, changes);
    if (tooMuch) {
      this.table.revert(changes);
      return tooMuch;
    }
    const removed = changes.filter(({ collection, after }) => collection === "seats" && !after).map(({ id }) => id);
    const { added = [] } = keys;
    const dropped = [...(keys.dropped ?? []), ...removed.flatMap((seat) => this.keys.ofSeat(seat) ?? [])];
    let struck: LogEntry[] = [];
    const saveTheRest = (): void => {
      if (step) struck = this.store.addStep(step, this.table.all("encounters").size > 0);
      for (const grant of dropped) this.store.dropGrant(grant);
      for (const grant of added) this.store.addGrant(grant);
      alsoSave?.();
    };
    const refusal = this.ledger.commit(decision, saveTheRest, () => this.sketches.follow(decision));
    if (refusal) return refusal;

    if (dropped.length + added.length > 0) this.keys.reload();
    for (const seat of removed) this.shutOut(seat, "The GM has removed your seat. Ask for a new invitation.");
    for (const { seat } of [...dropped, ...added]) {
      if (seat) this.shutOut(seat, "This link has been replaced. Ask the GM for the new one.");
    }
    this.pages.follow(changes);
    this.views.follow(changes, log, struck);
    return undefined;
  }

  /** Logs an error, and puts it into words for whoever met it. */
  explain(error: unknown): Refusal {
    this.logger.error({ err: error, table: this.id }, "A change failed");
    const fault = storageFault(error);
    if (fault) return refuse("not-saved", `Not saved. ${fault}`);
    return refuse("failed", "The server couldn't do that, and nothing was changed. Its log has the details.");
  }

  /** After this, only a request can change the table. */
  hangUp(code: number, reason: string): void {
    for (const connection of this.connections) connection.close(code, reason);
    this.pages.close();
  }

  close(code: number, reason: string): void {
    this.hangUp(code, reason);
    this.crashes.close();
    try {
      this.store.tidy([...this.table.all("scenes").keys(), ...this.table.all("pages").keys()]);
    } finally {
      this.store.close();
    }
  }

  private repeat(seatId: string, id: string): Answer | undefined {
    const past = this.ledger.history.find(id);
    if (!past) return undefined;
    return past.seat === seatId
      ? { reply: past.reply, layout: true }
      : { reply: refuse("invalid", "That id is taken.") };
  }

  private runOnce(seat: string, id: string, command: Command): Answer {
    const tooFast = this.limiterOf(seat).spend("commands") ?? this.limiterOf(seat).overworked();
    if (tooFast) return { reply: refuse("too-fast", tooFast) };
    const context = this.ledger.context(id);
    const decision = decide(this.table, seat, command, context);
    if (!decision.ok) return { reply: decision };

    const { reply, changes } = decision;
    let committed = (): void => {};
    const refusal = this.commit(decision, {}, () => {
      committed = this.ledger.history.add(context.now, id, { seat, reply });
    });
    if (refusal) return { reply: refusal };
    committed();
    const drew =
      this.table.get("seats", seat)?.role === "gm" && changes.some(({ collection }) => isLayoutCollection(collection));
    return { reply, layout: drew || undefined };
  }

  private shutOut(seatId: string, reason: string): void {
    for (const connection of this.connections)
      if (connection.seatId === seatId) connection.close(CLOSE.refused, reason);
    this.views.drop(seatId, CLOSE.refused, reason);
  }
}
