import { patched } from "../../collections";
import { counted } from "../../words";
import { APPLIED_BY_GM, outcome } from "../define-game";
import type { Dice } from "../dice/term";
import type { Overrides } from "../fields";
import type { Outcome, Status, Track } from "../game";
import type { ReportPart } from "../report";
import { adjusted, against, consequence, rollD20, verdict } from "../rolls";
import { number } from "../shape";
import { type ActionRule, type ActorWithSheet, ability, type Sheet, skill, THREE } from "./sheet";

const DEATH_SAVE_DC = 15;

interface Harm {
  readonly sheet: Sheet;
  readonly parts: readonly ReportPart[];
}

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

function failSave(before: Sheet): Harm {
  const sheet = patched(before, { savesFailed: before.savesFailed + 1 });
  return { sheet, parts: [consequence(isDead(sheet) ? "Dead" : `Death saves failed: ${sheet.savesFailed}`)] };
}

/** `fresh` wounds are hits in an encounter, which its end may clear. */
export function wound({ sheet, hero }: ActorWithSheet, count: number, fresh = false): Harm {
  if (count === 0 || isDead(sheet)) return { sheet, parts: [] };
  if (sheet.wounds >= THREE) {
    if (!hero) return { sheet, parts: [] };
    return failSave(isStable(sheet) ? { ...sheet, savesMade: 0, savesFailed: 0 } : sheet);
  }
  const wounds = Math.min(THREE, sheet.wounds + count);
  return {
    sheet: patched(sheet, { wounds, freshWounds: sheet.freshWounds + (fresh ? wounds - sheet.wounds : 0) }),
    parts: [consequence(counted(count, "wound")), ...(wounds === THREE ? [consequence("Unconscious")] : [])],
  };
}

export function woundSocially(sheet: Sheet, fresh: boolean): Harm {
  if (sheet.socialWounds >= THREE) return { sheet, parts: [] };
  const socialWounds = sheet.socialWounds + 1;
  return {
    sheet: { ...sheet, socialWounds, freshSocialWounds: sheet.freshSocialWounds + Number(fresh) },
    parts: [consequence("1 social wound"), ...(socialWounds === THREE ? [consequence("Outwitted")] : [])],
  };
}

export function deathSave(actor: ActorWithSheet, dice: Dice, overrides: Overrides): Outcome {
  const { sheet } = actor;
  const roll = rollD20(adjusted([ability(sheet, "strength"), skill(sheet, "physical")], overrides), actor.id, dice);
  const made = roll.total >= DEATH_SAVE_DC;
  const savesMade = sheet.savesMade + 1;
  const after = made
    ? {
        sheet: patched(sheet, { savesMade }),
        parts: [consequence(savesMade === THREE ? "Stable" : `Death saves made: ${savesMade}`)],
      }
    : failSave(sheet);
  return outcome(actor, after.sheet, "Death save", [
    ...roll.parts,
    against("DC", DEATH_SAVE_DC),
    verdict(made),
    ...after.parts,
  ]);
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
    const [wounds, social] = [
      Math.min(sheet.wounds, choices.wounds),
      Math.min(sheet.socialWounds, choices.socialWounds),
    ];
    const healed = settle({
      ...sheet,
      wounds: sheet.wounds - wounds,
      socialWounds: sheet.socialWounds - social,
      knockedOut: false,
    });
    return outcome(actor, healed, "Heal", [
      ...(wounds > 0 ? [consequence(`${counted(wounds, "wound")} healed`)] : []),
      ...(wounds + social === 0 ? [consequence("No wounds to heal")] : []),
      ...(social > 0 ? [consequence(`${counted(social, "social wound")} healed`)] : []),
      ...(isDown(sheet) && !isDown(healed) ? [consequence("Awake")] : []),
    ]);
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
