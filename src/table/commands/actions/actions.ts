import { isRefusal, refuse } from "../../../refusal";
import { REACTION, type Target } from "../../../rules/game";
import { attackLine } from "../../../tokens/attack";
import { caughtIn } from "../../../tokens/caught";
import { actorOf } from "../../game";
import { type ActionRequest, type AimedAction, aimAction, coverOf, originOf, situationOf } from "../../verdicts/aiming";
import { type Knowledge, wrongTurn } from "../../verdicts/knowledge";
import { overridesAgainst } from "../../verdicts/next-roll";
import { asOffered } from "../../verdicts/offers";
import { knowledgeOf } from "../../view/knowledge-of";
import type { TokenView } from "../../view/records";
import { tokensOn, tokenView } from "../../view/token-view";
import { applyOutcome, changeBudget, settleIn } from "../effects/outcome";
import { stopMover, takeOffer } from "../effects/reactions";
import { type Handlers, NO_TOKEN, ownToken, type RunningCommand } from "../handler";
import { diceFor } from "./checks";
import { nextRollHandlers, spendNextRoll } from "./next-roll";

/** Whom an action really reaches, given the walls and tokens that its player didn't know of; nothing if it is stopped. */
function trueTargets(
  { table, gm }: RunningCommand,
  known: Knowledge,
  actor: TokenView,
  aimed: AimedAction,
  { perTarget }: ActionRequest,
): Target[] | undefined {
  const ground = table.ground(actor.scene) ?? known.ground;
  const { area, line } = aimed;
  const asTarget = (token: TokenView, cover: number): Target[] => {
    const character = table.get("characters", token.id);
    // A player's view holds nothing of what the GM has done to a monster's defence.
    const overrides = overridesAgainst(table.get("tokens", token.id) ?? token, aimed.intent, perTarget);
    return character ? [{ ...actorOf(character), situation: situationOf(known, actor, token, cover), overrides }] : [];
  };
  if (gm || (!area && !line)) return aimed.targets.flatMap(({ token, situation }) => asTarget(token, situation.cover));

  const end = area ? originOf(actor, area) : aimed.targets[0].token;
  const range = Math.max(aimed.range ?? 0, line?.distance ?? 0);
  const real = line && attackLine(ground, actor, end, area ? [] : known.tokens, range);
  if (real?.result === "blocked") return undefined;
  if (!area) return asTarget(end, real?.cover ?? 0);

  const caught = caughtIn(ground, area, tokensOn(table, actor.scene));
  const seen = aimed.targets.map(({ token }) => token).filter(({ id }) => caught.some((token) => token.id === id));
  // The unseen come last, so that they change no die that the player is shown.
  const unseen = caught.filter(({ id }) => known.tokens.every((token) => token.id !== id));
  return [...seen, ...unseen].flatMap((token) => asTarget(token, coverOf(ground, actor, token, aimed)));
}

export const actionHandlers: Handlers<"act" | "set-next-roll"> = {
  ...nextRollHandlers,
  act: {
    players: "inPlay",
    what: "an action",
    handle(running, command) {
      const { table, seat, gm, game, log } = running;
      const own = ownToken(running, command.token);
      if (isRefusal(own)) return own;
      const now = knowledgeOf(table, seat, own.token.scene);
      const token = now?.tokens.find(({ id }) => id === command.token);
      if (!now || !token) return NO_TOKEN;
      const offer = command.reaction === undefined ? undefined : takeOffer(running, command.reaction, command);
      if (isRefusal(offer)) return offer;
      const late = offer ? undefined : wrongTurn(now.encounter, command.during);
      if (late) return late;
      const mover = offer && tokenView(table, offer.reaction.target, true);
      const { known, request } = offer
        ? asOffered(now, offer, tokenView(table, offer.reaction.target, gm))
        : { known: now, request: {} };

      const aimed = aimAction(known, token, { ...command, ...request });
      if (isRefusal(aimed)) return aimed;
      if (aimed.needs)
        return refuse("no-target", aimed.needs === "aim" ? "Aim the area first." : "Choose a target first.");
      if (aimed.refusal) return aimed.refusal;
      const thrown = diceFor(running, command.d20);
      if (isRefusal(thrown)) return thrown;

      const pay = (part: "move" | "the rest"): void => {
        for (const [name, cost] of Object.entries(aimed.preview.cost)) {
          const counted = name === REACTION || known.encounter?.turn === token.id;
          if (counted && (name === "move") === (part === "move")) changeBudget(table, token.id, name, -cost);
        }
      };
      pay("the rest");
      const targets = trueTargets(running, known, token, aimed, command);
      if (!targets) {
        const parts = [{ kind: "result", text: "Something unseen is in the way", tone: "miss" } as const];
        log.report({ actor: token.id, title: aimed.spec.label, parts });
        return { notice: "Something unseen was in the way." };
      }
      const outcome = game.resolve(aimed.intent, targets, thrown.dice);
      if (isRefusal(outcome)) return outcome;
      const flagged = aimed.objection && !gm ? [`Against the rules: ${aimed.objection.message}`] : [];
      if (aimed.area) log.placeArea(token.id, token.scene, known.ground.grid, aimed.area);
      applyOutcome(running, outcome, [...thrown.flags, ...flagged]);
      // At the rate that the action leaves: standing up costs half of an upright move.
      pay("move");
      if (offer && mover) stopMover(running, offer.reaction, mover);
      spendNextRoll(table, token.id, outcome);
      settleIn(table, token.id);
      return undefined;
    },
  },
};
