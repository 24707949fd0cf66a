import type { IncomingMessage, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { createProxyServer } from "httpxy";
import type { Rooms } from "../rooms/rooms";
import type { Jobs } from "./jobs";
import type { Thread } from "./thread";

interface Home {
  readonly thread: Thread;
  /** Once the main thread has closed the table's file. */
  readonly handedOver: Promise<void>;
}

/** Gives heavy tables and jobs to other threads, and forwards what comes for them. A table stays until its thread ends. */
export class Threads {
  private readonly threads = new Set<Thread>();
  private readonly homes = new Map<string, Home>();
  private readonly proxy = createProxyServer();
  /** Until a thread runs out of memory: whatever a table holds, it must open. */
  private limited = true;
  private closed = false;

  constructor(
    private readonly rooms: Rooms,
    private readonly most: number,
    private readonly start: (limited: boolean) => Thread,
  ) {}

  has(tableId: string): boolean {
    return this.homes.has(tableId);
  }

  /** Its browsers reconnect, and send again whatever has no answer. */
  take(tableId: string): void {
    if (this.has(tableId) || this.closed) return;
    const thread = this.leastBusy();
    const handedOver = this.rooms.handOver(tableId);
    this.homes.set(tableId, { thread, handedOver });
    thread.use(() => handedOver).catch(() => undefined);
  }

  /** Does `there` on the table's thread, or gives false if the table is the main thread's. */
  async atHome(tableId: string, there: (origin: string, jobs: Jobs) => Promise<unknown>): Promise<boolean> {
    if (!this.has(tableId) && this.rooms.isHeavyToOpen(tableId)) this.take(tableId);
    const home = this.homes.get(tableId);
    if (!home) return false;
    const { thread, handedOver } = home;
    if (thread.ending) return Promise.all([thread.ended, handedOver]).then(() => this.atHome(tableId, there));
    await thread.use((origin) => handedOver.then(() => there(origin, thread.jobs)));
    return true;
  }

  forward(tableId: string, request: IncomingMessage, response: ServerResponse): Promise<boolean> {
    return this.atHome(tableId, (target) => this.proxy.web(request, response, { target })).catch((error) => {
      if (!response.headersSent) throw error;
      response.destroy();
      return true;
    });
  }

  forwardSocket(tableId: string, request: IncomingMessage, socket: Socket, head: Buffer): Promise<boolean> {
    return this.atHome(tableId, async (target) => {
      if (!socket.destroyed) await this.proxy.ws(request, socket, { target }, head);
    });
  }

  async run<Result>(work: (jobs: Jobs) => Promise<Result>): Promise<Result> {
    const thread = this.leastBusy();
    const [result, bloated] = await thread.use(
      async () => [await work(thread.jobs), await thread.isBloated()] as const,
    );
    if (bloated && this.isFree(thread)) void thread.end();
    return result;
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all(Array.from(this.homes.values(), ({ handedOver }) => handedOver));
    await Promise.all(Array.from(this.threads, (thread) => thread.end()));
  }

  private isFree(thread: Thread): boolean {
    return thread.uses === 0 && ![...this.homes.values()].some((home) => home.thread === thread);
  }

  private leastBusy(): Thread {
    const running = [...this.threads].filter(({ ending }) => !ending).sort((a, b) => a.uses - b.uses);
    const free = running.find((thread) => this.isFree(thread));
    return free ?? (running.length < this.most ? this.startOne() : running[0]);
  }

  private startOne(): Thread {
    const thread = this.start(this.limited);
    this.threads.add(thread);
    void thread.ended.then(() => {
      this.threads.delete(thread);
      if (thread.ranOutOfMemory) this.limited = false;
      for (const [id, home] of this.homes) {
        if (home.thread !== thread) continue;
        void home.handedOver.then(() => {
          this.homes.delete(id);
          this.rooms.takeBack(id);
        });
      }
    });
    return thread;
  }
}
