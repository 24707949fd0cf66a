import { merged } from "../collections";
import { isPlayerCharacter } from "../tokens/sides";
import type { Audience, LogEntry, LogLine } from "./log";
import type { Character, Seat } from "./records/play";
import type { Table } from "./table";

/** The characters that a seat plays. */
export function charactersOf(table: Table, seatId: string): Character[] {
  return [...table.played.values()].filter(({ seat }) => seat === seatId);
}

/** The scene that a seat is shown: that of the character it is watching, or the stage, unless its characters all stand elsewhere. */
export function sceneOf(table: Table, seat: Seat): string | undefined {
  const { stage } = table.settings;
  const watched = table.get("tokens", seat.watching ?? "");
  if (watched && table.played.get(watched.id)?.seat === seat.id) return watched.scene;
  if (seat.role !== "player") return stage;
  const scenes = charactersOf(table, seat.id).flatMap(({ id }) => {
    const token = table.get("tokens", id);
    return token ? [token.scene] : [];
  });
  return scenes.length === 0 || scenes.some((scene) => scene === stage) ? stage : scenes.sort()[0];
}

/** A player with several characters is shown this one's scene from now on. Like a camera's move, it isn't undone. */
export function watchCharacter(table: Table, id: string): void {
  const seat = table.get("seats", table.played.get(id)?.seat ?? "");
  if (!seat || seat.watching === id || charactersElsewhere(table, seat).length === 0) return;
  table.transaction.beyondUndo(() => table.set("seats", seat.id, { ...seat, watching: id }));
}

/** A seat's characters that stand on scenes which it isn't shown. */
export function charactersElsewhere(table: Table, seat: Seat): string[] {
  const shown = sceneOf(table, seat);
  return charactersOf(table, seat.id).flatMap(({ id }) =>
    (table.get("tokens", id)?.scene ?? shown) === shown ? [] : [id],
  );
}

/** The GMs, and the players who are shown this scene. */
export function audienceOn(table: Table, scene: string): Audience {
  const players = [...table.all("seats").values()].filter((seat) => seat.role !== "gm");
  const here = players.filter((seat) => sceneOf(table, seat) === scene);
  // With the whole party on the stage, someone who joins later may read it too.
  const wholeParty = scene === table.settings.stage && here.length === players.length;
  return { gm: true, seats: wholeParty ? "all" : here.map((seat) => seat.id) };
}

export function isIn(audience: Audience, seat: Seat): boolean {
  if (audience.seats === "all") return seat.role !== "gm" || audience.gm;
  return (seat.role === "gm" && audience.gm) || audience.seats.includes(seat.id);
}

export function seesToken(table: Table, seat: Seat, tokenId: string): boolean {
  const token = table.get("tokens", tokenId);
  if (!token) return false;
  if (seat.role === "gm") return true;
  const own = table.get("characters", tokenId)?.seat === seat.id;
  return (own || partySees(table, tokenId)) && token.scene === sceneOf(table, seat);
}

export function partySees(table: Table, tokenId: string): boolean {
  const token = table.get("tokens", tokenId);
  return token !== undefined && !token.hidden && table.get("sighted", tokenId)?.scene === token.scene;
}

/** Whether players may read a character's numbers. */
export function hasOpenNumbers(table: Table, character: Character): boolean {
  return isPlayerCharacter(character) || table.settings.options.showNumbers;
}

/** Whether a seat may read a character that it doesn't see. Hiding a hero doesn't take it from its own player. */
export function knowsCharacter(table: Table, seat: Seat, character: Character): boolean {
  return seat.role === "gm" || character.seat === seat.id || isKnownHero(table, character);
}

/** Whether players know of a player character: it isn't hidden, nor waiting unplayed on a private scene. */
export function isKnownHero(table: Table, character: Character): boolean {
  const token = table.get("tokens", character.id);
  if (!isPlayerCharacter(character) || token?.hidden) return false;
  return !token || character.seat !== undefined || token.scene === table.settings.stage;
}

export function lineFor(entry: LogEntry, seat: Seat): LogLine | undefined {
  const version = entry.versions.find(({ audience }) => isIn(audience, seat));
  return version && merged(version.line, { order: entry.order, ...(entry.struck && { struck: true as const }) });
}
