import type { TableClient } from "../../client/table-client";
import type { TokenView } from "../../table/view/records";

/** The token that distances are told from, and that acts: the selected one, the one whose turn it is, or a player's own. */
export function viewpoint(client: TableClient): TokenView | undefined {
  const turn = client.encounter?.turn;
  const own = client.ownTokens;
  return (
    client.selected.find((token) => client.controls(token)) ??
    own.find((token) => token.id === turn) ??
    (client.isGm ? undefined : own[0])
  );
}

export function aimAt(client: TableClient, actor: TokenView, target: TokenView): void {
  client.select([actor.id]);
  client.ui.setState({ target: target.id });
}

/** As a click on the board: one's own token is selected, and another's is aimed at. */
export function pick(client: TableClient, token: TokenView): void {
  const actor = viewpoint(client);
  if (actor && !client.controls(token)) aimAt(client, actor, token);
  else client.select([token.id]);
  client.bringIntoView(token);
}
