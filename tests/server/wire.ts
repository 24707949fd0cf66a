import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

type Pair = [near: Socket, far: Socket];

/** A relay on loopback between one person and the server, which can fail as wifi does. */
export class Wire {
  port = 0;
  private readonly pairs = new Set<Pair>();
  private readonly stalled = new Set<Pair>();
  private dead = false;
  private deaf = false;
  private readonly server = createServer((near) => this.relay(near));

  constructor(private readonly serverPort: () => number) {}

  get origin(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  async start(): Promise<this> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.port = (this.server.address() as AddressInfo).port;
    return this;
  }

  /** Both ends notice at once. */
  cut(): void {
    for (const pair of this.pairs) for (const socket of pair) socket.destroy();
    this.pairs.clear();
    this.stalled.clear();
    this.deaf = false;
  }

  /** Neither end is told. What is open now, or is opened before `mend`, stalls until `resume`. */
  silence(): void {
    this.dead = true;
    for (const pair of this.pairs) {
      this.stalled.add(pair);
      for (const socket of pair) socket.unpipe().removeAllListeners("close");
    }
  }

  /** What the server sends on the open connections is lost. */
  deafen(): void {
    this.deaf = true;
    for (const [, far] of this.pairs) far.unpipe().resume();
  }

  cutIfDeaf(): void {
    if (this.deaf) this.cut();
  }

  /** New connections work again. */
  mend(): void {
    this.dead = false;
  }

  /** The stalled ones do too, as they would once TCP next tried them. */
  resume(): void {
    for (const pair of this.stalled) this.join(pair);
    this.stalled.clear();
  }

  close(): void {
    this.cut();
    this.server.close();
  }

  private relay(near: Socket): void {
    const pair: Pair = [near, connect(this.serverPort(), "127.0.0.1")];
    this.pairs.add(pair);
    for (const socket of pair) socket.setNoDelay().on("error", () => {});
    if (this.dead) this.stalled.add(pair);
    else this.join(pair);
  }

  private join(pair: Pair): void {
    for (const [from, to] of [pair, pair.toReversed()]) {
      const end = (): void => {
        to.destroySoon();
        this.pairs.delete(pair);
      };
      if (from.destroyed) end();
      else from.on("close", end).pipe(to);
    }
  }
}
