import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import pLimit from "p-limit";
import { type Refusal, refuse } from "../../src/refusal";
import { BUSY } from "./refusals";
import type { Jobs, Report } from "./worker";

const IDLE_MS = 10_000;
const JOB_MS = 15 * 60_000;
/** A process that has grown past this is replaced, which is the one sure way to give its memory back. */
const RETIRE_BYTES = 250_000_000;
const HEAP = "--max-old-space-size=800";

const GAVE_UP = refuse("too-large", "This file took more time or memory than the server allows. It may be damaged.");

function startWorker(): ChildProcess {
  const fromSource = import.meta.url.endsWith(".ts");
  return fork(fileURLToPath(new URL(fromSource ? "worker.ts" : "picture-worker.js", import.meta.url)), {
    execArgv: fromSource ? [HEAP, "--import", "tsx"] : [HEAP],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
}

/** Runs jobs one at a time in a child process, so that a slow file or a decoder's crash never touches play. */
export class Lane {
  private readonly queue = pLimit(1);
  private worker?: ChildProcess;
  private idle?: NodeJS.Timeout;
  private closed = false;

  constructor(private readonly mostWaiting: number) {}

  async run<Name extends keyof Jobs>(
    job: Name,
    input: Parameters<Jobs[Name]>[0],
    progress?: (done: number) => void,
  ): Promise<Awaited<ReturnType<Jobs[Name]>> | Refusal> {
    if (this.queue.pendingCount >= this.mostWaiting) return BUSY;
    const result = await this.queue(() => (this.closed ? BUSY : this.exchange({ job, input }, progress)));
    return result as Awaited<ReturnType<Jobs[Name]>> | Refusal;
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.retire();
  }

  private async exchange(request: object, progress?: (done: number) => void): Promise<unknown> {
    clearTimeout(this.idle);
    const worker = this.worker?.connected ? this.worker : startWorker();
    this.worker = worker;
    const deadline = setTimeout(() => worker.kill("SIGKILL"), JOB_MS);
    const report = await new Promise<Exclude<Report, { progress: number }> | undefined>((resolve) => {
      for (const event of ["message", "error", "exit"]) worker.removeAllListeners(event);
      worker.on("message", (sent: Report) => ("progress" in sent ? progress?.(sent.progress) : resolve(sent)));
      worker.on("error", (error) => resolve({ error }));
      // A limit ends the process with a signal; an exit code means that it is broken.
      worker.on("exit", (code) =>
        resolve(code ? { error: new Error(`The picture worker exited with ${code}`) } : undefined),
      );
      worker.send(request);
    });
    clearTimeout(deadline);

    if (report && "result" in report && report.bytes < RETIRE_BYTES)
      this.idle = setTimeout(() => this.retire(), IDLE_MS);
    else await this.retire();
    if (!report) return this.closed ? BUSY : GAVE_UP;
    if ("error" in report) throw report.error;
    return report.result;
  }

  private async retire(): Promise<void> {
    clearTimeout(this.idle);
    const worker = this.worker;
    this.worker = undefined;
    if (worker?.kill("SIGKILL")) await once(worker, "exit");
  }
}
