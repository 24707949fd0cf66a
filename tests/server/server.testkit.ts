import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createDecoder, readVarString, readVarUint } from "lib0/decoding";
import { WebSocket } from "ws";
import * as Y from "yjs";
import { createApp } from "../../server/app";
import { SEAT_RATES } from "../../server/limits";
import { HostApi } from "../../src/client/api";
import { SYNC_LIMITS } from "../../src/sync/limits";
import { encodeJson, encodeSync, KEY_PREFIX, MESSAGE, PROTOCOL, SYNC } from "../../src/sync/protocol";
import { isLayoutCollection } from "../../src/table/records/layout";
import { hero, monster, planOf } from "../../src/table/table.testkit";
import { viewFor } from "../../src/table/view/view-for";
import { wholeMessages } from "./messages";
import { accepted, linkTo, seatBy, settled } from "./people";
import { Wire } from "./wire";

const NO_LIMIT = { perSecond: 1e12, burst: 1e12 };
export const UNLIMITED = Object.fromEntries(Object.keys(SEAT_RATES).map((name) => [name, NO_LIMIT]));

export const SKIRMISH = {
  walls: [{ from: [8, 2], to: [8, 3], kind: "door" }],
  tokens: [hero("ann", [2, 2]), hero("bob", [2, 4]), monster("orc", [3, 2])],
};

/** The real server in this process, on loopback, with a data folder of its own. Unless told otherwise, it has one thread, so that tests can look into its tables. */
export class TestApp {
  data = mkdtempSync(join(tmpdir(), "sightline-"));
  hostKey = "the-host-key-of-this-test";
  /** Every line that the server has logged. */
  logged = [];
  closers = [];

  constructor(options = {}) {
    this.options = options;
  }

  async start(beforeReady = (_app) => {}) {
    const logger = { level: "debug", stream: { write: (line) => this.logged.push(line) } };
    this.app = createApp({ data: this.data, hostKey: this.hostKey, logger, threads: 0, ...this.options });
    beforeReady(this.app);
    this.origin = await this.app.http.listen({ host: "127.0.0.1", port: 0 });
    this.host = new HostApi(this.origin, this.hostKey);
    return this;
  }

  /** On a new port, which wires follow. `meanwhile` runs while no server has the folder. */
  async restart(meanwhile = () => {}) {
    await this.app.http.close();
    await meanwhile();
    await this.start();
  }

  async remove() {
    for (const close of this.closers.splice(0).reverse()) close();
    await this.app.http.close();
    rmSync(this.data, { recursive: true, force: true });
  }

  get errors() {
    return this.logged.filter((line) => JSON.parse(line).level >= 50);
  }

  room(id) {
    return this.app.rooms.get(id);
  }

  /** A loaded link on a wire of its own, with `key`, `seat` and `wire` beside its own members. */
  async open(tableId, key, Socket = WebSocket) {
    const wire = await new Wire(() => Number(new URL(this.origin).port)).start();
    const link = linkTo({ origin: wire.origin, tableId, key }, Socket);
    this.closers.push(
      () => wire.close(),
      () => link.close(),
    );
    await settled(link);
    return Object.assign(link, { key, wire, seat: link.records.get("you", "only").id });
  }

  async join(url, name, Socket) {
    const { tableId, key } = await seatBy(this.origin + url.slice(new URL(url).origin.length), name);
    return this.open(tableId, key, Socket);
  }

  /** A table with a GM, and Ann and Bob playing the tokens of those names. */
  async table(scenario = SKIRMISH) {
    const links = await this.host.createTable();
    const gm = await this.join(links.gmUrl);
    const [scene] = (await accepted(gm, { type: "add-scene", plan: planOf(scenario), stage: true })).ids;
    const id = (name) => [...gm.records.all("characters").values()].find((each) => each.name === name)?.id;
    const [ann, bob] = [await this.join(links.playerUrl, "Ann"), await this.join(links.playerUrl, "Bob")];
    for (const [name, link] of Object.entries({ ann, bob })) {
      if (id(name)) await accepted(link, { type: "claim-character", character: id(name) });
    }
    return { ...links, gm, ann, bob, scene, token: id, room: () => this.room(links.id) };
  }

  /** A socket that says only what the test makes it say. */
  async socket(tableId, path, key) {
    const url = `${this.origin.replace("http", "ws")}/api/tables/${tableId}/${path}${path.includes("?") ? "&" : "?"}page`;
    const socket = new RawSocket(url, key === undefined ? [PROTOCOL] : [PROTOCOL, KEY_PREFIX + key]);
    this.closers.push(() => socket.terminate());
    await once(socket, "open");
    return socket;
  }
}

class RawSocket extends WebSocket {
  frames = [];
  messages = [];
  closed = new Promise((resolve) => this.once("close", (code, reason) => resolve({ code, reason: String(reason) })));
  flushes = 0;

  constructor(url, protocols) {
    super(url, protocols);
    this.on("error", () => {});
    this.on(
      "message",
      wholeMessages((data) => {
        this.frames.push(data);
        const decoder = createDecoder(data);
        if (readVarUint(decoder) === MESSAGE.json) this.messages.push(JSON.parse(readVarString(decoder)));
      }),
    );
  }

  say(message) {
    this.send(encodeJson(message));
  }

  subscribe() {
    this.send(encodeSync(SYNC.stateVector, Y.encodeStateVector(new Y.Doc())));
  }

  /** The first such message, or how the socket closed. */
  async hear(wanted) {
    while (!this.messages.some(wanted)) {
      const closure = await Promise.race([
        this.closed,
        new Promise((resolve) => this.once("message", () => resolve())),
      ]);
      if (closure) return this.messages.find(wanted) ?? closure;
    }
    return this.messages.find(wanted);
  }

  command(id, command) {
    this.messages = [];
    this.say({ type: "command", id, command });
    return this.hear((message) => message.id === id);
  }

  /** Sends an update to the layout or a sketch. Resolves to the acknowledgement, or how the socket closed. */
  edit(update) {
    const number = ++this.flushes;
    this.send(encodeSync(SYNC.missing, update));
    this.say({ type: "flush", number });
    return this.hear((message) => message.number === number);
  }
}

/** A Yjs update from a new client, made on top of `base` if there is one. */
export function updateOf(write, base) {
  const doc = new Y.Doc();
  if (base) Y.applyUpdate(doc, Y.encodeStateAsUpdate(base));
  const before = Y.encodeStateVector(doc);
  write(doc);
  return Y.encodeStateAsUpdate(doc, before);
}

/** Records as plain JSON, for comparing. */
export function plain(writes) {
  return JSON.parse(JSON.stringify(Object.fromEntries([...writes].map((w) => [`${w.collection}/${w.id}`, w.after]))));
}

/** What a link holds, but for its sketch. */
export function heldBy(link) {
  return plain([...link.records.everything()].filter(({ collection }) => collection !== "drawings"));
}

/** What it should hold, worked out afresh from the server's table. */
export function dueTo(room, seat) {
  const gm = room.table.get("seats", seat).role === "gm";
  const layout = gm ? [...room.table.everything()].filter(({ collection }) => isLayoutCollection(collection)) : [];
  const lines = room.log.before(seat, Number.MAX_SAFE_INTEGER, SYNC_LIMITS.recentLogLines);
  const log = lines.map((line) => ({ collection: "log", id: line.order, after: line }));
  return plain([...viewFor(room.table, seat), ...layout, ...log]);
}

export function linesOf(link, text) {
  return [...link.records.all("log").values()].filter((line) => JSON.stringify(line).includes(text));
}

export const wall = (scene, x, more) => ({ scene, from: [x, 0], to: [x, 1], kind: "wall", ...more });
export const stroke = (scene, seat, more) => ({
  scene,
  seat,
  kind: "pen",
  points: [[1, 1]],
  color: "#ff0000",
  width: 0.1,
  ...more,
});
export const put = (collection, id, after) => [{ collection, id, after }];
