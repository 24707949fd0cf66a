import { lengthBetween } from "../../map/plane";
import type { Point } from "../../map/units";
import { type Knowledge, knowledgeIn } from "../../table/verdicts/knowledge";
import type { TokenView } from "../../table/view/records";
import { coversPoint, tokenCentre } from "../../tokens/footprint";
import type { TableClient } from "../table-client";
import { expectedBy } from "./expected";

/** What this seat knows of the scene on the board, counting the moves, actions and doors that it has sent as made. */
export function knownTo(client: TableClient): Knowledge | undefined {
  const { scene, ground } = client;
  const known = scene && ground && knowledgeIn(client.records, scene.id, ground);
  return known && expectedBy(client, scene.id, known);
}

/** The token that would move or act: the only one selected, if this seat plays it. */
export function actorFor(client: TableClient): TokenView | undefined {
  const [token, another] = client.selected;
  return token && !another && client.controls(token)
    ? knownTo(client)?.tokens.find(({ id }) => id === token.id)
    : undefined;
}

/** The tokens at a point, the topmost first. `slack` also takes in those whose centre is that near. */
export function tokensAt(client: TableClient, point: Point, slack = 0): TokenView[] {
  const known = knownTo(client);
  if (!known) return [];
  const {
    tokens,
    ground: { grid },
  } = known;
  const under = tokens.filter((token) => coversPoint(grid, token, point));
  if (under.length || !slack) return under.sort((a, b) => b.elevation - a.elevation || a.size - b.size);
  const away = (token: TokenView): number => lengthBetween(tokenCentre(grid, token), point);
  return tokens.filter((token) => away(token) <= slack).sort((a, b) => away(a) - away(b));
}

/** The item after `current`, going round; the first, if there is no current one. */
export function nextAfter<Item extends { readonly id: string }>(
  items: readonly Item[],
  current: string | undefined,
): Item | undefined {
  return items[(items.findIndex(({ id }) => id === current) + 1) % items.length];
}
