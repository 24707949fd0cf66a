import type { Grid } from "../../../map/grid";
import type { Ground } from "../../../map/ground";
import { lengthBetween, samePoint } from "../../../map/plane";
import type { Point, Space } from "../../../map/units";
import type { TokenView } from "../../../table/view/records";
import { anchorAt, heightUnder, isOnMap, type Stand, tokenCentre } from "../../../tokens/footprint";
import { walkPath } from "../../../tokens/path";
import { isParty } from "../../../tokens/sides";
import { freeToStop, nearestFreeSpace } from "../../../tokens/standing";
import type { Mark } from "../../marks";
import type { TableClient } from "../../table-client";
import { addTokens, copyOf } from "../../tokens/adding";
import { above, headingFor, standMark } from "./move-marks";

/** A larger group is no party, and just keeps its shape: gathering it at each pointer move would be slow. */
const LARGEST_GATHERING = 50;

export interface Placed {
  readonly token: TokenView;
  readonly at: Space;
}

/** Where each token lands if all shift as far as `from` is from `to`. Nothing, if one would leave the map. */
export function shifted(
  client: TableClient,
  grid: Grid,
  tokens: readonly TokenView[],
  from: Space,
  to: Space,
): Placed[] | undefined {
  const [start, end] = [grid.centre(from), grid.centre(to)];
  const shift = ([x, y]: Point): Point => [x + end[0] - start[0], y + end[1] - start[1]];
  const places = tokens.map((token) => {
    const at = headingFor(client, token);
    return { token, at: grid.gridless ? shift(at) : grid.spaceAt(shift(grid.centre(at))) };
  });
  return places.every(({ token, at }) => isOnMap(grid, { at, size: token.size })) ? places : undefined;
}

function wallBetween(ground: Ground, a: Stand, b: Stand): boolean {
  const [from, to] = [a, b].map((stand) => tokenCentre(ground.grid, stand));
  return ground.crossings(from, to, (wall) => ground.stopsStep(wall, from)).length > 0;
}

/**
 * A group keeps its shape where it can. Those who would land on someone, or beyond a wall from the leader, close up
 * on it: a hero dropped behind a wall would show the players the room there for good.
 */
export function gathered(client: TableClient, places: readonly Placed[], leaderId: string): readonly Placed[] {
  const { ground } = client;
  const leader = places.find(({ token }) => token.id === leaderId);
  if (!ground || !leader || places.length > LARGEST_GATHERING) return places;
  const moving = new Set(places.map(({ token }) => token.id));
  const standing = client.tokens.filter(({ id }) => !moving.has(id));
  const landed: Placed[] = [];
  const land = (token: TokenView, at: Space): void => {
    landed.push({ token, at });
    standing.push({ ...token, at });
  };
  const landNear = (token: TokenView, at: Space): void =>
    land(token, nearestFreeSpace(ground, { ...token, at }, standing) ?? at);

  landNear(leader.token, leader.at);
  const head = { ...leader.token, at: landed[0].at };
  const strays: TokenView[] = [];
  for (const { token, at } of places.filter((other) => other !== leader)) {
    // Monsters that were in different rooms are being arranged, not marched.
    const follows = isParty(token) || !wallBetween(ground, token, leader.token);
    const cutOff = follows && wallBetween(ground, { ...token, at }, head);
    if (cutOff) strays.push(token);
    else landNear(token, at);
  }
  for (const token of strays) landNear(token, anchorAt(ground.grid, token.size, tokenCentre(ground.grid, head)));
  return landed;
}

export function placingMarks(grid: Grid, places: readonly Placed[], copy: boolean): Mark[] {
  const stands = places.map(({ token, at }) => ({ id: token.id, size: token.size, at }));
  const top = stands.reduce((highest, stand) => (stand.at[1] < highest.at[1] ? stand : highest));
  const text = `${copy ? "Copy" : "Place"}${places.length > 1 ? ` ${places.length} tokens` : ""}`;
  return [
    ...stands.map((stand) => standMark(grid, stand, "accent")),
    ...stands.map((stand): Mark => ({ kind: "ghost", token: stand.id, at: tokenCentre(grid, stand) })),
    { kind: "label", at: above(grid, top), text, ink: "accent" },
  ];
}

/** The GM puts tokens anywhere, at no cost. */
export function place(client: TableClient, places: readonly Placed[]): void {
  const moved = places.filter(({ token, at }) => !samePoint(headingFor(client, token), at));
  if (moved.length)
    void client.run({ type: "place-tokens", places: moved.map(({ token, at }) => ({ token: token.id, at })) });
}

export async function placeCopies(client: TableClient, places: readonly Placed[]): Promise<void> {
  const tokens = places.flatMap(({ token, at }) => copyOf(client, token).map((copy) => ({ ...copy, at })));
  await addTokens(client, tokens);
}

/** The GM sets heights at no cost. With `fall`, the game rolls for the height lost. */
export function setHeights(client: TableClient, height: (token: TokenView) => number, fall = false): void {
  const places = client.selected.map((token) => ({
    token: token.id,
    at: headingFor(client, token),
    elevation: height(token),
  }));
  void client.run({ type: "place-tokens", places, fall });
}

/** The lowest free space beside a token that stands on a ledge. */
export function footOfLedge(client: TableClient, token: TokenView): Space | undefined {
  const { ground } = client;
  if (!ground?.hasHeights || token.elevation !== 0) return undefined;
  const { grid } = ground;
  const isFree = freeToStop(grid, token, client.tokens);
  // A large token stands on the highest ground under it, so all of it must clear the edge.
  const ways = grid.directions.map((along, way) => {
    const path: Space[] = [];
    for (let at = token.at; path.length < token.size; path.push(at)) {
      at = grid.gridless ? [at[0] + along[0], at[1] + along[1]] : grid.step(at, way);
    }
    return walkPath(ground, token, path).strides.map(({ at }) => at);
  });
  const under = (at: Space): number => heightUnder(ground, { ...token, at });
  return ways
    .flat()
    .filter((at) => isFree(at) && under(at) < under(token.at))
    .sort((a, b) => under(a) - under(b) || lengthBetween(a, token.at) - lengthBetween(b, token.at))[0];
}

/** The GM drops each selected token that stands on a ledge off it, and the game rolls for the fall. */
export function dropOffLedge(client: TableClient): void {
  const places = client.selected.flatMap((token) => {
    const at = footOfLedge(client, token);
    return at ? [{ token: token.id, at }] : [];
  });
  void client.run({ type: "place-tokens", places, fall: true });
}
