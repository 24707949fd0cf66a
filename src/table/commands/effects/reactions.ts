import { patched } from "../../../collections";
import { TOUCH } from "../../../map/plane";
import { type Refusal, refuse } from "../../../refusal";
import { REACTION } from "../../../rules/game";
import { attackLine } from "../../../tokens/attack";
import { mayBeWithin, tokenDistance } from "../../../tokens/distance";
import { tokenCentre } from "../../../tokens/footprint";
import { isEnemy } from "../../../tokens/sides";
import { nearestFreeSpace } from "../../../tokens/standing";
import { actorOf, targetOf } from "../../game";
import type { Prompt } from "../../records/play";
import { partySees } from "../../seats";
import type { Table } from "../../table";
import { rangeOf, situationOf } from "../../verdicts/aiming";
import { isOffer, type Offer } from "../../verdicts/offers";
import { leftOf } from "../../verdicts/turn-budget";
import { knowledgeOf } from "../../view/knowledge-of";
import type { TokenView } from "../../view/records";
import { tokensOn, tokenView } from "../../view/token-view";
import type { RunningCommand } from "../handler";
import { putToken, statusOf } from "../handler";
import { applyOutcome, withdrawOffers } from "./outcome";

/** Tells the game of each enemy whose reach a token has walked out of. `way` is each place after the token's own. */
export function leaveReach(
  running: RunningCommand,
  mover: TokenView,
  way: readonly Pick<TokenView, "at" | "elevation">[] | "off the scene",
): void {
  const { table, game, seat, context } = running;
  if (!game.foeLeaves || mover.hidden || !table.get("encounters", mover.scene)) return;
  const known = knowledgeOf(table, patched(seat, { role: "gm" }), mover.scene);
  const moving = table.get("characters", mover.id);
  if (!known || !moving) return;
  const { ground, settings } = known;
  const gone = way === "off the scene";
  const stands = [mover, ...(gone ? [] : way)].map(({ at, elevation }) => ({ at, elevation, size: mover.size }));

  for (const foe of known.tokens) {
    const character = table.get("characters", foe.id);
    if (!character || foe.down || !isEnemy(foe, mover) || !(leftOf(ground.grid, foe)[REACTION] > 0)) continue;
    const { reach } = statusOf(running, character);
    if (!reach) continue;
    const range = rangeOf(known, reach);
    const within = stands.map(
      (stand) => mayBeWithin(foe, stand, range) && tokenDistance(ground, foe, stand) <= range + TOUCH,
    );
    const left = stands.find((_, i) => within[i] && (i + 1 < stands.length ? !within[i + 1] : gone));
    const last = left && patched(mover, left);
    const line = last && attackLine(ground, foe, last, known.tokens, range);
    if (!last || !line || line.result === "blocked") continue;
    // The offer tells its owner where the mover stood.
    const watched =
      partySees(table, mover.id) && table.sight.partySeesPoint(mover.scene, tokenCentre(ground.grid, last));
    if (character.seat !== undefined && !watched) continue;
    const target = targetOf(moving, situationOf(known, foe, last, line.cover));
    const outcome = game.foeLeaves(actorOf(character), target, settings.gameOptions, context.dice);
    applyOutcome(running, outcome, [], { at: last.at, elevation: last.elevation, ...(gone && { scene: mover.scene }) });
  }
}

/** Whether a prompt can still be answered. A check needs only its character; a reaction, both tokens on one scene. */
export function isAnswerable(table: Table, { character, reaction }: Prompt): boolean {
  if (!reaction) return table.get("characters", character) !== undefined;
  const [token, target] = [table.get("tokens", character), table.get("tokens", reaction.target)];
  return target !== undefined && (reaction.place?.scene ?? target.scene) === token?.scene;
}

/** The offer that an action answers. */
export function takeOffer(
  { table, log }: RunningCommand,
  id: string,
  taken: { readonly token: string; readonly action: string },
): Offer | Refusal {
  const prompt = table.get("prompts", id);
  const offer = prompt?.character === taken.token ? prompt : undefined;
  const scene = table.get("tokens", taken.token)?.scene;
  if (!isOffer(offer) || !isAnswerable(table, offer)) {
    return refuse("no-prompt", "The moment for that reaction has passed.");
  }
  if (!offer.reaction.actions.includes(taken.action)) return refuse("no-action", "That action isn't on offer.");
  withdrawOffers(table, ({ character }) => character === taken.token);
  // It may have gone out of sight since.
  if (scene && table.played.has(taken.token)) log.witness(offer.reaction.target, scene);
  return offer;
}

function isStopped({ down, speed }: TokenView): boolean {
  return down || speed === 0;
}

/** A move doesn't wait for its reactions, so one that fells or holds the mover brings it back to where it was struck. */
export function stopMover({ table, log }: RunningCommand, reaction: Offer["reaction"], before: TokenView): void {
  const { target, place } = reaction;
  const mover = tokenView(table, target, true);
  const ground = mover && table.ground(mover.scene);
  if (!place || !mover || !ground || isStopped(before) || !isStopped(mover)) return;
  withdrawOffers(table, ({ reaction }) => reaction?.target === target);
  // One that has taken stairs falls at their other end.
  if ((place.scene ?? mover.scene) !== mover.scene) return;
  const at = nearestFreeSpace(ground, { ...mover, ...place }, tokensOn(table, mover.scene));
  if (!at) return;
  putToken(table, target, { ...place, at });
  log.about(target, { kind: "move", title: `${mover.name} gets no farther`, parts: [], actor: target });
}
