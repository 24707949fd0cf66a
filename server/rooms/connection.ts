import type { Duplex } from "node:stream";
import { deflateSync } from "node:zlib";
import type { WebSocket } from "ws";
import * as Y from "yjs";
import { SYNC_LIMITS } from "../../src/sync/limits";
import {
  BEAT,
  CLOSE,
  encodeJson,
  encodeSync,
  HEARTBEAT_MS,
  MESSAGE,
  PIECE_BYTES,
  type ServerMessage,
  SYNC,
} from "../../src/sync/protocol";
import type { FlushGate } from "../storage/flush-gate";

/** The most that a close frame's reason holds. */
const REASON_BYTES = 123;

/** A socket is pinged once in so many beats, and cut if it has said nothing by the next ping. */
const BEATS_PER_PING = 10;

/** Each socket has its own timer: thousands of beats at one moment would hold up every table. */
function keepAlive(socket: WebSocket, stream: Duplex): () => void {
  let [beats, silent] = [0, false];
  // Any bytes will do: on a slow link, one message can take minutes.
  stream.on("data", () => {
    silent = false;
  });
  const timer = setInterval(() => {
    if (socket.bufferedAmount === 0) socket.send(BEAT);
    if (++beats % BEATS_PER_PING !== 0) return;
    if (silent) socket.terminate();
    else socket.ping();
    silent = true;
  }, HEARTBEAT_MS);
  return () => clearInterval(timer);
}

export function closeSocket(socket: WebSocket, code: number, reason: string): void {
  const { read } = new TextEncoder().encodeInto(reason, new Uint8Array(REASON_BYTES));
  socket.close(code, reason.slice(0, read));
}

/** One socket that a seat has opened on one document. */
export class Connection {
  /** Whether it has been sent the document, and so is sent each update. */
  subscribed = false;
  /** Whether it has answered the server's state vector. Its updates before that are all in the answer. */
  caughtUp = false;
  /** One document, however large, may be on its way on top of the backlog's limit. */
  private largest = 0;
  private readonly leavers: (() => void)[] = [];
  private left = false;

  constructor(
    private readonly socket: WebSocket,
    private readonly stream: Duplex,
    readonly seatId: string,
    /** The document's part of the socket's URL. */
    readonly path: string,
    /** Whether it is Sightline's own page. Any other reader is sent only y-websocket's messages. */
    readonly isPage: boolean,
    private readonly gate: FlushGate,
  ) {
    this.onLeave(keepAlive(socket, stream));
    socket.once("close", () => this.leave());
  }

  get open(): boolean {
    return !this.left;
  }

  /** Runs as soon as either end closes, without waiting for the other to agree. */
  onLeave(leaver: () => void): void {
    this.leavers.push(leaver);
  }

  send(bytes: Uint8Array): void {
    if (!this.left) this.gate.pass((saved) => saved && this.write(bytes));
  }

  /** Once for each socket: the answer is far larger than the question. */
  sendMissing(doc: Y.Doc, stateVector: Uint8Array): void {
    this.subscribed = true;
    this.send(encodeSync(SYNC.missing, Y.encodeStateAsUpdate(doc, stateVector)));
  }

  tell(message: ServerMessage): void {
    if (this.isPage) this.send(encodeJson(message));
  }

  close(code: number, reason: string): void {
    if (this.left) return;
    this.gate.pass(() => closeSocket(this.socket, code, reason));
    this.leave();
  }

  closeAsMalformed(): void {
    this.close(CLOSE.malformed, "The server couldn't read a message from this page. Reload it.");
  }

  private write(bytes: Uint8Array): void {
    // A command's messages go out in one packet.
    this.stream.cork();
    process.nextTick(() => this.stream.uncork());
    this.largest = Math.max(this.largest, bytes.length);
    if (this.socket.bufferedAmount > SYNC_LIMITS.backlogBytes + this.largest) this.socket.terminate();
    else if (this.isPage && bytes.length > PIECE_BYTES) this.writePieces(deflateSync(bytes, { level: 1 }));
    else this.socket.send(bytes);
  }

  private writePieces(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      const head = Uint8Array.of(MESSAGE.piece, Number(at + PIECE_BYTES >= bytes.length));
      this.socket.send(Buffer.concat([head, bytes.subarray(at, at + PIECE_BYTES)]));
    }
  }

  private leave(): void {
    if (this.left) return;
    this.left = true;
    for (const leaver of this.leavers) leaver();
  }
}
