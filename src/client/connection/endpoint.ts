/** Put in by the client's build. */
declare const SIGHTLINE_BUILD: string | undefined;

const PROBE_EVERY_MS = 800;
const PROBE_PATIENCE_MS = 3_000;

export interface Destination {
  readonly origin: string;
  readonly tableId: string;
  /** A seat's key. */
  readonly key: string;
  /** For Node 20, which has none of its own. */
  readonly WebSocket?: typeof WebSocket;
}

/** The server, as all of one link's sockets find it. */
export class Endpoint {
  readonly build = typeof SIGHTLINE_BUILD === "string" ? SIGHTLINE_BUILD : undefined;
  readonly base: string;
  private probing?: Promise<void>;
  private timer?: ReturnType<typeof setInterval>;

  constructor(readonly destination: Destination) {
    this.base = `${destination.origin}/api/tables/${destination.tableId}`;
  }

  /** Resolves once the server answers. It asks over HTTP: browsers hold back new sockets after a run of failed ones. */
  reachable(): Promise<void> {
    this.probing ??= new Promise((resolve) => {
      const probe = async (): Promise<void> => {
        const init = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PROBE_PATIENCE_MS) } as const;
        const response = await fetch(`${this.destination.origin}/healthz`, init).catch(() => undefined);
        if (!response?.ok || this.timer !== timer) return;
        this.close();
        resolve();
      };
      const timer = setInterval(probe, PROBE_EVERY_MS);
      this.timer = timer;
      void probe();
    });
    return this.probing;
  }

  close(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.probing = undefined;
  }
}
