import { type Refusal, refuse } from "../../refusal";
import { NO_SHIELD } from "../building";
import { NOTHING, outcome } from "../define-game";
import { type Band, type Intent, ONE_ACTION, type Situation } from "../game";
import type { Modifier } from "../report";
import { adjusted, against, chanceOf, coverModifiers, modifier, overridden, rollD20, totalOf, verdict } from "../rolls";
import { choice, flag, number } from "../shape";
import {
  type Ability,
  type ActionRule,
  ability,
  armorClass,
  type Options,
  type Sheet,
  type Skill,
  skill,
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
      skill(sheet, "physical"),
      ability(sheet, melee ? "strength" : "dexterity"),
      modifier("weapon", label, bonus),
      ...(melee && weapon.mastercraft ? [modifier("mastercraft", "Mastercraft", 1)] : []),
      ...(!melee && weapon.laser ? [modifier("laser", "Laser", 1)] : []),
    ],
    refusal: weapon.twoHanded && sheet.shield !== "none" ? refuse("hands-full", NO_SHIELD) : undefined,
  };
}

/** A sheet's weapons, then what anyone can do, its best first. */
export function attacksOf(sheet: Sheet, options: Options): Attack[] {
  const pair = (trained: Skill, born: Ability): Modifier[] => [skill(sheet, trained), ability(sheet, born)];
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
  type Chosen = Pick<Intent, "overrides"> & { readonly choices: { readonly knowledge: boolean } };
  const modifiersOf = ({ choices, overrides }: Chosen, situation?: Situation): Modifier[] =>
    adjusted(
      [...((choices.knowledge && attack.swap) || attack.modifiers), ...coverModifiers(situation?.cover)],
      overrides,
    );
  const defenceOf = ({ overrides }: Chosen, target: Sheet): Modifier[] =>
    overridden(attack.defence === "AC" ? armorClass(target) : will(target), overrides);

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
    odds(attempt, target) {
      if (!target) return undefined;
      const defence = defenceOf(attempt, target.sheet);
      return { defence, chance: chanceOf(totalOf(defence) + 1 - totalOf(modifiersOf(attempt, target.situation))) };
    },
    expected: (_attempt, _target, chance) => ({ harm: attack.social ? 0 : chance }),
    resolve(attempt, [target], dice) {
      const { actor, inEncounter } = attempt;
      const roll = rollD20(modifiersOf(attempt, target.situation), actor.id, dice);
      const defence = totalOf(defenceOf(attempt, target.sheet));
      const hit = roll.total > defence;
      const harm = hit
        ? attack.social
          ? woundSocially(target.sheet, inEncounter)
          : wound(target, 1, inEncounter)
        : undefined;
      const parts = [
        ...roll.parts,
        against(attack.defence, defence, target.id),
        verdict(hit, "Hit", "Miss"),
        ...(harm?.parts ?? []),
      ];
      return {
        ...NOTHING,
        sheets: harm ? { [target.id]: harm.sheet } : {},
        reports: [{ actor: actor.id, target: target.id, title: attack.label, parts }],
      };
    },
  };
}

/** Any of the attacks, made on a lock, a rope or a crowd instead of a token. */
function againstDc(attacks: readonly Attack[], sheet: Sheet): ActionRule {
  const byId = Object.fromEntries(attacks.map((attack) => [attack.id, attack]));
  const shape = { attack: choice("Attack", byId, attacks[0].id), dc: number("DC", 15, 1, 99) };
  const modifiersOf = (id: string, overrides: Intent["overrides"]): Modifier[] =>
    adjusted(byId[id].modifiers, overrides);
  const rule: ActionRule<typeof shape> = {
    id: "against-dc",
    label: "Attack against a DC",
    kind: "other",
    shape,
    preview: ({ choices, overrides }) =>
      byId[choices.attack].refusal ?? { modifiers: modifiersOf(choices.attack, overrides), cost: ONE_ACTION },
    odds: ({ choices, overrides }) => ({
      defence: [],
      chance: chanceOf(choices.dc - totalOf(modifiersOf(choices.attack, overrides))),
    }),
    resolve({ actor, choices, overrides }, _targets, dice) {
      const roll = rollD20(modifiersOf(choices.attack, overrides), actor.id, dice);
      return outcome(actor, sheet, byId[choices.attack].label, [
        ...roll.parts,
        against("DC", choices.dc),
        verdict(roll.total >= choices.dc, "Hit", "Miss"),
      ]);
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
