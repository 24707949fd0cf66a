import { PROTOCOL } from "../../sync/protocol";

/** Put in by the client's build. */
declare const SIGHTLINE_BUILD: string | undefined;

const PROBE_EVERY_MS = 800;
const PROBE_PATIENCE_MS = 3_000;
/** A socket is tried at every second probe at first, and then seldom, so that the browser doesn't hold back the real ones. */
const KNOCK_EVERY = { early: 2, late: 12, earlyProbes: 60 };

export interface Destination {
  readonly origin: string;
  readonly tableId: string;
  /** A seat's key. */
  readonly key: string;
  /** Keeps unsent edits when the tab closes. */
  readonly storage?: Storage;
  /** For Node 20, which has none of its own. */
  readonly WebSocket?: typeof WebSocket;
}

/** The server, as all of one link's sockets find it. */
export class Endpoint {
  readonly build = typeof SIGHTLINE_BUILD === "string" ? SIGHTLINE_BUILD : undefined;
  readonly base: string;
  readonly socketBase: string;
  private knocking?: WebSocket;
  private probing?: Promise<void>;
  private timer?: ReturnType<typeof setInterval>;

  constructor(readonly destination: Destination) {
    this.base = `${destination.origin}/api/tables/${destination.tableId}`;
    this.socketBase = this.base.replace(/^http/, "ws");
  }

  /** Resolves once the server answers. It asks over HTTP: browsers hold back new sockets after a run of failed ones. */
  reachable(): Promise<void> {
    this.probing ??= new Promise((resolve) => {
      let [probes, unanswered] = [0, 0];
      const found = (): void => {
        if (this.timer !== timer) return;
        this.close();
        resolve();
      };
      const probe = async (): Promise<void> => {
        const every = probes < KNOCK_EVERY.earlyProbes ? KNOCK_EVERY.early : KNOCK_EVERY.late;
        if (probes++ % every === 0 && unanswered > 0) this.knock(found);
        const init = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PROBE_PATIENCE_MS) } as const;
        unanswered++;
        const response = await fetch(`${this.destination.origin}/healthz`, init).catch(() => undefined);
        unanswered--;
        if (response?.ok) found();
      };
      const timer = setInterval(probe, PROBE_EVERY_MS);
      this.timer = timer;
      void probe();
    });
    return this.probing;
  }

  close(): void {
    clearInterval(this.timer);
    this.knocking?.close();
    this.timer = undefined;
    this.probing = undefined;
  }

  /** Requests that hang on a dead link can hold every connection that a browser allows. Sockets don't wait for those. */
  private knock(found: () => void): void {
    this.knocking?.close();
    this.knocking = new (this.destination.WebSocket ?? WebSocket)(this.socketBase, PROTOCOL);
    this.knocking.onopen = found;
    this.knocking.onerror = () => {};
  }
}
