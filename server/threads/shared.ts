import { ReadableStream } from "node:stream/web";
import { proxy, type Remote, type TransferHandler, transfer, transferHandlers } from "comlink";
import type { Asked } from "../http/origin";
import type { PictureWork } from "../pictures/store";
import type { UploadDesk } from "../pictures/uploads";
import type { BACKGROUND } from "../storage/background";
import { StoredDataError } from "../storage/faults";
import type { MainThreads } from "./overflow";

/** Runs the work when its turn comes. */
export type Queue = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** What a server has only one of, however many threads serve its tables. */
export interface Shared {
  readonly pictureWork: PictureWork;
  readonly uploads: UploadDesk;
  readonly background: typeof BACKGROUND;
  /** Changes to the library take turns, so that none sweeps away the pictures that another is adding. */
  readonly inTurn: Queue;
  /** For jobs on large files. */
  readonly withMemory: Queue;
  /** For links that other people will open, the likeliest first. */
  origins(asked: Asked): Promise<string[]>;
  /** Why a table failed to open or to be copied, the last time that it was tried. */
  noteFault(tableId: string, fault?: string): void;
  log(line: string): void;
}

export interface SharedWithWorkers extends Shared {
  readonly threads: MainThreads;
}

/** For both ends. Left alone, an error loses its class and code between threads, which say what is wrong with the disk. */
export function keepErrorsWhole(): void {
  const { canHandle } = transferHandlers.get("throw") as TransferHandler<{ value: unknown }, unknown>;
  transferHandlers.set("throw", {
    canHandle,
    serialize: ({ value }) => {
      const { message, stack, code } = Object(value);
      return [{ message, stack, code, stored: value instanceof StoredDataError }, []];
    },
    deserialize: ({ stored, ...fields }) => {
      throw Object.assign(stored ? new StoredDataError() : new Error(), fields);
    },
  } satisfies TransferHandler<{ value: unknown }, { stored: boolean }> as TransferHandler<unknown, unknown>);
}

function borrowedQueue(queue: Queue): Queue {
  return (work) => new Promise((resolve, reject) => queue(proxy(() => work().then(resolve, reject))));
}

/** The main thread's, as another thread uses it. Arguments are copied, but for a stream and a function. */
export function borrowed(main: Remote<SharedWithWorkers>): SharedWithWorkers {
  const { threads, pictureWork, uploads, background, inTurn, withMemory, origins, noteFault, log } =
    main as unknown as SharedWithWorkers;
  return {
    threads,
    pictureWork,
    background,
    origins,
    noteFault,
    log,
    uploads: {
      begin: uploads.begin,
      take: uploads.take,
      noteSender: uploads.noteSender,
      isSender: uploads.isSender,
      write(owner, id, start, body) {
        const stream = ReadableStream.from(body);
        return uploads.write(owner, id, start, transfer(stream, [stream as unknown as Transferable]));
      },
    },
    inTurn: borrowedQueue(inTurn),
    withMemory: borrowedQueue(withMemory),
  };
}
