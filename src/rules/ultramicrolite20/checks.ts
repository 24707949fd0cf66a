import { APPLIED_BY_GM, type Attempt, outcome } from "../define-game";
import { ONE_ACTION, type Outcome } from "../game";
import type { Modifier, ReportPart } from "../report";
import { adjusted, against, chanceOf, consequence, modifier, rollD20, totalOf, verdict } from "../rolls";
import { choice, GM, number, type Values } from "../shape";
import {
  ABILITIES,
  type ActionRule,
  type ActorWithSheet,
  ability,
  MOST_COUNT,
  type Options,
  type Sheet,
  SKILLS,
  skill,
} from "./sheet";
import { isDown, isStable } from "./wounds";

const TO_ADVANCE = 10;

export const DC = number("DC", 15, 1, 99);
export const ADJUSTMENT = number("GM's adjustment", 0, -2, 2, GM);

/** A check's or a save's modifiers, with all that the GM has done to them. */
export function checkModifiers(
  own: readonly Modifier[],
  { choices, overrides }: Attempt<Sheet, Options, { adjustment: number }>,
): Modifier[] {
  const adjustment = choices.adjustment === 0 ? [] : [modifier("adjustment", "Adjustment", choices.adjustment)];
  return adjusted([...own, ...adjustment], overrides);
}

export function mayAdvance(sheet: Sheet, options: Options): boolean {
  return Math.max(sheet.combats, sheet.checks) >= TO_ADVANCE && (options.repeatAdvances || sheet.advances === 0);
}

/** Counts a hero's combat or check, and says so when that earns an advance. */
function tally(
  { sheet, hero }: ActorWithSheet,
  key: "combats" | "checks",
  options: Options,
): { sheet: Sheet; parts: ReportPart[] } {
  const after = hero ? { ...sheet, [key]: Math.min(MOST_COUNT, sheet[key] + 1) } : sheet;
  const earned = mayAdvance(after, options) && !mayAdvance(sheet, options);
  return { sheet: after, parts: earned ? [consequence("Ready to advance, if the GM grants it")] : [] };
}

const CHECK = {
  skill: choice("Skill", SKILLS, "physical"),
  ability: choice("Ability", ABILITIES, "strength"),
  dc: DC,
  adjustment: ADJUSTMENT,
};

function modifiersOf(attempt: Attempt<Sheet, Options, Values<typeof CHECK>>): Modifier[] {
  const { actor, choices } = attempt;
  return checkModifiers([skill(actor.sheet, choices.skill), ability(actor.sheet, choices.ability)], attempt);
}

export const check: ActionRule<typeof CHECK> = {
  id: "check",
  label: "Skill check",
  kind: "check",
  shape: CHECK,
  preview: (attempt) => ({ modifiers: modifiersOf(attempt), cost: ONE_ACTION }),
  odds: (attempt) => ({ defence: [], chance: chanceOf(attempt.choices.dc - totalOf(modifiersOf(attempt))) }),
  resolve(attempt, _targets, dice) {
    const { actor, choices, options } = attempt;
    const roll = rollD20(modifiersOf(attempt), actor.id, dice);
    const passed = roll.total >= choices.dc;
    const after = passed ? tally(actor, "checks", options) : { sheet: actor.sheet, parts: [] };
    const parts = [...roll.parts, against("DC", choices.dc), verdict(passed), ...after.parts];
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
  return outcome(actor, after, "After the fight", [
    ...(cleared ? [consequence("Its hits are cleared")] : []),
    ...parts,
  ]);
}
