import type { Refusal } from "../../../refusal";
import { GM_ALONE } from "../../log";
import { callCheck } from "../actions/checks";
import { overLimit, type RunningCommand } from "../handler";
import { endSourced, hasLapsed, keptSource } from "./conditions";
import { push } from "./push";

/** Of the pushes and checks that follow from one command. A game's rules may ask for each other in a ring. */
const MOST_FOLLOWING = 300;

/** Carries out the effects that can bring others in turn, once the command's own work is done. */
export function followThrough(running: RunningCommand): Refusal | undefined {
  const { following, log } = running;
  for (let done = 0; done < following.length; done++) {
    const effect = following[done];
    if (done === MOST_FOLLOWING)
      return overLimit(MOST_FOLLOWING, "checks and pushes that the game's rules bring at once");
    const { character } = effect;
    if (effect.kind === "push") push(running, character, effect.from, effect.feet);
    else {
      const { action, choices, source } = effect;
      const refusal = callCheck(running, { character, action, choices, ...keptSource(running.table, source) });
      if (refusal) log.event(`A check that the game asked for was not made. ${refusal.message}`, GM_ALONE);
    }
  }
  endSourced(running, (bearer, condition, source) => hasLapsed(running, bearer, condition, source));
  return undefined;
}
