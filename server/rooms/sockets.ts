import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import type { Duplex } from "node:stream";
import type { FastifyBaseLogger } from "fastify";
import { type WebSocket, WebSocketServer } from "ws";
import { SYNC_LIMITS } from "../../src/sync/limits";
import { CLOSE, KEY_PREFIX, PROTOCOL } from "../../src/sync/protocol";
import type { Seat } from "../../src/table/records/play";
import { storageFault } from "../storage/faults";
import { HEAVY, weightOfTable } from "../threads/heavy";
import type { Relief } from "../threads/relief";
import type { Threads } from "../threads/threads";
import { Connection, closeSocket } from "./connection";
import {
  type Conversation,
  decode,
  type Incoming,
  layoutConversation,
  pageConversation,
  sketchConversation,
  viewConversation,
} from "./conversation";
import { DEAD_LINK } from "./keys";
import type { Room } from "./room";
import type { Rooms } from "./rooms";

/** The documents that a socket can open, under `/api/tables/ID/`. */
export const SOCKET_PATHS = ["view", "view/:id", "layout", "sketch/:id", "page/:id"] as const;

const ADDRESS = /^\/api\/tables\/(\w+)\/(\w+)(?:\/([\w-]{1,64}))?(?:\?(.*))?$/;

interface Caller {
  readonly room: Room;
  readonly seat: Seat;
  readonly path: (typeof SOCKET_PATHS)[number];
  readonly id: string;
  readonly isPage: boolean;
}

interface Turnaway {
  readonly code: number;
  readonly reason: string;
}

const WRONG_KEY = { code: CLOSE.refused, reason: DEAD_LINK };

function socketServer(maxPayload: number): WebSocketServer {
  // One message for each turn of the event loop, so that a flood on one socket can't starve the others.
  return new WebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload,
    allowSynchronousEvents: false,
    handleProtocols: () => PROTOCOL,
  });
}

/** Every WebSocket: who may open which, and how fast each may talk. */
export class Sockets {
  private readonly servers = {
    gm: socketServer(SYNC_LIMITS.gmMessageBytes),
    player: socketServer(SYNC_LIMITS.playerMessageBytes),
    // A browser can't read an HTTP refusal, so a caller is let in just to be told why not.
    stranger: socketServer(1_024),
  };
  /** With those that are forwarded to another thread. */
  private readonly streams = new Set<Duplex>();

  constructor(
    private readonly rooms: Rooms,
    private readonly logger: FastifyBaseLogger,
    private readonly build: string | undefined,
    private readonly relief?: Relief,
    private readonly threads?: Threads,
  ) {}

  async upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): Promise<void> {
    this.streams.add(stream);
    stream.on("error", (error) => this.logger.debug({ err: error }, "A socket failed"));
    stream.once("close", () => this.streams.delete(stream));
    const [, tableId = ""] = ADDRESS.exec(request.url ?? "") ?? [];
    try {
      if (await this.threads?.forwardSocket(tableId, request, stream as Socket, head)) return;
    } catch {
      return void stream.destroy();
    }
    const caller = this.identify(request);
    const kind = "code" in caller ? "stranger" : caller.seat.role === "gm" ? "gm" : "player";
    this.servers[kind].handleUpgrade(request, stream, head, (socket) => {
      // ws closes the socket itself after an error, such as a message past the limit.
      socket.on("error", (error) => this.logger.debug({ err: error }, "A socket failed"));
      if ("code" in caller) closeSocket(socket, caller.code, caller.reason);
      else this.welcome(socket, stream, caller);
    });
  }

  close(): void {
    for (const server of Object.values(this.servers)) server.close();
    for (const stream of this.streams) stream.destroy();
  }

  private identify({ url = "", headers }: IncomingMessage): Caller | Turnaway {
    const [, tableId, name, id = "", search] = ADDRESS.exec(url) ?? [];
    const path = SOCKET_PATHS.find((known) => known === (id ? `${name}/:id` : name));
    const query = new URLSearchParams(search);
    if (this.build && (query.get("build") ?? this.build) !== this.build) {
      return { code: CLOSE.outdated, reason: "Sightline has been updated. Reload this page." };
    }
    const offered = headers["sec-websocket-protocol"]?.split(/\s*,\s*/).find((each) => each.startsWith(KEY_PREFIX));
    if (!path || !offered) return WRONG_KEY;
    try {
      if (this.rooms.isAway(tableId)) return { code: CLOSE.moved, reason: "" };
      const room = this.rooms.get(tableId);
      const seat = room?.table.get("seats", room.keys.find(offered.slice(KEY_PREFIX.length))?.seat ?? "");
      if (!room || !seat) return WRONG_KEY;
      if ((path === "layout" || path === "view/:id") && seat.role !== "gm") return WRONG_KEY;
      if (path === "view/:id" && (room.table.get("seats", id)?.role ?? "gm") === "gm") return WRONG_KEY;
      const tooFast = room.limiterOf(seat.id).spend("connections");
      if (tooFast) return { code: CLOSE.tooFast, reason: tooFast };
      return { room, seat, path, id, isPage: query.has("page") };
    } catch (error) {
      this.logger.error({ err: error, table: tableId }, "A table can't be opened");
      return { code: CLOSE.notSaved, reason: storageFault(error) ?? "The server can't open this table." };
    }
  }

  private welcome(socket: WebSocket, stream: Duplex, caller: Caller): void {
    const { room, seat, path } = caller;
    const connection = new Connection(socket, stream, seat.id, path, caller.isPage, room.store.gate);
    const tabs = [...room.connections].filter((other) => other.seatId === seat.id && other.path === path);
    if (tabs.length >= SYNC_LIMITS.tabsPerSeat) {
      tabs[0].close(CLOSE.refused, `A seat can be open in ${SYNC_LIMITS.tabsPerSeat} tabs. Reload to use this one.`);
    }
    room.connections.add(connection);
    connection.onLeave(() => room.connections.delete(connection));

    const limiter = room.limiterOf(seat.id);
    let conversation: Conversation | undefined;
    const attempt = (work: () => unknown): void => {
      try {
        work();
      } catch (error) {
        connection.close(CLOSE.notSaved, room.explain(error).message);
      }
    };
    const relief = this.relief?.mayTake(room.id) ? this.relief : undefined;
    attempt(() => {
      conversation = begin(connection, caller, relief);
    });
    const hear = (message: Incoming | undefined): unknown => {
      if (!message) return connection.closeAsMalformed();
      // The room refuses a command itself, after looking for an earlier reply to it. Presence can just be missed.
      const overworked = message.type !== "command" && limiter.overworked();
      if (!overworked) return conversation?.(message);
      return "bytes" in message && connection.close(CLOSE.tooFast, overworked);
    };
    socket.on("message", (data: Buffer) => {
      if (!connection.open) return;
      const tooFast = limiter.spend("messages") ?? limiter.spend("bytes", data.length);
      if (tooFast) return connection.close(CLOSE.tooFast, tooFast);
      const act = (): void => {
        if (!connection.open) return;
        if (relief?.takeIfOver(room.id, Math.max(data.length / HEAVY.bytes, weightOfTable(room)))) return;
        if (limiter.charge(() => attempt(() => hear(decode(data)))) > HEAVY.ms) relief?.take(room.id);
      };
      // Weighing a table may read its file, which can fail too.
      if (room.store.checkpoint) void room.store.checkpoint.then(() => attempt(act));
      else attempt(act);
    });
  }
}

function begin(connection: Connection, { room, seat, path, id }: Caller, relief?: Relief): Conversation | undefined {
  if (path === "layout") return layoutConversation(room, connection);
  if (path === "sketch/:id") return sketchConversation(room, connection, id);
  if (path === "page/:id") return pageConversation(room, connection, id);
  return viewConversation(room, connection, id || seat.id, relief);
}
