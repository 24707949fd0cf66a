import { type Decoder, readTailAsUint8Array, readUint8, readVarString } from "lib0/decoding";
import { createEncoder, toUint8Array, writeUint8Array } from "lib0/encoding";
import { WebsocketProvider } from "y-websocket";
import * as Y from "yjs";
import {
  BEAT,
  CLOSE,
  type ClientMessage,
  encodeJson,
  KEY_PREFIX,
  MESSAGE,
  PROTOCOL,
  type ServerMessage,
} from "../../sync/protocol";
import type { Endpoint } from "./endpoint";

/** Silence is counted in ticks, not by the clock, so that a busy or sleeping tab doesn't blame the link. */
const TICK_MS = 500;
const SILENT_TICKS = 8;
/** The server says nothing until a thread has started and read the table. */
const MOVING_TICKS = 30;
const LONGEST_WAIT_MS = 2_000;

export interface Closure {
  readonly code: number;
  readonly reason: string;
}

export interface ChannelListener {
  synced(): void;
  /** The link is down, and the channel is trying again. The server may have said why. */
  dropped(complaint?: string): void;
  /** The server won't have this socket again. */
  ended(closure: Closure): void;
  message(message: ServerMessage): void;
}

/** One document on the stock provider, with JSON messages beside it, kept connected. */
export class Channel {
  private readonly provider: WebsocketProvider;
  private readonly watch = setInterval(() => this.tick(), TICK_MS);
  private silentTicks = 0;
  /** Doubles while a socket that did open fails to sync, since the link may just be very slow. */
  private patience = SILENT_TICKS;
  private pieces = createEncoder();
  private hadPiece = false;
  private failures = 0;
  private retry?: ReturnType<typeof setTimeout>;
  private started: boolean;
  private closed = false;
  /** Whether the server has asked for a new socket, which hasn't yet synced or failed. */
  moving = false;

  constructor(
    private readonly endpoint: Endpoint,
    path: string,
    private readonly listener: ChannelListener,
    /** Whether it waits for `start`. */
    readonly wasHeld = false,
  ) {
    this.started = !wasHeld;
    const { key, WebSocket } = endpoint.destination;
    this.provider = new WebsocketProvider(endpoint.socketBase, path, new Y.Doc(), {
      protocols: [PROTOCOL, KEY_PREFIX + key],
      params: { page: "", ...(endpoint.build && { build: endpoint.build }) },
      WebSocketPolyfill: WebSocket,
      // Other tabs may hold other seats.
      disableBc: true,
      connect: this.started,
      shouldReconnect: () => false,
    });
    this.provider.awareness.setLocalState(null);
    this.provider.messageHandlers[MESSAGE.json] = (_, decoder) => this.hear(JSON.parse(readVarString(decoder)));
    this.provider.messageHandlers[MESSAGE.awareness] = () => {
      this.silentTicks = 0;
    };
    this.provider.messageHandlers[MESSAGE.piece] = (_, decoder) => this.takePiece(decoder);
    // The provider also closes a socket of its own accord, after a long sleep.
    this.provider.on("connection-close", () => {
      [this.pieces, this.hadPiece] = [createEncoder(), false];
    });
    this.provider.on("closed", (closure) => this.lose(closure));
    this.provider.on("sync", (synced) => {
      if (!synced) return;
      this.silentTicks = 0;
      this.patience = SILENT_TICKS;
      this.failures = 0;
      this.moving = false;
      listener.synced();
    });
  }

  get doc(): Y.Doc {
    return this.provider.doc;
  }

  get live(): boolean {
    return this.provider.synced;
  }

  start(): void {
    if (!this.started && !this.closed) this.provider.connect();
    this.started = true;
  }

  /** Does nothing while the link is down. */
  send(message: ClientMessage): void {
    const socket = this.provider.ws;
    if (this.live && socket && socket.readyState === socket.OPEN) socket.send(encodeJson(message) as BufferSource);
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    clearInterval(this.watch);
    clearTimeout(this.retry);
    this.provider.destroy();
    this.doc.destroy();
  }

  private hear(message: ServerMessage): void {
    this.silentTicks = 0;
    if (message.type === "epoch") {
      // On the same socket, so that nothing is held up. The provider looks its document up for each message.
      this.doc.destroy();
      this.provider.doc = Object.assign(new Y.Doc(), { clientID: this.doc.clientID });
    }
    this.listener.message(message);
  }

  private takePiece(decoder: Decoder): void {
    [this.silentTicks, this.hadPiece] = [0, true];
    const last = readUint8(decoder);
    writeUint8Array(this.pieces, readTailAsUint8Array(decoder));
    if (!last) return;
    const deflated = new Blob([toUint8Array(this.pieces)]);
    this.pieces = createEncoder();
    const socket = this.provider.ws;
    if (socket) this.inflate(socket, deflated).catch(() => socket.close());
  }

  /** Later messages wait behind this one. A socket that closes meanwhile loses them all, as if they had not come. */
  private async inflate(socket: WebSocket, deflated: Blob): Promise<void> {
    const [{ onmessage }, later] = [socket, [] as MessageEvent[]];
    socket.onmessage = (event) => {
      this.silentTicks = 0;
      later.push(event);
    };
    const data = await new Response(deflated.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
    socket.onmessage = onmessage;
    for (const event of [new MessageEvent("message", { data }), ...later]) {
      if (this.provider.ws === socket) socket.onmessage?.(event);
    }
  }

  private tick(): void {
    // The server's ping waits behind the pieces, so it must be told that they are arriving.
    if (this.hadPiece) this.provider.ws?.send(BEAT);
    this.hadPiece = false;
    if (!this.provider.ws || ++this.silentTicks < (this.moving ? MOVING_TICKS : this.patience)) return;
    if (this.provider.wsconnected && !this.live) this.patience *= 2;
    this.provider.disconnect();
    this.lose();
  }

  private lose(closure?: Closure): void {
    if (closure && (closure.code === CLOSE.tooLarge || (closure.code >= 4400 && closure.code < 4500))) {
      this.close();
      this.listener.ended(closure);
      return;
    }
    this.moving = closure?.code === CLOSE.moved;
    const complaint = closure && closure.code >= 4500 ? closure.reason : undefined;
    const wait = complaint ? LONGEST_WAIT_MS : Math.min(50 * 2 ** this.failures++, LONGEST_WAIT_MS);
    this.retry = setTimeout(async () => {
      await this.endpoint.reachable();
      this.silentTicks = 0;
      if (!this.closed) this.provider.connect();
    }, wait);
    this.listener.dropped(complaint);
  }
}
