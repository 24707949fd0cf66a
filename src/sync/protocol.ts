import { createEncoder, toUint8Array, writeVarString, writeVarUint, writeVarUint8Array } from "lib0/encoding";
import type { Command } from "../table/commands/schema";
import type { Reply } from "../table/decision";
import type { Presence } from "../table/presence";

/** A socket offers this protocol and, as a second, `KEY_PREFIX` followed by its key. */
export const PROTOCOL = "sightline";
export const KEY_PREFIX = "key.";

/** The server speaks on every socket at least this often, so that silence means a lost link. */
export const HEARTBEAT_MS = 1_500;

/** A message's first number. All but `json` and `piece` are y-websocket's. */
export const MESSAGE = { sync: 0, awareness: 1, json: 4, piece: 5 } as const;

/**
 * A page is sent a longer message deflated and in pieces, each `[MESSAGE.piece, whether it is the last, …bytes]`. A
 * browser tells nothing of a message until all of it is there, so a slow link would pass for a dead one. A socket's own
 * compression is declined: Safari drops such sockets, and others compress even the shortest command, which delays it.
 */
export const PIECE_BYTES = 16_384;

/** An awareness update about nobody, which a stock provider also takes as a sign of life. */
export const BEAT = Uint8Array.of(MESSAGE.awareness, 1, 0);

/** A sync message's second number. */
export const SYNC = { stateVector: 0, missing: 1, update: 2 } as const;

/** Why the server closes a socket. After 1009, or a code from 4400 to 4499, the same socket would only be closed again. */
export const CLOSE = {
  tooLarge: 1009,
  moved: 1012,
  malformed: 4400,
  refused: 4403,
  notOnScene: 4404,
  editRefused: 4422,
  outdated: 4426,
  notSaved: 4507,
  tooFast: 4529,
} as const;

export type ClientMessage =
  | { readonly type: "command"; readonly id: string; readonly command: Command }
  | { readonly type: "presence"; readonly presence: Presence }
  | { readonly type: "flush"; readonly number: number };

/** Somebody at the join page asks to be let back into a seat. */
export interface SeatRequest {
  readonly id: string;
  readonly seat: string;
}

export type ServerMessage =
  /** The view starts again, in a new document. */
  | { readonly type: "epoch" }
  /** With `layout`, the command may have changed the layout, which travels on another socket. */
  | { readonly type: "reply"; readonly id: string; readonly reply: Reply; readonly layout?: boolean }
  /** Without `presence`, the seat has left. */
  | { readonly type: "presence"; readonly seat: string; readonly presence?: Presence }
  /** To GMs: all that wait for an answer. */
  | { readonly type: "seat-requests"; readonly requests: readonly SeatRequest[] }
  /** Every edit sent before that flush is on disk. */
  | { readonly type: "flushed"; readonly number: number };

export function encodeJson(message: ClientMessage | ServerMessage): Uint8Array {
  const encoder = createEncoder();
  writeVarUint(encoder, MESSAGE.json);
  writeVarString(encoder, JSON.stringify(message));
  return toUint8Array(encoder);
}

export function encodeSync(step: (typeof SYNC)[keyof typeof SYNC], payload: Uint8Array): Uint8Array {
  const encoder = createEncoder();
  writeVarUint(encoder, MESSAGE.sync);
  writeVarUint(encoder, step);
  writeVarUint8Array(encoder, payload);
  return toUint8Array(encoder);
}
