import type { Presence } from "../../table/presence";

const EVERY_MS = 50;

/** What this person is doing, sent at once and then at most twenty times a second. */
export class OwnPresence {
  private presence: Presence = {};
  private timer?: ReturnType<typeof setTimeout>;
  private behind = false;

  constructor(private readonly send: (presence: Presence) => void) {}

  merge(patch: Presence): void {
    this.presence = { ...this.presence, ...patch };
    this.behind = true;
    if (this.timer === undefined) this.catchUp();
  }

  close(): void {
    clearTimeout(this.timer);
  }

  private catchUp(): void {
    this.timer = undefined;
    if (!this.behind) return;
    this.behind = false;
    this.send(this.presence);
    // A ping happens once: a seat that arrives later mustn't be pulled to it.
    this.presence = { ...this.presence, ping: undefined };
    this.timer = setTimeout(() => this.catchUp(), EVERY_MS);
  }
}
