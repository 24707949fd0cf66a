import { merged } from "../../collections";
import type { Ground } from "../../map/ground";
import type { Space } from "../../map/units";
import { type Refusal, refuse } from "../../refusal";
import { anchorAt, isOnMap, tokenCentre } from "../../tokens/footprint";
import { isParty, isPlayerCharacter } from "../../tokens/sides";
import { Floor, occupant } from "../../tokens/standing";
import { Steps } from "../../tokens/steps";
import { noRoomIn } from "../limits";
import { type Character, FRESH_BUDGET, type Profile } from "../records/play";
import type { Table } from "../table";
import { hasRoomsToFind, meetingSpace, middleSpace } from "../verdicts/arrival";
import type { TokenView } from "../view/records";
import { tokensOn, tokenView } from "../view/token-view";
import { NO_SCENE, putToken, type RunningCommand } from "./handler";
import { ZoneWatch } from "./moves/zones";
import { scenesInPlayWith } from "./turns/span";
import { enterOrder, leaveOrder } from "./turns/turn-order";

export function addCharacter({ table, context }: RunningCommand, profile: Profile, seat?: string): Character | Refusal {
  const full = noRoomIn(table, "characters");
  if (full) return full;
  const character = merged(profile, { id: context.newId(), ...(seat !== undefined && { seat }) });
  table.set("characters", character.id, character);
  return character;
}

/** Where a hero arrives if nobody says. In a dungeon with no party and no entrance, only the GM can tell. */
export function arrivalSpace(table: Table, { grid }: Ground, scene: string): Space | undefined {
  const meeting = meetingSpace(table, scene, grid, tokensOn(table, scene));
  return meeting ?? (hasRoomsToFind(table, scene) ? undefined : middleSpace(grid));
}

/** Takes a token off its scene, and out of the zones there. It leaves the turn order, unless that spans where it goes `to`. */
export function lift(running: RunningCommand, id: string, to?: string): void {
  const { table } = running;
  const token = tokenView(table, id, true);
  const grid = token && table.ground(token.scene)?.grid;
  if (token?.hero && grid) new ZoneWatch(running, grid, token, token.at).arrive(undefined);
  if (!token || !scenesInPlayWith(table, token.scene).includes(to ?? "")) leaveOrder(running, [id]);
  table.set("tokens", id, undefined);
}

export interface Placement {
  readonly scene: string;
  /** Without it, the character goes to the `arrivalSpace`, or stays where it is if there is none. */
  readonly at?: Space;
  readonly elevation?: number;
  readonly hidden?: boolean;
  /** For one of many: their `floorFor`. */
  readonly floor?: Floor;
}

/** The room that a scene has for these characters, wherever they stand now. */
export function floorFor(table: Table, ground: Ground, scene: string, characters: readonly string[] = []): Floor {
  const leaving = new Set(characters);
  const staying = tokensOn(table, scene).filter(({ id }) => !leaving.has(id));
  return new Floor(ground, staying);
}

/** Stands a character on the nearest free space. One of the party joins a fight there; a played one springs a zone. */
export function place(running: RunningCommand, character: Character, placement: Placement): Refusal | undefined {
  const { table } = running;
  const { id, size } = character;
  const { scene, elevation = 0, hidden = false } = placement;
  const ground = table.ground(scene);
  if (!ground) return NO_SCENE;
  const wanted = placement.at ?? arrivalSpace(table, ground, scene);
  if (!wanted) return undefined;
  const before = table.get("tokens", id);
  const staysInPlay = before && scenesInPlayWith(table, before.scene).includes(scene);
  if (before?.scene !== scene) {
    const full = noRoomIn(table, "tokens", scene);
    if (full) return full;
    if (before) lift(running, id, scene);
  }
  const left = table.get("tokens", id)?.at;
  const at = (placement.floor ?? floorFor(table, ground, scene, [id])).take({ size, elevation, at: wanted });
  if (!at) return refuse("no-room", `There is no room for ${character.name} there.`);
  table.set("tokens", id, { id, scene, at, elevation, hidden, budget: staysInPlay ? before.budget : FRESH_BUDGET });
  if (isParty(character)) enterOrder(running, scene, [id]);
  if (character.seat === undefined) return undefined;
  const token = tokenView(table, id, true);
  if (token) new ZoneWatch(running, ground.grid, token, left).arrive(at);
  return undefined;
}

/**
 * Settles tokens whose size or grid has changed: each stays where it is wanted if it fits there, and otherwise takes
 * the nearest free space. In a room too small for it, it stays on the map at least.
 */
export function refit({ table }: RunningCommand, scene: string, wanted: readonly TokenView[]): Refusal | undefined {
  const ground = table.ground(scene);
  if (!ground) return NO_SCENE;
  const { grid } = ground;
  const unsettled = new Set(wanted.map(({ id }) => id));
  const settled = tokensOn(table, scene).filter(({ id }) => !unsettled.has(id));
  const crowded: TokenView[] = [];
  for (const token of wanted) {
    const fits =
      isOnMap(grid, token) && !occupant(grid, token, settled) && (token.size === 1 || fitsWalls(ground, token));
    (fits ? settled : crowded).push(token);
  }
  const floor = new Floor(ground, settled);
  for (const token of crowded) {
    const at = floor.take(token) ?? anchorAt(grid, token.size, tokenCentre(grid, token));
    if (!isOnMap(grid, { ...token, at })) return refuse("no-room", `${token.name} is too big for this map.`);
    settled.push({ ...token, at });
  }
  for (const { id, at } of settled) if (unsettled.has(id)) putToken(table, id, { at });
  return undefined;
}

function fitsWalls(ground: Ground, token: TokenView): boolean {
  return ground.grid.gridless || new Steps(ground, token).fits(token.at);
}

/** A hero outlives its token; anyone else goes with it. */
export function removeToken(running: RunningCommand, id: string): void {
  const character = running.table.get("characters", id);
  lift(running, id);
  if (character && !isPlayerCharacter(character)) removeCharacter(running, id);
}

export function removeCharacter({ table }: RunningCommand, id: string): void {
  table.set("characters", id, undefined);
}
