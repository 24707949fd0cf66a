import { type D20Roll, oddsOfD20, rollD20 } from "../d20-roll";
import type { Change } from "../define-game";
import { APPLIED_BY_GM, outcome } from "../define-game";
import { ONE_ACTION, type Outcome } from "../game";
import type { Modifier } from "../report";
import { adjusted, consequence, consequences, modifierIf } from "../rolls";
import { choice, GM, number } from "../shape";
import {
  ABILITIES,
  type ActionRule,
  type ActorWithSheet,
  type Attempt,
  MOST_COUNT,
  type Options,
  type Sheet,
  SKILLS,
  skilled,
} from "./sheet";
import { isDown, isStable } from "./wounds";

const TO_ADVANCE = 10;

export const DC = number("DC", 15, 1, 99);
export const ADJUSTMENT = number("GM's adjustment", 0, -2, 2, GM);

/** A check or a save, with all that the GM has done to its modifiers. */
export function checkRoll(
  { actor, choices, overrides }: Attempt<{ adjustment: typeof ADJUSTMENT }>,
  own: readonly Modifier[],
  needs: number,
): D20Roll {
  const adjustment = modifierIf(choices.adjustment !== 0, "adjustment", "Adjustment", choices.adjustment);
  return { roller: actor.id, modifiers: adjusted([...own, ...adjustment], overrides), needs };
}

export function mayAdvance(sheet: Sheet, options: Options): boolean {
  return Math.max(sheet.combats, sheet.checks) >= TO_ADVANCE && (options.repeatAdvances || sheet.advances === 0);
}

/** Counts a hero's combat or check, and says so when that earns an advance. */
function tally({ sheet, hero }: ActorWithSheet, key: "combats" | "checks", options: Options): Change<Sheet> {
  const after = hero ? { ...sheet, [key]: Math.min(MOST_COUNT, sheet[key] + 1) } : sheet;
  const earned = mayAdvance(after, options) && !mayAdvance(sheet, options);
  return { sheet: after, parts: consequences(earned && "Ready to advance, if the GM grants it") };
}

const CHECK = {
  skill: choice("Skill", SKILLS, "physical"),
  ability: choice("Ability", ABILITIES, "strength"),
  dc: DC,
  adjustment: ADJUSTMENT,
};

function rollOf(attempt: Attempt<typeof CHECK>): D20Roll {
  const { skill, ability, dc } = attempt.choices;
  return checkRoll(attempt, skilled(attempt.actor.sheet, skill, ability), dc);
}

export const check: ActionRule<typeof CHECK> = {
  id: "check",
  label: "Skill check",
  kind: "check",
  shape: CHECK,
  preview: (attempt) => ({ modifiers: rollOf(attempt).modifiers, cost: ONE_ACTION }),
  odds: (attempt) => oddsOfD20(rollOf(attempt)),
  resolve(attempt, _targets, dice) {
    const { actor, choices, options } = attempt;
    const roll = rollD20(rollOf(attempt), dice);
    const after = roll.passed ? tally(actor, "checks", options) : { sheet: actor.sheet, parts: [] };
    const parts = [...roll.parts, ...after.parts];
    return outcome(actor, after.sheet, `${SKILLS[choices.skill]} + ${ABILITIES[choices.ability]} check`, parts);
  },
};

export const advance: ActionRule = {
  id: "advance",
  label: "Grant advancement",
  kind: "other",
  ...APPLIED_BY_GM,
  resolve({ actor }) {
    const { sheet } = actor;
    const earnedBy = sheet.combats >= TO_ADVANCE ? "combats" : "checks";
    const after = {
      ...sheet,
      advances: Math.min(MOST_COUNT, sheet.advances + 1),
      [earnedBy]: sheet[earnedBy] - TO_ADVANCE,
    };
    return outcome(actor, after, "Advancement", [consequence("+1 to every skill")]);
  },
};

export function endEncounter(actor: ActorWithSheet, options: Options): Outcome {
  const survived = !isDown(actor.sheet) || isStable(actor.sheet);
  const { sheet, parts } = survived ? tally(actor, "combats", options) : { sheet: actor.sheet, parts: [] };
  const cleared = options.clearHits && !isDown(sheet) && sheet.freshWounds + sheet.freshSocialWounds > 0;
  const healed = {
    wounds: sheet.wounds - sheet.freshWounds,
    socialWounds: sheet.socialWounds - sheet.freshSocialWounds,
  };
  const after = { ...sheet, ...(cleared && healed), freshWounds: 0, freshSocialWounds: 0 };
  return outcome(actor, after, "After the fight", [...consequences(cleared && "Its hits are cleared"), ...parts]);
}
