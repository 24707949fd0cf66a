import { type Refusal, refuse } from "../../refusal";
import { NO_SHIELD } from "../building";
import { type D20Roll, oddsOfD20, rollD20 } from "../d20-roll";
import type { TargetWithSheet } from "../define-game";
import { exchange, outcome } from "../define-game";
import { type Band, ONE_ACTION, type Situation } from "../game";
import type { Modifier } from "../report";
import { adjusted, against, coverModifiers, modifier, modifierIf, overridden, totalOf } from "../rolls";
import { choice, flag, number } from "../shape";
import {
  type Ability,
  type ActionRule,
  type Attempt,
  armorClass,
  type Options,
  type Sheet,
  type Skill,
  skilled,
  WEAPONS,
  type Weapon,
  will,
} from "./sheet";
import { wound, woundSocially } from "./wounds";

interface Attack {
  readonly id: string;
  readonly label: string;
  readonly band: Band;
  readonly modifiers: readonly Modifier[];
  readonly defence: "AC" | "Will";
  readonly social?: boolean;
  /** What Knowledge may stand in for. */
  readonly swap?: readonly Modifier[];
  readonly refusal?: Refusal;
}

function weaponAttack(sheet: Sheet, weapon: Weapon, index: number, options: Options): Attack {
  const { reach, bonus } = WEAPONS[weapon.kind];
  const melee = reach === "melee";
  const label = weapon.name.trim() || "Weapon";
  return {
    id: `weapon-${index}`,
    label,
    band: melee ? "melee" : weapon.band === "usual" ? options[`${reach}Band`] : weapon.band,
    defence: "AC",
    modifiers: [
      ...skilled(sheet, "physical", melee ? "strength" : "dexterity"),
      modifier("weapon", label, bonus),
      ...modifierIf(melee && weapon.mastercraft, "mastercraft", "Mastercraft", 1),
      ...modifierIf(!melee && weapon.laser, "laser", "Laser", 1),
    ],
    refusal: weapon.twoHanded && sheet.shield !== "none" ? refuse("hands-full", NO_SHIELD) : undefined,
  };
}

/** A sheet's weapons, then what anyone can do, its best first. */
export function attacksOf(sheet: Sheet, options: Options): Attack[] {
  const pair = (trained: Skill, born: Ability): Modifier[] => skilled(sheet, trained, born);
  const { magicBand, talkBand, performanceDeals } = options;
  const innate: Attack[] = [
    { id: "unarmed", label: "Unarmed", band: "melee", defence: "AC", modifiers: pair("physical", "strength") },
    { id: "magic", label: "Magic", band: magicBand, defence: "Will", modifiers: pair("knowledge", "mind") },
    {
      id: "performance",
      label: "Performance",
      band: magicBand,
      defence: "Will",
      modifiers: pair("knowledge", "charisma"),
      social: performanceDeals === "social",
    },
    {
      id: "social",
      label: "Social",
      band: talkBand,
      defence: "Will",
      modifiers: pair("communication", "charisma"),
      swap: pair("knowledge", "charisma"),
      social: true,
    },
  ];
  return [
    ...sheet.weapons.map((weapon, index) => weaponAttack(sheet, weapon, index, options)),
    ...innate.sort((a, b) => totalOf(b.modifiers) - totalOf(a.modifiers)),
  ];
}

const ATTACK = { knowledge: flag("Use Knowledge instead of Communication") };

function attackRule(attack: Attack, untrained: boolean): ActionRule<typeof ATTACK> {
  const modifiersOf = ({ choices, overrides }: Attempt<typeof ATTACK>, situation?: Situation): Modifier[] => {
    const own = (choices.knowledge && attack.swap) || attack.modifiers;
    return adjusted([...own, ...coverModifiers(situation?.cover)], overrides);
  };
  /** It must beat the defence, not just meet it. */
  function rollAt(attempt: Attempt<typeof ATTACK>, target: TargetWithSheet<Sheet>): D20Roll {
    const defence = overridden((attack.defence === "AC" ? armorClass : will)(target.sheet), attempt.overrides);
    const [modifiers, total] = [modifiersOf(attempt, target.situation), totalOf(defence)];
    return {
      roller: attempt.actor.id,
      modifiers,
      needs: total + 1,
      defence,
      against: against(attack.defence, total, target.id),
    };
  }

  return {
    id: attack.id,
    label: attack.label,
    kind: "attack",
    deliberate: !attack.id.startsWith("weapon"),
    untrained,
    shape: ATTACK,
    without: attack.swap ? [] : ["knowledge"],
    preview: (attempt, situation) =>
      attack.refusal ?? { band: attack.band, modifiers: modifiersOf(attempt, situation), cost: ONE_ACTION },
    odds: (attempt, target) => target && oddsOfD20(rollAt(attempt, target)),
    expected: (_attempt, _target, chance) => ({ harm: attack.social ? 0 : chance }),
    resolve(attempt, [target], dice) {
      const { actor, inEncounter } = attempt;
      const { passed, parts } = rollD20(rollAt(attempt, target), dice, "Hit", "Miss");
      const harm =
        passed && attack.social ? woundSocially(target.sheet, inEncounter) : wound(target, Number(passed), inEncounter);
      return exchange(actor, actor.sheet, target, attack.label, {
        sheet: harm.sheet,
        parts: [...parts, ...harm.parts],
      });
    },
  };
}

/** Any of the attacks, made on a lock, a rope or a crowd instead of a token. */
function againstDc(attacks: readonly Attack[], sheet: Sheet): ActionRule {
  const byId = Object.fromEntries(attacks.map((attack) => [attack.id, attack]));
  const shape = { attack: choice("Attack", byId, attacks[0].id), dc: number("DC", 15, 1, 99) };
  const rollOf = ({ actor, choices, overrides }: Attempt<typeof shape>): D20Roll => ({
    roller: actor.id,
    modifiers: adjusted(byId[choices.attack].modifiers, overrides),
    needs: choices.dc,
  });
  const rule: ActionRule<typeof shape> = {
    id: "against-dc",
    label: "Attack against a DC",
    kind: "other",
    shape,
    preview: (attempt) =>
      byId[attempt.choices.attack].refusal ?? { modifiers: rollOf(attempt).modifiers, cost: ONE_ACTION },
    odds: (attempt) => oddsOfD20(rollOf(attempt)),
    resolve(attempt, _targets, dice) {
      const { parts } = rollD20(rollOf(attempt), dice, "Hit", "Miss");
      return outcome(attempt.actor, sheet, byId[attempt.choices.attack].label, parts);
    },
  };
  return rule;
}

export function attackRules(sheet: Sheet, options: Options): ActionRule[] {
  const attacks = attacksOf(sheet, options);
  // Magic is open to a wolf too. It is a sheet's own only where it beats all that the sheet can strike with.
  const best = Math.max(...attacks.map(({ defence, modifiers }) => (defence === "AC" ? totalOf(modifiers) : 0)));
  const isUntrained = ({ defence, modifiers }: Attack): boolean => defence === "Will" && totalOf(modifiers) <= best;
  return [...attacks.map((attack) => attackRule(attack, isUntrained(attack))), againstDc(attacks, sheet)];
}
