import { samePoint } from "../../map/plane";
import { destinationOf, type StairEnd } from "../../map/stairs";
import { standsOn } from "../../table/verdicts/stairs";
import type { TokenView } from "../../table/view/records";
import type { TableClient } from "../table-client";
import { SELECT_TOOL } from "../ui-state";

export interface Way {
  readonly id: string;
  readonly end: StairEnd;
}

/** The stairs that a token could take from where it stands. A player is sent only ends that lead somewhere. */
export function waysOnFrom({ records, ground, isGm }: TableClient, token: TokenView): Way[] {
  return [...records.on("stairs", token.scene)]
    .filter(
      ([id, end]) => ground && standsOn(ground.grid, token, end) && (!isGm || destinationOf(records.all("stairs"), id)),
    )
    .map(([id, end]) => ({ id, end }));
}

/** Shows a token wherever it is. Only a GM can choose the scene. */
export function goToToken(client: TableClient, id: string): void {
  const token = client.records.get("tokens", id);
  if (!token) return;
  if (client.isGm) client.showScene(token.scene);
  client.bringIntoView(token);
}

export async function takeStairs(client: TableClient, token: string, stairs: string): Promise<void> {
  const reply = await client.run({ type: "take-stairs", token, stairs });
  if (!reply.ok) return;
  goToToken(client, token);
  client.select([token]);
}

/** A GM who is building, or in a dialog, isn't taken away from it. */
function isIdle({ ui }: TableClient): boolean {
  return ui.getState().tool === SELECT_TOOL && ui.getState().dialog === undefined;
}

/** A GM's board follows the turn from scene to scene, and a player's their token through a portal that the GM works. */
export function followAcrossStairs(client: TableClient): () => void {
  return client.records.subscribe((changes) => {
    for (const { collection, id, before, after } of changes) {
      if (collection === "encounters" && client.isGm && id === client.scene?.id && before?.turn !== after?.turn) {
        const token = client.records.get("tokens", after?.turn ?? "");
        if (token && token.scene !== id && isIdle(client)) return goToToken(client, token.id);
      } else if (collection === "tokens" && client.isGm && before?.scene === client.scene?.id && before && after) {
        const hasTurn = client.records.get("encounters", after.scene)?.turn === id;
        if (hasTurn && after.scene !== before.scene && isIdle(client)) return goToToken(client, id);
      } else if (collection === "tokens" && !client.isGm && before && after && client.controls(after)) {
        const jumped = !after.trail && !samePoint(before.at, after.at);
        if (jumped && waysOnFrom(client, before).length > 0) goToToken(client, id);
      }
    }
  });
}
