import type { IncomingMessage, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { createProxyServer } from "httpxy";
import type { Rooms } from "../rooms/rooms";
import type { Asked } from "../rooms/seat-requests";
import { HEAVY, LIGHT } from "./heavy";
import type { Jobs } from "./jobs";
import { hasMemoryFor } from "./memory";
import { Relief } from "./relief";
import type { Thread } from "./thread";

/** Each takes some 60 MB, so a light table gets one only while fewer than this many are in use. */
const THREADS_TO_SPARE = 2;

interface Home {
  readonly thread: Thread;
  /** Once the thread before it has closed the table's file. It never rejects. */
  readonly ready: Promise<void>;
  /** Whether it is here only since the main thread has no room. */
  readonly light: boolean;
  /** The table's own share of the thread's. */
  uses: number;
}

/** Gives heavy tables and jobs to other threads, and forwards what comes for them. */
export class Threads extends Relief {
  readonly jobs = new Proxy({} as Jobs, {
    get:
      (_, name: keyof Jobs) =>
      (...given: unknown[]) =>
        this.run((jobs) => Reflect.apply(jobs[name], jobs, given)),
  });
  private readonly threads = new Set<Thread>();
  private readonly homes = new Map<string, Home>();
  private readonly proxy = createProxyServer();
  /** Until a thread runs out of memory: whatever a table holds, it must open. */
  private limited = true;
  /** Shared by the light tables that the main thread has no room for. */
  private overflow?: Thread;
  tablesOnMain: number = HEAVY.tables;
  hasMemoryFor = hasMemoryFor;
  private closed = false;

  constructor(
    private readonly rooms: Rooms,
    private readonly most: number,
    private readonly start: (limited: boolean) => Thread,
  ) {
    super();
    // The proxy only half closes each of its two sockets, and waits for peers that may never close the other half.
    this.proxy.on("proxyReqWs", (onward, _request, socket) => {
      socket.once("finish", () => socket.destroy()).once("close", () => onward.socket?.destroy());
    });
  }

  has(tableId: string): boolean {
    return this.homes.has(tableId);
  }

  take(tableId: string): void {
    const home = this.homes.get(tableId);
    if (this.closed || home?.light === false) return;
    this.rehouse(tableId, home ? this.leave(tableId, home) : this.rooms.handOver(tableId));
  }

  isOver(weight: number, tableId?: string): boolean {
    return weight > LIGHT && weight > this.bearable(tableId);
  }

  /** Does `there` on the table's thread, or gives false if the table is the main thread's. */
  async atHome(tableId: string, there: (origin: string, jobs: Jobs) => Promise<unknown>): Promise<boolean> {
    if (!this.has(tableId)) this.place(tableId);
    let home = this.homes.get(tableId);
    if (!home) return false;
    const { thread, ready } = home;
    if (thread.ending) return Promise.all([thread.ended, ready]).then(() => this.atHome(tableId, there));
    // Another has taken the thread while this table wasn't using it.
    if (home.uses === 0 && thread.uses > 0 && !this.belongs(home) && this.busy.length < this.most) {
      home = this.rehouse(tableId, this.leave(tableId, home), home.light);
    }
    await this.use(home, there);
    return true;
  }

  forward(tableId: string, request: IncomingMessage, response: ServerResponse): Promise<boolean> {
    return this.atHome(tableId, async (target) => {
      if (!request.socket.destroyed) await this.proxy.web(request, response, { target });
    }).catch((error) => {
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

  private async run<Result>(work: (jobs: Jobs) => Promise<Result>): Promise<Result> {
    const thread = this.leastBusy();
    const result = await thread.use(() => work(thread.jobs).finally(() => thread.weigh()));
    if (thread.bloated && this.isFree(thread)) void thread.end();
    return result;
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all(Array.from(this.homes.values(), ({ ready }) => ready));
    await Promise.all(Array.from(this.threads, (thread) => thread.end()));
  }

  /** The weight up to which a table stays on the main thread. Alone on the server, it holds up nobody there. */
  private bearable(tableId?: string): number {
    const { length } = this.busy;
    return length < Math.min(THREADS_TO_SPARE, this.most) && (length > 0 || this.rooms.hasNeighbour(tableId))
      ? LIGHT
      : 1;
  }

  private isFree(thread: Thread): boolean {
    return thread.uses === 0 && ![...this.homes.values()].some((home) => home.thread === thread);
  }

  private get running(): Thread[] {
    return [...this.threads].filter(({ ending }) => !ending);
  }

  private get busy(): Thread[] {
    return this.running.filter(({ uses }) => uses > 0);
  }

  /** One that has run before is quicker than a new one, which must compile its code. */
  private leastBusy(): Thread {
    // One that isn't in use still holds its last tables, and the next would come on top of them.
    for (const thread of this.running) {
      if (thread.uses === 0 && thread.bloated && !this.hasMemoryFor(2)) void thread.retire();
    }
    const { running } = this;
    const [least] = running.sort((a, b) => a.uses - b.uses);
    return least?.uses === 0 || running.length >= this.most ? least : this.startOne();
  }

  private place(tableId: string): void {
    const { rooms } = this;
    if (!rooms.isClosed(tableId) || this.closed) return;
    if (rooms.storesMoreThan(tableId, HEAVY.storedBytes * this.bearable(tableId))) this.take(tableId);
    else if (rooms.size >= this.tablesOnMain) this.rehouse(tableId, rooms.handOver(tableId), true);
  }

  private belongs({ light, thread }: Home): boolean {
    return light && thread === this.overflow;
  }

  private leave(tableId: string, { thread, ready }: Home): Promise<readonly Asked[]> {
    return thread.use(() => ready.then(() => thread.jobs.handOver(tableId))).catch(() => thread.end().then(() => []));
  }

  private threadFor(light: boolean): Thread {
    const thread = light && this.overflow?.ending === false ? this.overflow : this.leastBusy();
    if (light) this.overflow = thread;
    else if (thread === this.overflow && thread.uses === 0) this.overflow = undefined;
    return thread;
  }

  private rehouse(tableId: string, left: Promise<readonly Asked[]>, light = false): Home {
    const thread = this.threadFor(light);
    const taken = left
      .then((requests) => thread.use(() => thread.jobs.takeIn(tableId, requests, light)))
      .catch(() => thread.end());
    const home = { thread, ready: taken, light, uses: 0 };
    this.homes.set(tableId, home);
    this.use(home, async () => {}).catch(() => undefined);
    return home;
  }

  private async use(home: Home, there: (origin: string, jobs: Jobs) => Promise<unknown>): Promise<void> {
    const { thread, ready } = home;
    home.uses++;
    try {
      await thread.use((origin) => ready.then(() => there(origin, thread.jobs)));
    } finally {
      home.uses--;
    }
  }

  private startOne(): Thread {
    const thread = this.start(this.limited);
    this.threads.add(thread);
    void thread.ended.then(() => {
      this.threads.delete(thread);
      if (thread.ranOutOfMemory) this.limited = false;
      for (const [id, home] of this.homes) {
        if (home.thread !== thread) continue;
        void home.ready.then(() => {
          if (this.homes.get(id) !== home) return;
          this.homes.delete(id);
          this.rooms.takeIn(id);
        });
      }
    });
    return thread;
  }
}
