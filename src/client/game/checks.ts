import type { Refusal } from "../../map/refusal";
import type { Odds, Preview } from "../../rules/game";
import { checkIntent } from "../../table/called-check";
import type { Character } from "../../table/play";
import type { TableClient } from "../table-client";
import type { Plan, Rules } from "./acting";

/** A called check, before the dice. */
export function previewCheck(
  client: TableClient,
  { game, options }: Rules,
  character: Character,
  plan: Plan,
): { preview: Preview | Refusal; odds?: Odds } {
  const intent = checkIntent(client.records, options, character, plan);
  return { preview: game.preview(intent), odds: game.odds(intent) };
}
