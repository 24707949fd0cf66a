import type { Refusal } from "../../map/refusal";
import type { Odds, Preview } from "../../rules/game";
import { actorOf } from "../../table/game";
import type { Character } from "../../table/play";
import type { TableClient } from "../table-client";
import type { Plan, Rules } from "./acting";

/** A called check, before the dice. The map has no part in one. */
export function previewCheck(
  client: TableClient,
  { game, options }: Rules,
  character: Character,
  { action, choices, overrides }: Plan,
): { preview: Preview | Refusal; odds?: Odds } {
  const inEncounter = client.records.all("encounters").has(client.records.get("tokens", character.id)?.scene ?? "");
  const foes = { count: 0, organized: false };
  const intent = { actor: actorOf(character), action, choices, overrides, foes, inEncounter, options };
  return { preview: game.preview(intent), odds: game.odds(intent) };
}
