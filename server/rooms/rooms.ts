import { setTimeout as sleep } from "node:timers/promises";
import type { FastifyBaseLogger } from "fastify";
import { CLOSE } from "../../src/sync/protocol";
import { ASK_AGAIN, HttpError } from "../errors";
import type { SeatRates } from "../limits";
import type { DataFolder } from "../storage/data-folder";
import { DAMAGED, DISK_FAULT, isDamage, storageFault } from "../storage/faults";
import type { Shared } from "../threads/shared";
import { Room } from "./room";
import type { Asked } from "./seat-requests";

const SWEEP_MS = 30_000;
export const IDLE_MS = 5 * 60_000;
export const SNAPSHOT_EVERY_MS = 15 * 60_000;
/** Between two tables' snapshots, so that hundreds falling due together don't crowd out play. */
const SNAPSHOT_REST_MS = 100;
export const NOT_FLUSHED = `Not saved. ${DISK_FAULT}`;

/** A clock that is put back counts as time gone by, so that nothing waits for it to catch up. */
function since(time: number): number {
  return Math.abs(Date.now() - time);
}

interface Held {
  readonly room: Room;
  usedAt: number;
  /** The file's count of changes at its latest snapshot, or at opening. */
  snapshotChanges: number;
  snapshotAt: number;
}

/** The tables in memory. Each is read on first use, snapshotted as it changes, and let go when idle. */
export class Rooms {
  private readonly held = new Map<string, Held>();
  private readonly timer = setInterval(() => this.sweep(), SWEEP_MS).unref();
  /** Those that another thread serves, each with whether all that this one committed reached the disk. */
  private readonly away = new Map<string, Promise<boolean>>();
  /** Those that a worker has only while they stay light. */
  private readonly light = new Set<string>();
  private sweeping?: Promise<void>;
  private closed = false;

  constructor(
    private readonly folder: DataFolder,
    private readonly rates: SeatRates,
    private readonly logger: FastifyBaseLogger,
    private readonly noteFault: Shared["noteFault"],
  ) {}

  get size(): number {
    return this.held.size;
  }

  /** Throws if the table is there but can't be read. Don't keep a room across a long wait: it may be closed. */
  get(id: string): Room | undefined {
    const held = this.held.get(id) ?? this.load(id);
    if (held) held.usedAt = Date.now();
    return held?.room;
  }

  /** Whether all that the table has committed so far reaches the disk. */
  flushed(id: string): Promise<boolean> {
    const gate = this.held.get(id)?.room.store.gate;
    return new Promise((resolve) => (gate ? gate.pass(resolve) : resolve(this.away.get(id) ?? true)));
  }

  /** Resolves once the table can be written to without holding up the others. */
  async writable(id: string): Promise<void> {
    await this.held.get(id)?.room.store.checkpoint;
  }

  /** The table if it is in memory. This doesn't count as using it. */
  peek(id: string): Room | undefined {
    return this.held.get(id)?.room;
  }

  async takeSnapshot({ id, store }: Room): Promise<void> {
    try {
      await this.folder.takeSnapshot(id, store.latestTime());
      this.noteFault(id);
    } catch (error) {
      if (isDamage(error)) this.noteFault(id, DAMAGED);
      throw error;
    }
  }

  /** Of each table in memory that has changed since its last. */
  async snapshotAll(): Promise<void> {
    for (const held of this.held.values()) await this.snapshot(held);
  }

  /** Whether anybody is connected to another table of this thread. */
  hasNeighbour(id?: string): boolean {
    for (const { room } of this.held.values()) if (room.id !== id && room.connections.size > 0) return true;
    return false;
  }

  /** Whether there is such a table, and it isn't in this thread's memory. */
  isClosed(id: string): boolean {
    return !this.held.has(id) && this.folder.hasTable(id);
  }

  storesMoreThan(id: string, bytes: number): boolean {
    try {
      return this.folder.reading(id, (store) => store.holdsMoreThan(bytes));
    } catch {
      // Opening it will say why.
      return false;
    }
  }

  /** Resolves once another thread may open the table, with what isn't in its file. This one won't, until `takeIn`. */
  async handOver(id: string): Promise<readonly Asked[]> {
    const room = this.peek(id);
    room?.hangUp(CLOSE.moved, "");
    const flushed = this.flushed(id);
    this.away.set(id, flushed);
    this.held.delete(id);
    if (!room) return [];
    await flushed;
    await room.store.prepareToClose();
    this.closeRoom(room, CLOSE.moved, "");
    return room.seatRequests.all;
  }

  isAway(id: string): boolean {
    return this.away.has(id);
  }

  isLight(id: string): boolean {
    return this.light.has(id);
  }

  takeIn(id: string, requests: readonly Asked[] = [], whileLight = false): void {
    this.away.delete(id);
    if (whileLight) this.light.add(id);
    else this.light.delete(id);
    if (requests.length > 0) this.get(id)?.seatRequests.resume(requests);
  }

  /** For a table that is about to be deleted. */
  evict(id: string): void {
    this.release(id, CLOSE.refused, "The host has deleted this table.");
  }

  sweep(): Promise<void> {
    this.sweeping ??= this.tendAll().finally(() => {
      this.sweeping = undefined;
    });
    return this.sweeping;
  }

  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.timer);
    await this.sweeping;
    for (const id of this.held.keys()) {
      await this.writable(id);
      this.release(id, 1001, "");
    }
  }

  private load(id: string): Held | undefined {
    if (this.away.has(id)) throw new HttpError(ASK_AGAIN, "The table has just moved to another thread.");
    if (!this.folder.hasTable(id)) return undefined;
    const store = this.folder.openTable(id, "write", (error) => this.giveUp(id, error));
    try {
      const room = new Room(id, store, this.rates, this.logger, this.folder.crashesFile(id));
      const { takenAt: snapshotAt = 0, upTo = 0 } = this.folder.snapshots(id)[0] ?? {};
      // A server that was stopped in the middle of play took no last snapshot.
      const snapshotChanges = store.latestTime() > upTo ? -1 : store.changeCount();
      const held = { room, usedAt: Date.now(), snapshotChanges, snapshotAt };
      this.held.set(id, held);
      this.noteFault(id);
      return held;
    } catch (error) {
      this.noteFault(id, storageFault(error) ?? "This table can't be opened. The server's log has the details.");
      store.close();
      throw error;
    }
  }

  /** Nobody was told of what the disk may not hold, so each browser sends it again to the table as its file has it. */
  private giveUp(id: string, error: unknown): void {
    this.logger.error({ err: error, table: id }, "A change was not flushed");
    this.release(id, CLOSE.notSaved, NOT_FLUSHED);
  }

  private release(id: string, code: number, reason: string): void {
    const room = this.peek(id);
    this.held.delete(id);
    if (room) this.closeRoom(room, code, reason);
  }

  private closeRoom(room: Room, code: number, reason: string): void {
    try {
      room.close(code, reason);
    } catch (error) {
      this.logger.error({ err: error, table: room.id }, "A table didn't close cleanly");
    }
  }

  private async tendAll(): Promise<void> {
    for (const [id, held] of this.held) {
      if (this.closed) return;
      if (held.room.connections.size > 0) held.usedAt = Date.now();
      held.room.ledger.layout.rest();
      const idle = (): boolean => since(held.usedAt) >= IDLE_MS;
      if (idle() || since(held.snapshotAt) >= SNAPSHOT_EVERY_MS) await this.snapshot(held);
      if (idle()) await held.room.store.prepareToClose();
      if (idle()) this.release(id, 1001, "");
    }
  }

  private async snapshot(held: Held): Promise<void> {
    const { id, store } = held.room;
    try {
      const changes = store.changeCount();
      if (changes === held.snapshotChanges) return;
      held.snapshotAt = Date.now();
      await this.takeSnapshot(held.room);
      held.snapshotChanges = changes;
      await sleep(SNAPSHOT_REST_MS);
    } catch (error) {
      this.logger.error({ err: error, table: id }, "A snapshot failed");
    }
  }
}
