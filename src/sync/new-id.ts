import { nanoid } from "nanoid";

/** An id for a record or a command: random, so that it says nothing of what else exists. It is not a key. */
export function newId(): string {
  return nanoid(12);
}
