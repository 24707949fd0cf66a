import { MB } from "../../src/numbers";
import type { Command } from "../../src/table/commands/schema";
import { spacesUnderTokens } from "../../src/table/crowds";
import { lengthOfPath } from "../../src/tokens/path";
import type { Room } from "../rooms/room";

/** Below all of these, a table's work is short enough to share a thread. The benchmark `neighbours` plays a table just short of them. */
export const HEAVY = {
  /** Of one message or file. */
  bytes: 64 * 1024,
  /** Of a table's records and documents, in its file. */
  storedBytes: 512 * 1024,
  records: 4_000,
  /** A rewind or an export may read all of it. */
  journalBytes: 3 * MB,
  /** Each has a view to keep. */
  seats: 12,
  /** On one scene. */
  spaces: 60 * 60,
  /** A token looks out from each of its spaces. */
  tokenSpaces: 120,
  /** The squares of its lights' radii, added up. */
  light: 10_000,
  /** In one move, counted for each of a hero's spaces. */
  steps: 24,
  /** Tokens, at once. */
  added: 20,
  /** Open on the main thread, which also forwards for the rest. */
  tables: 90,
  /** For whatever the rest didn't foresee. */
  ms: 1_000,
} as const;

/** While a thread is to spare, a table that has neighbours moves at this weight. */
export const LIGHT = 0.2;
/** Of making a scene, changing the game or reading a file, however small: the first compiles much code, and a file may unpack to more. */
export const BUILDING = 0.5;

/** As a share of what makes it heavy. */
export function weightOfTable({ table, store }: Room): number {
  // Each seat adds little to a command, so only a crowd counts.
  if (table.all("seats").size > HEAVY.seats) return Number.POSITIVE_INFINITY;
  let weight = Math.max(
    table.size / HEAVY.records,
    store.journal.bytes / HEAVY.journalBytes,
    store.documentBytes / HEAVY.storedBytes,
  );
  for (const { id, grid } of table.all("scenes").values()) {
    let light = 0;
    for (const { radius } of table.on("lights", id).values()) light += radius ** 2;
    const spaces = (grid.columns * grid.rows) / HEAVY.spaces;
    weight = Math.max(weight, spaces, light / HEAVY.light, spacesUnderTokens(table, id) / HEAVY.tokenSpaces);
  }
  return weight;
}

export function weightOfCommand({ table }: Room, command: Command): number {
  if (command.type === "add-tokens") return command.tokens.length / HEAVY.added;
  if (command.type === "add-scene" || command.type === "add-bundle") return BUILDING;
  if (command.type === "configure") return (command.game ?? command.gameFile) ? BUILDING : 0;
  if (command.type !== "move") return 0;
  const { token, from, path } = command;
  const [walker, ground] = [table.get("characters", token), table.ground(table.get("tokens", token)?.scene ?? "")];
  const steps = ground ? lengthOfPath(ground, from, path) : 0;
  return (steps * (walker?.hero ? walker.size ** 2 : 1)) / HEAVY.steps;
}
