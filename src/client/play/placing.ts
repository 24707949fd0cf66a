import type { Grid } from "../../map/grid";
import { samePoint } from "../../map/plane";
import type { Point, Space } from "../../map/units";
import type { TokenView } from "../../table/view/records";
import { isOnMap, tokenCentre } from "../../tokens/footprint";
import { addTokens, profileOf } from "../cast/clipboard";
import type { Mark } from "../marks";
import type { TableClient } from "../table-client";
import { above, headingFor, standMark } from "./move-marks";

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
  const tokens = places.flatMap(({ token, at }) => {
    const character = client.records.get("characters", token.id);
    return character ? [{ at, profile: profileOf(character), hidden: token.hidden, elevation: token.elevation }] : [];
  });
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
