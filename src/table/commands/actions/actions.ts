import { isRefusal, refuse } from "../../../refusal";
import { type Budgets, REACTION, type Target } from "../../../rules/game";
import { attackLine } from "../../../tokens/attack";
import { caughtIn } from "../../../tokens/caught";
import { targetOf } from "../../game";
import { coverOf, type JudgedAction, judgeAction, originOf, type Reached, situationOf } from "../../verdicts/aiming";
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
function trueReach(
  { table, gm }: RunningCommand,
  known: Knowledge,
  actor: TokenView,
  aimed: JudgedAction,
): readonly Pick<Reached, "token" | "situation">[] | undefined {
  const { area, line } = aimed;
  if (gm || (!area && !line)) return aimed.targets;

  const ground = table.ground(actor.scene) ?? known.ground;
  const end = area ? originOf(actor, area) : aimed.targets[0].token;
  const range = Math.max(aimed.range ?? 0, line?.distance ?? 0);
  const real = line && attackLine(ground, actor, end, area ? [] : known.tokens, range);
  if (real?.result === "blocked") return undefined;
  if (!area) return [{ token: end, situation: situationOf(known, actor, end, real?.cover ?? 0) }];

  const caught = caughtIn(ground, area, tokensOn(table, actor.scene));
  const seen = aimed.targets.map(({ token }) => token).filter(({ id }) => caught.some((token) => token.id === id));
  // The unseen come last, so that they change no die that the player is shown.
  const unseen = caught.filter(({ id }) => known.tokens.every((token) => token.id !== id));
  return [...seen, ...unseen].map((token) => ({
    token,
    situation: situationOf(known, actor, token, coverOf(ground, actor, token, aimed)),
  }));
}

function pay({ table }: RunningCommand, known: Knowledge, id: string, cost: Budgets, part: "move" | "the rest"): void {
  for (const name in cost) {
    const counted = name === REACTION || known.encounter?.turn === id;
    if (counted && (name === "move") === (part === "move")) changeBudget(table, id, name, -cost[name]);
  }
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
        : { known: now, request: undefined };

      const aimed = judgeAction(known, token, request ? { ...command, ...request } : command);
      if (isRefusal(aimed)) return aimed;
      if (aimed.needs)
        return refuse("no-target", aimed.needs === "aim" ? "Aim the area first." : "Choose a target first.");
      if (aimed.refusal) return aimed.refusal;
      const thrown = diceFor(running, command.d20);
      if (isRefusal(thrown)) return thrown;

      pay(running, known, token.id, aimed.preview.cost, "the rest");
      const reached = trueReach(running, known, token, aimed);
      if (!reached) {
        const parts = [{ kind: "result", text: "Something unseen is in the way", tone: "miss" } as const];
        log.report({ actor: token.id, title: aimed.spec.label, parts });
        return { notice: "Something unseen was in the way." };
      }
      const targets: Target[] = [];
      for (const { token: each, situation } of reached) {
        const character = table.get("characters", each.id);
        // A player's view holds nothing of what the GM has done to a monster's defence.
        const overrides = overridesAgainst(table.get("tokens", each.id) ?? each, aimed.intent, command.perTarget);
        if (character) targets.push(targetOf(character, situation, overrides));
      }
      const outcome = game.resolve(aimed.intent, targets, thrown.dice);
      if (isRefusal(outcome)) return outcome;
      const flagged = aimed.objection && !gm ? [`Against the rules: ${aimed.objection.message}`] : [];
      if (aimed.area) log.placeArea(token.id, token.scene, known.ground.grid, aimed.area);
      applyOutcome(running, outcome, [...thrown.flags, ...flagged]);
      // At the rate that the action leaves: standing up costs half of an upright move.
      pay(running, known, token.id, aimed.preview.cost, "move");
      if (offer && mover) stopMover(running, offer.reaction, mover);
      spendNextRoll(table, token.id, outcome);
      settleIn(table, token.id);
      return undefined;
    },
  },
};
