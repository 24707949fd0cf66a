import { type Attempt, outcome } from "../define-game";
import type { Modifier } from "../report";
import { against, chanceOf, consequence, rollD20, totalOf, verdict } from "../rolls";
import { number, type Values } from "../shape";
import { ADJUSTMENT, checkModifiers } from "./checks";
import { type ActionRule, ability, type Options, type Sheet, skill, THREE } from "./sheet";
import { isDown, wound } from "./wounds";

const STAY_CONSCIOUS_DC = 15;
export const LONGEST_FALL = 20_000;

const SPIKES = { feet: number("Feet fallen", 10, 1, LONGEST_FALL), adjustment: ADJUSTMENT };
const FALL = { ...SPIKES, wounds: number("Wounds on a failure", 1, 1, THREE) };

type Falling = Attempt<Sheet, Options, Values<typeof SPIKES>>;

function agility(sheet: Sheet): Modifier[] {
  return [skill(sheet, "physical"), ability(sheet, "dexterity")];
}

function modifiersOf(attempt: Falling): Modifier[] {
  return checkModifiers(agility(attempt.actor.sheet), attempt);
}

function tooFar({ actor, choices }: Falling): boolean {
  return choices.feet > 20 + totalOf(agility(actor.sheet));
}

function faceNeeded(attempt: Falling): number {
  return attempt.choices.feet - totalOf(modifiersOf(attempt));
}

export const fall: ActionRule<typeof FALL> = {
  id: "fall",
  label: "Fall",
  kind: "hazard",
  gmOnly: true,
  shape: FALL,
  preview: (attempt) => ({ modifiers: modifiersOf(attempt), cost: {} }),
  odds: (attempt) => ({ defence: [], chance: tooFar(attempt) ? 0 : chanceOf(faceNeeded(attempt)) }),
  resolve(attempt, _targets, dice) {
    const { actor, choices } = attempt;
    const roll = rollD20(modifiersOf(attempt), actor.id, dice);
    const far = tooFar(attempt);
    const safe = !far && roll.total >= choices.feet;
    const farWounds = roll.face === 20 ? 1 : Math.max(2, choices.wounds);
    const harm = wound(actor, safe ? 0 : far ? farWounds : choices.wounds);
    const parts = [
      ...roll.parts,
      against("DC", choices.feet),
      verdict(safe, "Lands safely", far ? "Too far to land safely" : "Failure"),
      ...harm.parts,
    ];
    return outcome(actor, harm.sheet, `Fall of ${choices.feet} feet`, parts);
  },
};

export const spikes: ActionRule<typeof SPIKES> = {
  id: "spikes",
  label: "Fall on spikes",
  kind: "hazard",
  gmOnly: true,
  shape: SPIKES,
  preview: (attempt) => ({ modifiers: modifiersOf(attempt), cost: {} }),
  odds: (attempt) => ({ defence: [], chance: chanceOf(Math.min(20, faceNeeded(attempt))) }),
  resolve(attempt, _targets, dice) {
    const { actor, choices } = attempt;
    const roll = rollD20(modifiersOf(attempt), actor.id, dice);
    const spared = roll.face === 20;
    const passed = spared || roll.total >= choices.feet;
    const harm = wound(actor, spared ? 0 : passed ? 1 : 2);
    const landing = outcome(actor, harm.sheet, `Fall of ${choices.feet} feet on spikes`, [
      ...roll.parts,
      against("DC", choices.feet),
      verdict(passed),
      ...(spared ? [consequence("Natural 20: no wounds")] : harm.parts),
    ]);
    if ((passed && !tooFar(attempt)) || isDown(harm.sheet)) return landing;

    const second = rollD20(modifiersOf(attempt), actor.id, dice);
    const awake = second.total >= STAY_CONSCIOUS_DC;
    const staying = outcome(actor, { ...harm.sheet, knockedOut: !awake }, "Stay conscious", [
      ...second.parts,
      against("DC", STAY_CONSCIOUS_DC),
      verdict(awake, "Stays conscious", "Knocked out"),
    ]);
    return { ...staying, reports: [...landing.reports, ...staying.reports] };
  },
};
