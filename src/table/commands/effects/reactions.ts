import { TOUCH } from "../../../map/plane";
import { type Refusal, refuse } from "../../../refusal";
import { REACTION } from "../../../rules/game";
import { attackLine } from "../../../tokens/attack";
import { mayBeWithin, tokenDistance } from "../../../tokens/distance";
import { isEnemy } from "../../../tokens/sides";
import { actorOf } from "../../game";
import { partySees } from "../../seats";
import { rangeOf, situationOf } from "../../verdicts/aiming";
import type { Knowledge } from "../../verdicts/knowledge";
import { leftOf } from "../../verdicts/turn-budget";
import { knowledgeOf } from "../../view/knowledge-of";
import type { TokenView } from "../../view/records";
import { tokenView } from "../../view/token-view";
import type { RunningCommand } from "../handler";
import { applyOutcome } from "./outcome";

/** Tells the game of each enemy whose reach a token has walked out of. `way` is each place after the token's own. */
export function leaveReach(
  running: RunningCommand,
  mover: TokenView,
  way: readonly Pick<TokenView, "at" | "elevation">[],
): void {
  const { table, game, seat, context } = running;
  if (!game.foeLeaves || mover.hidden || !table.get("encounters", mover.scene)) return;
  const [known, moving] = [knowledgeOf(table, { ...seat, role: "gm" }, mover.scene), table.get("characters", mover.id)];
  if (!known || !moving) return;
  const { ground, settings } = known;
  const places = [mover, ...way.map((place) => ({ ...mover, ...place }))];

  for (const foe of known.tokens) {
    const character = table.get("characters", foe.id);
    if (!character || foe.down || !isEnemy(foe, mover) || !(leftOf(ground.grid, foe)[REACTION] > 0)) continue;
    const { reach } = game.status(actorOf(character), settings.gameOptions);
    if (!reach) continue;
    const range = rangeOf(known, reach);
    const within = (place: TokenView): boolean =>
      mayBeWithin(foe, place, range) && tokenDistance(ground, foe, place) <= range + TOUCH;
    const last = places.find((place, i) => i + 1 < places.length && within(place) && !within(places[i + 1]));
    const line = last && attackLine(ground, foe, last, known.tokens, range);
    if (!last || !line || line.result === "blocked") continue;
    if (character.seat !== undefined && !partySees(table, mover.id)) continue;
    const target = { ...actorOf(moving), situation: situationOf(known, foe, last, line.cover) };
    const outcome = game.foeLeaves(actorOf(character), target, settings.gameOptions, context.dice);
    applyOutcome(running, outcome, [], { at: last.at, elevation: last.elevation });
  }
}

/** Takes up an offered reaction. It is aimed at its target as that stood when the offer was made. */
export function takeOffer(
  { table, gm }: RunningCommand,
  known: Knowledge,
  id: string,
  taken: { readonly token: string; readonly action: string },
): { known: Knowledge; target: string } | Refusal {
  const prompt = table.get("prompts", id);
  const offer = prompt?.character === taken.token ? prompt.reaction : undefined;
  const target = offer && tokenView(table, offer.target, gm);
  if (!offer || target?.scene !== table.get("tokens", taken.token)?.scene || !target) {
    return refuse("no-prompt", "The moment for that reaction has passed.");
  }
  if (!offer.actions.includes(taken.action)) return refuse("no-action", "That action isn't on offer.");
  for (const [other, { character, reaction }] of [...table.all("prompts")]) {
    if (character === taken.token && reaction) table.set("prompts", other, undefined);
  }
  const tokens = [...known.tokens.filter((token) => token.id !== target.id), { ...target, ...offer.place }];
  return { known: { ...known, tokens }, target: target.id };
}
