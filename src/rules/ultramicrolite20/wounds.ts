import { patched } from "../../collections";
import { counted } from "../../words";
import { rollD20 } from "../d20-roll";
import type { Change } from "../define-game";
import { APPLIED_BY_GM, outcome } from "../define-game";
import type { Dice } from "../dice/term";
import type { Overrides } from "../fields";
import type { Outcome, Status, Track } from "../game";
import { adjusted, consequence, consequences } from "../rolls";
import { number } from "../shape";
import { type ActionRule, type ActorWithSheet, type Sheet, skilled, THREE } from "./sheet";

const DEATH_SAVE_DC = 15;

export function isDead(sheet: Sheet): boolean {
  return sheet.savesFailed >= THREE;
}

export function isStable(sheet: Sheet): boolean {
  return sheet.savesMade >= THREE && !isDead(sheet);
}

export function isDown(sheet: Sheet): boolean {
  return sheet.wounds >= THREE || sheet.knockedOut || isDead(sheet);
}

export function isDying({ sheet, hero }: ActorWithSheet): boolean {
  return hero && sheet.wounds >= THREE && sheet.savesMade < THREE && !isDead(sheet);
}

export function settle(sheet: Sheet): Sheet {
  return {
    ...sheet,
    freshWounds: Math.min(sheet.freshWounds, sheet.wounds),
    freshSocialWounds: Math.min(sheet.freshSocialWounds, sheet.socialWounds),
    ...(sheet.wounds < THREE && !isDead(sheet) && { savesMade: 0, savesFailed: 0 }),
  };
}

function makeSave(before: Sheet): Change<Sheet> {
  const sheet = patched(before, { savesMade: before.savesMade + 1 });
  return { sheet, parts: [consequence(isStable(sheet) ? "Stable" : `Death saves made: ${sheet.savesMade}`)] };
}

function failSave(before: Sheet): Change<Sheet> {
  const sheet = patched(before, { savesFailed: before.savesFailed + 1 });
  return { sheet, parts: [consequence(isDead(sheet) ? "Dead" : `Death saves failed: ${sheet.savesFailed}`)] };
}

/** `fresh` wounds are hits in an encounter, which its end may clear. */
export function wound({ sheet, hero }: ActorWithSheet, count: number, fresh = false): Change<Sheet> {
  if (count === 0 || isDead(sheet)) return { sheet, parts: [] };
  if (sheet.wounds >= THREE) {
    if (!hero) return { sheet, parts: [] };
    return failSave(isStable(sheet) ? { ...sheet, savesMade: 0, savesFailed: 0 } : sheet);
  }
  const wounds = Math.min(THREE, sheet.wounds + count);
  return {
    sheet: patched(sheet, { wounds, freshWounds: sheet.freshWounds + (fresh ? wounds - sheet.wounds : 0) }),
    parts: consequences(counted(count, "wound"), wounds === THREE && "Unconscious"),
  };
}

export function woundSocially(sheet: Sheet, fresh: boolean): Change<Sheet> {
  if (sheet.socialWounds >= THREE) return { sheet, parts: [] };
  const socialWounds = sheet.socialWounds + 1;
  return {
    sheet: { ...sheet, socialWounds, freshSocialWounds: sheet.freshSocialWounds + Number(fresh) },
    parts: consequences("1 social wound", socialWounds === THREE && "Outwitted"),
  };
}

export function deathSave(actor: ActorWithSheet, dice: Dice, overrides: Overrides): Outcome {
  const [physical, strength] = skilled(actor.sheet, "physical", "strength");
  const modifiers = adjusted([strength, physical], overrides);
  const { passed, parts } = rollD20({ roller: actor.id, modifiers, needs: DEATH_SAVE_DC }, dice);
  const after = (passed ? makeSave : failSave)(actor.sheet);
  return outcome(actor, after.sheet, "Death save", [...parts, ...after.parts]);
}

const HARM = { wounds: number("Wounds", 1, 0, THREE) };

export const harm: ActionRule<typeof HARM> = {
  id: "harm",
  label: "Take wounds",
  kind: "hazard",
  ...APPLIED_BY_GM,
  shape: HARM,
  resolve({ actor, choices }) {
    const { sheet, parts } = wound(actor, choices.wounds);
    return outcome(actor, sheet, "Harm", parts.length > 0 ? parts : [consequence("No effect")]);
  },
};

const HEAL = { wounds: number("Wounds", 1, 0, THREE), socialWounds: number("Social wounds", 0, 0, THREE) };

export const heal: ActionRule<typeof HEAL> = {
  id: "heal",
  label: "Heal",
  kind: "other",
  ...APPLIED_BY_GM,
  shape: HEAL,
  resolve({ actor, choices }) {
    const { sheet } = actor;
    if (isDead(sheet)) return outcome(actor, sheet, "Heal", [consequence("Dead, and past healing")]);
    const wounds = Math.min(sheet.wounds, choices.wounds);
    const social = Math.min(sheet.socialWounds, choices.socialWounds);
    const healed = settle({
      ...sheet,
      wounds: sheet.wounds - wounds,
      socialWounds: sheet.socialWounds - social,
      knockedOut: false,
    });
    const parts = consequences(
      wounds > 0 && `${counted(wounds, "wound")} healed`,
      wounds + social === 0 && "No wounds to heal",
      social > 0 && `${counted(social, "social wound")} healed`,
      isDown(sheet) && !isDown(healed) && "Awake",
    );
    return outcome(actor, healed, "Heal", parts);
  },
};

function stateOf(actor: ActorWithSheet): string | false {
  if (isDead(actor.sheet)) return "Dead";
  if (isDying(actor)) return "Dying";
  if (actor.hero && isStable(actor.sheet)) return "Stable";
  return isDown(actor.sheet) && "Unconscious";
}

export function status(actor: ActorWithSheet): Status {
  const { sheet } = actor;
  const track = (label: string, taken: number): Track => ({ label, taken, of: THREE });
  const tracks = [
    track("Wounds", sheet.wounds),
    ...(sheet.socialWounds > 0 ? [track("Social wounds", sheet.socialWounds)] : []),
    ...(isDying(actor) ? [track("Saves made", sheet.savesMade), track("Saves failed", sheet.savesFailed)] : []),
  ];
  const names = [
    stateOf(actor),
    sheet.socialWounds >= THREE && "Outwitted",
    sheet.exposed && "Exposed",
    ...sheet.effects.map((effect) => effect.name),
  ];
  return {
    tracks,
    publicTracks: tracks,
    conditions: names.flatMap((name) => (name ? [{ name }] : [])),
    down: isDown(sheet),
    dead: isDead(sheet),
    small: sheet.small,
    heavyArmor: sheet.heavyArmor,
    rateBonus: 0,
  };
}
