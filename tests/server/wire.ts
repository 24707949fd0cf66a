import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** A relay on loopback between one person and the server, which can fail as wifi does. */
export class Wire {
  port = 0;
  private readonly pairs = new Set<[near: Socket, far: Socket]>();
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
    this.deaf = false;
  }

  /** Neither end is told. Nothing that is open now, or is opened before `mend`, ever carries a byte again. */
  silence(): void {
    this.dead = true;
    for (const pair of this.pairs) for (const socket of pair) socket.unpipe().removeAllListeners("close").resume();
  }

  /** What the server sends on the open connections is lost. */
  deafen(): void {
    this.deaf = true;
    for (const [, far] of this.pairs) far.unpipe().resume();
  }

  cutIfDeaf(): void {
    if (this.deaf) this.cut();
  }

  mend(): void {
    this.dead = false;
  }

  close(): void {
    this.cut();
    this.server.close();
  }

  private relay(near: Socket): void {
    const far = connect(this.serverPort(), "127.0.0.1");
    const pair: [Socket, Socket] = [near, far];
    this.pairs.add(pair);
    for (const [from, to] of [pair, [far, near]]) {
      from.setNoDelay().on("error", () => {});
      if (this.dead) continue;
      from.pipe(to);
      from.on("close", () => {
        to.destroySoon();
        this.pairs.delete(pair);
      });
    }
  }
}
