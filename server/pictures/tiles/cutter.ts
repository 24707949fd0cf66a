import { rm } from "node:fs/promises";
import { sep } from "node:path";
import { LRUCache } from "lru-cache";
import { type Refusal, refuse } from "../../../src/refusal";
import { Lane } from "../lane";
import { isCut, type Pyramid } from "./pyramid";

export interface Log {
  error(details: object, message: string): void;
}

interface Cut {
  done: number;
  readonly ended: Promise<void>;
}

const RETRY_MS = 5_000;
const FAILED = refuse("cut-failed", "The server couldn't cut this picture into tiles. Its log says why.");

/** Cuts a map's tiles in the background whenever they are found missing: after an upload, a restart or a restore. */
export class Cutter {
  private readonly lane = new Lane(1_000);
  private readonly cuts = new Map<string, Cut>();
  private readonly failures = new LRUCache<string, Refusal>({ max: 1_000, ttl: RETRY_MS });

  constructor(private readonly log: Log) {}

  /** From 0 to 1. It starts the cutting if need be, and waits up to `patience` ms for the end. */
  async progress(pyramid: Pyramid, patience = 0): Promise<number | Refusal> {
    if (isCut(pyramid)) return 1;
    const failure = this.failures.get(pyramid.folder);
    if (failure) return failure;
    const cut = this.cuts.get(pyramid.folder) ?? this.start(pyramid);
    await Promise.race([cut.ended, new Promise((resolve) => setTimeout(resolve, patience).unref())]);
    return isCut(pyramid) ? 1 : (this.failures.get(pyramid.folder) ?? cut.done);
  }

  /** Removes a folder of tiles, and again after any cut that is still writing there. */
  async discard(folder: string): Promise<void> {
    const remove = (): Promise<void> =>
      rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch((err) =>
        this.log.error({ err }, "Tiles were not removed"),
      );
    for (const [cutting, { ended }] of this.cuts) if ((cutting + sep).startsWith(folder + sep)) void ended.then(remove);
    await remove();
  }

  close(): Promise<void> {
    return this.lane.close();
  }

  private start(pyramid: Pyramid): Cut {
    const ended = this.lane
      .run("cutPyramid", pyramid, (done) => {
        cut.done = Math.max(cut.done, done);
      })
      .catch(async (err) => {
        this.log.error({ err, picture: pyramid.source }, "A picture's tiles were not cut");
        // What was cut before may be the cause, as after a power cut.
        await rm(pyramid.folder, { recursive: true, force: true }).catch(() => undefined);
        return FAILED;
      })
      .then((result) => {
        if (!result.ok) this.failures.set(pyramid.folder, result);
        this.cuts.delete(pyramid.folder);
      });
    const cut: Cut = { done: 0, ended };
    this.cuts.set(pyramid.folder, cut);
    return cut;
  }
}
