import { MessageChannel, Worker } from "node:worker_threads";
import { expose, type Remote, wrap } from "comlink";
import type { FastifyBaseLogger } from "fastify";
import { IDLE_MS } from "../rooms/rooms";
import { codeOf } from "../storage/faults";
import type { TableAppOptions } from "../table-app";
import type { Jobs } from "./jobs";
import { keepErrorsWhole, type Queue, type SharedWithWorkers } from "./shared";
import type { Offered, ThreadData } from "./table-thread";

/** By then its tables have been snapshotted and let go. */
const UNUSED_MS = IDLE_MS + 60_000;

/** V8 collects garbage more keenly as a heap nears its limit. The fullest table fits within this. */
const LIMITS = { maxOldGenerationSizeMb: 960 };
/** Ending a thread is the one sure way to give its memory back. */
const BLOATED_BYTES = 100_000_000;

function startWorker(workerData: ThreadData, limited: boolean): Worker {
  const settings = {
    workerData,
    resourceLimits: limited ? LIMITS : {},
    transferList: [workerData.asking, workerData.asked],
  };
  if (!import.meta.url.endsWith(".ts")) return new Worker(new URL("table-thread.js", import.meta.url), settings);
  const source = JSON.stringify(new URL("table-thread.ts", import.meta.url));
  return new Worker(`import("tsx/esm/api").then((tsx) => (tsx.register(), import(${source})))`, {
    ...settings,
    eval: true,
  });
}

/** A worker thread that serves tables as the main one does, on a port of the loopback address. It ends when unused. */
export class Thread {
  /** How many requests, sockets and jobs it has in hand. */
  uses = 0;
  ending = false;
  /** When it was last weighed, as it is whenever it falls out of use. */
  bloated = false;
  readonly ended: Promise<unknown>;
  ranOutOfMemory = false;
  readonly jobs: Jobs;
  private readonly worker: Worker;
  private readonly offered: Remote<Offered>;
  private readonly origin: Promise<string>;
  /** Fails each wait that the thread will never end. */
  private readonly waits = new Set<(error: Error) => void>();
  private unused?: NodeJS.Timeout;

  constructor(options: TableAppOptions, shared: SharedWithWorkers, logger: FastifyBaseLogger, limited: boolean) {
    const [asking, asked] = [new MessageChannel(), new MessageChannel()] as unknown as Record<
      "port1" | "port2",
      ThreadData["asked"]
    >[];
    keepErrorsWhole();
    const lent =
      (queue: Queue): Queue =>
      (work) =>
        queue(() => this.whileAlive(work()));
    expose({ ...shared, inTurn: lent(shared.inTurn), withMemory: lent(shared.withMemory) }, asking.port1);
    this.offered = wrap(asked.port1);
    this.jobs = this.offered.jobs as unknown as Jobs;
    this.worker = startWorker({ options, asking: asking.port2, asked: asked.port2 }, limited);
    this.worker.on("error", (err) => {
      this.ranOutOfMemory = codeOf(err) === "ERR_WORKER_OUT_OF_MEMORY";
      logger.error({ err }, "A thread failed");
    });
    this.ended = new Promise((resolve) => this.worker.once("exit", resolve)).then(() => {
      this.ending = true;
      clearTimeout(this.unused);
      for (const fail of this.waits) fail(new Error("A thread ended with work in hand"));
    });
    this.origin = this.offered.listen();
    this.origin.catch(() => this.end());
  }

  async use<Result>(work: (origin: string) => Promise<Result>): Promise<Result> {
    this.uses++;
    clearTimeout(this.unused);
    try {
      return await this.whileAlive(this.origin.then(work));
    } finally {
      if (--this.uses === 0 && !this.ending) {
        this.unused = setTimeout(() => this.end(), UNUSED_MS);
        void this.weigh();
      }
    }
  }

  async weigh(): Promise<void> {
    this.bloated = (await this.offered.heapBytes()) > BLOATED_BYTES;
  }

  /** Ends sooner than it would, once its tables have their snapshots, unless it is wanted again by then. */
  async retire(): Promise<void> {
    await this.use(() => this.jobs.snapshotAll()).catch(() => undefined);
    if (this.uses === 0) await this.end();
  }

  async end(): Promise<void> {
    if (!this.ending) {
      this.ending = true;
      await Promise.race([this.offered.close().catch(() => undefined), this.ended]);
      await this.worker.terminate();
    }
    await this.ended;
  }

  private whileAlive<Result>(work: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.worker.threadId < 0) reject(new Error("A thread has ended"));
      this.waits.add(reject);
      work.then(resolve, reject).finally(() => this.waits.delete(reject));
    });
  }
}
