import { isRefusal, type Refusal } from "../../refusal";
import type { Choices } from "../../rules/fields";
import type { ActionSpec, Game, Odds, Preview } from "../../rules/game";
import { actorOf, gameOf } from "../../table/game";
import type { Character } from "../../table/records/play";
import { type AimedAction, aimAction } from "../../table/verdicts/aiming";
import { checkIntent } from "../../table/verdicts/called-check";
import { knowledgeIn } from "../../table/verdicts/knowledge";
import { presetFor } from "../../table/verdicts/next-roll";
import { asOffered, type Offer } from "../../table/verdicts/offers";
import type { TokenView } from "../../table/view/records";
import { actorFor, knownTo } from "../play/known";
import type { TableClient } from "../table-client";
import type { Aiming } from "../ui-state";

/** An action as it has been set up so far. `d20` is a real die's face, typed in. */
export type Plan = Aiming & { readonly d20?: number };

export interface Rules {
  readonly game: Game;
  readonly options: Choices;
}

export function rulesOf({ settings, records }: TableClient): Rules | undefined {
  return settings && { game: gameOf(records), options: settings.gameOptions };
}

/** What this person may have a token do. */
export function actionsOf(client: TableClient, token: TokenView): ActionSpec[] {
  const [rules, character] = [rulesOf(client), client.records.get("characters", token.id)];
  if (!rules || !character) return [];
  return rules.game
    .actions(actorOf(character), rules.options)
    .filter((spec) => !spec.offeredOnly && (client.isGm || !spec.gmOnly));
}

interface Acting {
  readonly token: TokenView;
  readonly spec: ActionSpec;
  readonly plan: Plan;
  readonly aimed: AimedAction | Refusal;
}

/** What the selected token is about to do, once it has an action or a target. */
export function acting(client: TableClient): Acting | undefined {
  const { aiming, target } = client.ui.getState();
  const token = actorFor(client);
  if (!token || (!aiming && target === undefined)) return undefined;
  const known = knownTo(client);
  if (!known) return undefined;
  const aimed = aimAction(known, token, { ...aiming, target });
  const action = isRefusal(aimed) ? aiming?.action : aimed.spec.id;
  const spec = actionsOf(client, token).find(({ id, kind }) => (action ? id === action : kind === "attack"));
  if (!spec) return undefined;
  const choices = { ...presetFor(token, spec.id).choices, ...aiming?.choices };
  return { token, spec, aimed, plan: { action: spec.id, overrides: {}, ...aiming, choices } };
}

export function chooseAction(client: TableClient, spec: ActionSpec, choices: Choices = {}): void {
  const aiming = { action: spec.id, choices, overrides: {} };
  const [token, known] = [actorFor(client), knownTo(client)];
  const aimed = token && known && spec.kind !== "attack" ? aimAction(known, token, aiming) : undefined;
  if (!aimed) client.ui.setState({ aiming });
  else if (isRefusal(aimed) || !aimed.needs) client.ui.setState({ aiming, target: undefined });
  // An item is for its owner, and a shove for the target, until another is chosen.
  else client.ui.setState(aimed.preview.self ? { aiming, target: token?.id } : { aiming });
}

export function chooseNextAttack(client: TableClient): void {
  const token = actorFor(client);
  const attacks = token ? actionsOf(client, token).filter(({ kind }) => kind === "attack") : [];
  const current = acting(client)?.spec.id;
  const next = attacks.at((attacks.findIndex(({ id }) => id === current) + 1) % attacks.length);
  if (next) chooseAction(client, next);
}

export function dropAction(client: TableClient): void {
  client.ui.setState({ aiming: undefined, target: undefined });
}

/** Why the action can't be taken as it stands. */
export function hindrance(aimed: Acting["aimed"]): string | undefined {
  if (isRefusal(aimed)) return aimed.message;
  if (aimed.needs) return aimed.needs === "aim" ? "Aim the area on the map." : "Choose a target.";
  return aimed.refusal?.message;
}

export async function takeAction(client: TableClient): Promise<void> {
  const current = acting(client);
  if (!current) return;
  const why = hindrance(current.aimed);
  if (why) return client.toast(why, "bad");

  const { selection, target, aiming } = client.ui.getState();
  // Dropped before the answer comes, so that a second press rolls nothing.
  dropAction(client);
  const reply = await client.run({ type: "act", token: current.token.id, target, ...current.plan });
  const untouched = client.ui.getState().selection === selection && !acting(client);
  if (!reply.ok && untouched) client.ui.setState({ target, aiming });
}

/** Makes the attack that the token has chosen, or else its first, on this target. */
export function attack(client: TableClient, attacker: string, target: string): Promise<void> {
  client.select([attacker]);
  const aiming = acting(client)?.spec.kind === "attack" ? client.ui.getState().aiming : undefined;
  client.ui.setState({ target, aiming: aiming && { ...aiming, aim: undefined } });
  return takeAction(client);
}

/** An offered action, before the dice. Against a target that has gone out of sight, it still `needs` one. */
export function aimOffer(
  client: TableClient,
  reaction: string,
  offer: Offer,
  plan: Plan,
): AimedAction | Refusal | undefined {
  const { records } = client;
  const token = records.get("tokens", offer.character);
  const ground = token && client.groundOf(token.scene);
  const now = ground && knowledgeIn(records, token.scene, ground);
  if (!now) return undefined;
  const { known, request } = asOffered(now, offer, records.get("tokens", offer.reaction.target));
  return aimAction(known, token, { ...plan, ...request, reaction });
}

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
