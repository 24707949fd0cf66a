// The entry of a `Thread`.

import { getHeapStatistics } from "node:v8";
import { type MessagePort, workerData } from "node:worker_threads";
import { type Endpoint, expose, wrap } from "comlink";
import { createTableApp, type TableAppOptions } from "../table-app";
import { Overflow } from "./overflow";
import { borrowed, keepErrorsWhole, type SharedWithWorkers } from "./shared";

export interface ThreadData {
  readonly options: TableAppOptions;
  /** The other ends of what this thread asks, and of what it is asked. */
  readonly asking: MessagePort & Endpoint;
  readonly asked: MessagePort & Endpoint;
}

keepErrorsWhole();
const { options, asking, asked }: ThreadData = workerData;
const shared = borrowed(wrap<SharedWithWorkers>(asking));
const { http, jobs, close } = createTableApp(options, shared, (rooms) => new Overflow(rooms, shared.threads));
// Only the main thread connects, and it must never find a connection closed as it reuses it.
http.server.keepAliveTimeout = 0;

const offered = {
  listen: () => http.listen({ host: "127.0.0.1", port: 0, listenTextResolver: () => "A thread has started" }),
  heapBytes: () => getHeapStatistics().total_heap_size,
  close: () => http.close().then(close),
  jobs,
};
export type Offered = typeof offered;

expose(offered, asked);
