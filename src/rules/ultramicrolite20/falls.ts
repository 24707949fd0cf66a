import { type D20Roll, oddsOfD20, rollD20 } from "../d20-roll";
import { outcome } from "../define-game";
import type { Modifier } from "../report";
import { against, consequence, totalOf } from "../rolls";
import { number } from "../shape";
import { ADJUSTMENT, checkRoll } from "./checks";
import { type ActionRule, type Attempt, type Sheet, skilled, THREE } from "./sheet";
import { isDown, wound } from "./wounds";

const STAY_CONSCIOUS_DC = 15;
export const LONGEST_FALL = 20_000;

const SPIKES = { feet: number("Feet fallen", 10, 1, LONGEST_FALL), adjustment: ADJUSTMENT };
const FALL = { ...SPIKES, wounds: number("Wounds on a failure", 1, 1, THREE) };

type Falling = Attempt<typeof SPIKES>;

function agility(sheet: Sheet): Modifier[] {
  return skilled(sheet, "physical", "dexterity");
}

function tooFar({ actor, choices }: Falling): boolean {
  return choices.feet > 20 + totalOf(agility(actor.sheet));
}

/** A fall that is too far can't be landed, though the log still shows its DC. */
function landing(attempt: Falling): D20Roll {
  const { feet } = attempt.choices;
  const needs = tooFar(attempt) ? Number.POSITIVE_INFINITY : feet;
  return { ...checkRoll(attempt, agility(attempt.actor.sheet), needs), against: against("DC", feet) };
}

function landingOnSpikes(attempt: Falling): D20Roll {
  return { ...checkRoll(attempt, agility(attempt.actor.sheet), attempt.choices.feet), passesOn20: true };
}

export const fall: ActionRule<typeof FALL> = {
  id: "fall",
  label: "Fall",
  kind: "hazard",
  gmOnly: true,
  shape: FALL,
  preview: (attempt) => ({ modifiers: landing(attempt).modifiers, cost: {} }),
  odds: (attempt) => oddsOfD20(landing(attempt)),
  resolve(attempt, _targets, dice) {
    const { actor, choices } = attempt;
    const far = tooFar(attempt);
    const roll = rollD20(landing(attempt), dice, "Lands safely", far ? "Too far to land safely" : "Failure");
    const farWounds = roll.face === 20 ? 1 : Math.max(2, choices.wounds);
    const harm = wound(actor, roll.passed ? 0 : far ? farWounds : choices.wounds);
    return outcome(actor, harm.sheet, `Fall of ${choices.feet} feet`, [...roll.parts, ...harm.parts]);
  },
};

export const spikes: ActionRule<typeof SPIKES> = {
  id: "spikes",
  label: "Fall on spikes",
  kind: "hazard",
  gmOnly: true,
  shape: SPIKES,
  preview: (attempt) => ({ modifiers: landingOnSpikes(attempt).modifiers, cost: {} }),
  odds: (attempt) => oddsOfD20(landingOnSpikes(attempt)),
  resolve(attempt, _targets, dice) {
    const { actor, choices } = attempt;
    const { face, passed, parts } = rollD20(landingOnSpikes(attempt), dice);
    const harm = wound(actor, face === 20 ? 0 : passed ? 1 : 2);
    const wounds = face === 20 ? [consequence("Natural 20: no wounds")] : harm.parts;
    const landed = outcome(actor, harm.sheet, `Fall of ${choices.feet} feet on spikes`, [...parts, ...wounds]);
    if ((passed && !tooFar(attempt)) || isDown(harm.sheet)) return landed;

    const save = checkRoll(attempt, agility(actor.sheet), STAY_CONSCIOUS_DC);
    const awake = rollD20(save, dice, "Stays conscious", "Knocked out");
    const staying = outcome(actor, { ...harm.sheet, knockedOut: !awake.passed }, "Stay conscious", awake.parts);
    return { ...staying, reports: [...landed.reports, ...staying.reports] };
  },
};
