import { createDecoder, hasContent, readVarString, readVarUint, readVarUint8Array } from "lib0/decoding";
import * as Y from "yjs";
import { z } from "zod";
import { idSchema } from "../../src/map/units";
import { TO_FIRST_FAULT } from "../../src/parsing";
import { type Refusal, refuse } from "../../src/refusal";
import { CLOSE, encodeSync, MESSAGE, SYNC } from "../../src/sync/protocol";
import { type Command, commandSchema } from "../../src/table/commands/schema";
import { presenceSchema } from "../../src/table/presence";
import { firstFault } from "../errors";
import { weightOfCommand } from "../threads/heavy";
import type { Relief } from "../threads/relief";
import type { Connection } from "./connection";
import type { Room } from "./room";

const jsonSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("command"), id: idSchema, command: z.unknown() }),
  z.object({ type: z.literal("presence"), presence: z.unknown() }),
  z.object({ type: z.literal("flush"), number: z.int() }),
]);

/** Every kind of message that a browser can send. */
export type Incoming =
  | z.infer<typeof jsonSchema>
  | { readonly type: "state-vector" | "missing" | "update"; readonly bytes: Uint8Array }
  | { readonly type: "awareness" };

/** What one kind of socket does with each message. It ignores those that aren't for it. */
export type Conversation = (message: Incoming) => void;

const SYNC_TYPES = { [SYNC.stateVector]: "state-vector", [SYNC.missing]: "missing", [SYNC.update]: "update" } as const;

export function decode(data: Uint8Array): Incoming | undefined {
  try {
    // A copy: lib0 reads a field's stated length from the underlying buffer, which Node shares between sockets.
    const decoder = createDecoder(new Uint8Array(data));
    const kind = readVarUint(decoder);
    if (kind === MESSAGE.json) return jsonSchema.parse(JSON.parse(readVarString(decoder)));
    if (kind === MESSAGE.awareness) return { type: "awareness" };
    if (kind !== MESSAGE.sync) return undefined;
    const type = SYNC_TYPES[readVarUint(decoder) as keyof typeof SYNC_TYPES];
    const bytes = readVarUint8Array(decoder).slice();
    if (type === "state-vector") Y.decodeStateVector(bytes);
    return type && !hasContent(decoder) ? { type, bytes } : undefined;
  } catch {
    return undefined;
  }
}

/** Nothing, if the table moves to another thread, where the browser asks again. */
function commandIn(room: Room, given: unknown, relief?: Relief): Command | Refusal | undefined {
  const { data: command, error } = commandSchema.safeParse(given, TO_FIRST_FAULT);
  if (error) return refuse("invalid", firstFault(error));
  return relief?.takeIfOver(room.id, weightOfCommand(room, command)) ? undefined : command;
}

/** A seat's own view or, read-only, the view that a GM borrows. */
export function viewConversation(room: Room, connection: Connection, viewed: string, relief?: Relief): Conversation {
  const own = connection.path === "view";
  return (message) => {
    if (message.type === "state-vector" && !connection.subscribed) {
      if (!room.table.get("seats", viewed)) return connection.close(CLOSE.refused, "That seat has been removed.");
      room.views.subscribe(viewed, connection, message.bytes);
      room.seatRequests.tell(connection);
    } else if (message.type === "command" && own) {
      const answer = room.run(connection.seatId, message.id, () => commandIn(room, message.command, relief));
      if (answer) connection.tell({ type: "reply", id: message.id, ...answer });
    } else if (message.type === "presence" && own && connection.subscribed) {
      const { data } = presenceSchema.safeParse(message.presence);
      if (!data) return;
      room.views.look(connection, data.scene);
      room.views.setPresence(connection.seatId, data);
    }
  };
}

function editedConversation(
  room: Room,
  connection: Connection,
  document: { readonly doc: Y.Doc },
  edit: (update: Uint8Array) => Refusal | undefined,
): Conversation {
  const tryEdit = (update: Uint8Array): Refusal | undefined => {
    try {
      return edit(update);
    } catch (error) {
      return room.explain(error);
    }
  };
  // First, so that the browser has sent its offline edits before it counts itself synced and asks for a flush.
  connection.send(encodeSync(SYNC.stateVector, Y.encodeStateVector(document.doc)));

  return (message) => {
    if (message.type === "state-vector" && !connection.subscribed) {
      connection.sendMissing(document.doc, message.bytes);
    } else if (message.type === "missing" || (message.type === "update" && connection.caughtUp)) {
      connection.caughtUp = true;
      const refusal = tryEdit(message.bytes);
      if (refusal) connection.close(refusal.code === "not-saved" ? CLOSE.notSaved : CLOSE.editRefused, refusal.message);
    } else if (message.type === "flush" && connection.caughtUp) {
      connection.tell({ type: "flushed", number: message.number });
    }
  };
}

export function layoutConversation(room: Room, connection: Connection): Conversation {
  const layout = room.ledger.layout.join(connection);
  return editedConversation(room, connection, layout, (update) => room.editLayout(update, connection));
}

export function sketchConversation(room: Room, connection: Connection, scene: string): Conversation | undefined {
  const { sketches } = room;
  if (!sketches.admits(connection, scene)) return undefined;
  const document = sketches.join(connection, scene);
  const converse = editedConversation(room, connection, document, (update) => sketches.edit(update, connection, scene));
  return (message) => (sketches.admits(connection, scene) ? converse(message) : undefined);
}

export function pageConversation(room: Room, connection: Connection, page: string): Conversation | undefined {
  const { pages } = room;
  if (!pages.admits(connection, page)) return undefined;
  const document = pages.join(connection, page);
  return editedConversation(room, connection, document, (update) => pages.edit(update, connection, page));
}
