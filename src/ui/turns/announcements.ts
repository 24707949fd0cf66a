import equal from "fast-deep-equal";
import type { KnownRecords } from "../../client/link";
import type { TableClient } from "../../client/table-client";
import type { Change } from "../../table/records/records";
import type { EncounterView, TokenView } from "../../table/view/records";
import { counted } from "../../words";
import { bearing } from "../roster/describe";
import { viewpoint } from "../roster/viewpoint";

const MOST_TOLD = 4;

function aboutTurn(
  client: TableClient,
  before: EncounterView | undefined,
  after: EncounterView | undefined,
): string | undefined {
  if (!after) return "The encounter has ended.";
  if (before && before.turn === after.turn && before.round === after.round) return undefined;
  const token = client.records.get("tokens", after.turn ?? "") ?? client.records.get("characters", after.turn ?? "");
  const whose = !token ? "The GM's turn." : client.owns(token) ? `Your turn, ${token.name}.` : `${token.name}'s turn.`;
  return before?.round === after.round ? whose : `Round ${after.round}. ${whose}`;
}

function aboutToken(
  client: TableClient,
  before: TokenView | undefined,
  after: TokenView | undefined,
): string | undefined {
  const { ground } = client;
  if (!ground || (before && after && equal([before.at, before.elevation], [after.at, after.elevation])))
    return undefined;
  if (!after) return before && `${before.name} is gone from sight.`;
  const from = viewpoint(client);
  const where = from && from.id !== after.id ? `, ${bearing(ground, from, after)} of ${from.name}` : "";
  return before
    ? `${after.name} moves ${bearing(ground, before, after)}${where && `, now${where.slice(1)}`}.`
    : `${after.name} appears${where}.`;
}

/** What a screen reader is told of turns and moves. Rolls are read from the log. */
export function announcementOf(client: TableClient, changes: readonly Change<KnownRecords>[]): string {
  const scene = client.scene?.id;
  const here = (token: TokenView | undefined): TokenView | undefined => (token?.scene === scene ? token : undefined);
  const moves: string[] = [];
  const turns: string[] = [];
  for (const change of changes) {
    const told =
      change.collection === "tokens"
        ? aboutToken(client, here(change.before), here(change.after))
        : change.collection === "encounters" && change.id === scene
          ? aboutTurn(client, change.before, change.after)
          : undefined;
    if (told) (change.collection === "tokens" ? moves : turns).push(told);
  }
  const rest = moves.length > MOST_TOLD ? [`And ${counted(moves.length - MOST_TOLD, "more token")}.`] : [];
  return [...moves.slice(0, MOST_TOLD), ...rest, ...turns].join(" ");
}
