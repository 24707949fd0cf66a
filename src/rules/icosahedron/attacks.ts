import { type Refusal, refuse } from "../../refusal";
import { NO_SHIELD } from "../building";
import { NOTHING, outcome } from "../define-game";
import type { Dice } from "../dice/term";
import { type Odds, ONE_ACTION, type Outcome, type Situation } from "../game";
import type { Modifier, ReportPart } from "../report";
import {
  adjusted,
  against,
  chanceOf,
  consequence,
  coverModifiers,
  meanOf,
  modifier,
  overridden,
  type Rolled,
  rollD20,
  rollDice,
  totalOf,
  verdict,
  withModifiers,
} from "../rolls";
import { flag, GM } from "../shape";
import type { Attribute } from "./classes";
import {
  attribute,
  CASTS_WITH,
  damageDie,
  damageReduction,
  defenceOf,
  isDown,
  levelOf,
  slots,
  workingLevels,
  woundedModifiers,
} from "./figures";
import { type Change, hurt, mend } from "./health";
import {
  type ActionRule,
  type Attempt,
  DEFENCES,
  type Defence,
  type Options,
  type Sheet,
  type Spell,
  type TargetWithSheet,
  type Weapon,
} from "./sheet";

const UNARMED: Weapon = { name: "Unarmed", type: "natural", band: "melee", twoHanded: false };

/** The roll to hit, which weapons and spells share. */
interface ToHit {
  modifiers(attempt: Attempt, situation?: Situation): Modifier[];
  odds(attempt: Attempt, target?: TargetWithSheet): Odds | undefined;
  roll(attempt: Attempt, target: TargetWithSheet, dice: Dice): { hit: boolean; parts: ReportPart[] };
}

function toHit(key: Attribute, defence: Defence, extra: readonly Modifier[] = []): ToHit {
  const modifiers = ({ actor: { sheet }, overrides }: Attempt, situation?: Situation): Modifier[] =>
    adjusted(
      [
        levelOf(sheet),
        attribute(sheet, key),
        ...extra,
        ...woundedModifiers(sheet),
        ...coverModifiers(situation?.cover),
      ],
      overrides,
    );
  const needed = ({ options, overrides }: Attempt, target: TargetWithSheet): Modifier[] => {
    const rows = [modifier("base", "Base", options.defenceBase), ...defenceOf(target.sheet, defence)];
    return overridden(
      rows.map((row) => ({ ...row, id: `defence-${row.id}` })),
      overrides,
    );
  };
  return {
    modifiers,
    odds(attempt, target) {
      const rows = target && needed(attempt, target);
      return rows && { defence: rows, chance: chanceOf(totalOf(rows) - totalOf(modifiers(attempt, target.situation))) };
    },
    roll(attempt, target, dice) {
      const roll = rollD20(modifiers(attempt, target.situation), attempt.actor.id, dice);
      const number = totalOf(needed(attempt, target));
      const hit = roll.total >= number;
      return {
        hit,
        parts: [...roll.parts, against(DEFENCES[defence], number, target.id), verdict(hit, "Hit", "Miss")],
      };
    },
  };
}

function effectModifiers({ actor, overrides }: Attempt, own: readonly Modifier[] = []): Modifier[] {
  return overridden(
    [...own, ...woundedModifiers(actor.sheet, "effect-wounded"), modifier("effect-gm", "GM", 0)],
    overrides,
  );
}

function reductionOf({ overrides }: Attempt, target: TargetWithSheet): Modifier[] {
  return overridden([modifier("defence-reduction", "DR", damageReduction(target.sheet))], overrides);
}

function rollEffect(pool: readonly number[], modifiers: readonly Modifier[], roller: string, dice: Dice): Rolled {
  const { total, parts } = withModifiers(rollDice(pool, dice), modifiers, roller);
  return { total: Math.max(0, total), parts };
}

function between({ actor }: Attempt, after: Sheet, target: TargetWithSheet, title: string, change: Change): Outcome {
  const sheets = { ...outcome(actor, after).sheets, ...outcome(target, change.sheet).sheets };
  return { ...NOTHING, sheets, reports: [{ actor: actor.id, target: target.id, title, parts: change.parts }] };
}

const STRIKE = { surprise: flag("The target is surprised", GM) };

function weaponRule(id: string, weapon: Weapon, sheet: Sheet, options: Options): ActionRule<typeof STRIKE> {
  const label = weapon.name.trim() || "Weapon";
  const melee = weapon.band === "melee";
  const mastered = workingLevels(sheet, "mastery").some((level) => level.mastered === weapon.type);
  const backstabs = workingLevels(sheet, "backstab").length > 0;
  const whirls = melee && workingLevels(sheet, "whirlwind").length > 0;
  const attack = toHit(
    melee ? options.meleeAttribute : options.rangedAttribute,
    options.weaponDefence,
    mastered ? [modifier("mastery", "Weapon Mastery", 1)] : [],
  );
  const bonuses = [
    ...(weapon.twoHanded ? [modifier("effect-hands", "Two hands", 2)] : []),
    ...(mastered ? [modifier("effect-mastery", "Weapon Mastery", 2)] : []),
  ];
  const offGuard = ({ choices, inEncounter }: Attempt<{ surprise: boolean }>, situation?: Situation): boolean =>
    choices.surprise || (inEncounter && situation?.targetHasHadTurn === false);

  return {
    id,
    label,
    kind: "attack",
    shape: STRIKE,
    without: backstabs ? [] : ["surprise"],
    preview(attempt, situation) {
      if (weapon.twoHanded && sheet.shield) return refuse("hands-full", NO_SHIELD);
      const doubled = backstabs && offGuard(attempt, situation) ? ", doubled by Backstab" : "";
      const effect = { label: `Damage d${damageDie(sheet)}${doubled}`, modifiers: effectModifiers(attempt, bonuses) };
      return {
        band: weapon.band,
        modifiers: attack.modifiers(attempt, situation),
        effect,
        cost: whirls && sheet.whirling ? {} : ONE_ACTION,
      };
    },
    odds(attempt, target) {
      const odds = attack.odds(attempt, target);
      return odds && target && { ...odds, reduction: reductionOf(attempt, target) };
    },
    expected(attempt, target, chance) {
      const [bonus, reduction] = [effectModifiers(attempt, bonuses), reductionOf(attempt, target)].map(totalOf);
      const times = backstabs && (offGuard(attempt, target.situation) || target.sheet.surprised) ? 2 : 1;
      const dealt = (face: number): number => Math.max(0, Math.max(0, face + bonus) * times - reduction);
      return { harm: chance * meanOf(dealt, [damageDie(sheet)]) };
    },
    resolve(attempt, [target], dice) {
      const { hit, parts } = attack.roll(attempt, target, dice);
      if (!hit) return between(attempt, { ...sheet, whirling: false }, target, label, { sheet: target.sheet, parts });

      const roller = attempt.actor.id;
      const damage = rollEffect([damageDie(sheet)], effectModifiers(attempt, bonuses), roller, dice);
      const stabbed = backstabs && (offGuard(attempt, target.situation) || target.sheet.surprised);
      const reduction = totalOf(reductionOf(attempt, target));
      const struck = hurt(target, Math.max(0, damage.total * (stabbed ? 2 : 1) - reduction), options);
      const whirling = whirls && attempt.inEncounter && isDown(struck.sheet, options) && !isDown(target.sheet, options);
      return between(attempt, { ...sheet, whirling }, target, label, {
        sheet: struck.sheet,
        parts: [
          ...parts,
          ...damage.parts,
          ...(stabbed ? [consequence("Backstab × 2")] : []),
          ...(reduction !== 0 ? [against("DR", reduction, target.id)] : []),
          ...struck.parts,
          ...(whirling ? [consequence("Whirlwind: attack again")] : []),
        ],
      });
    },
  };
}

function noSlot(sheet: Sheet, { source }: Spell): Refusal | undefined {
  const talent = `${source}Spells` as const;
  if (!sheet.levels.some((level) => level.talent === talent))
    return refuse("no-talent", `This needs the talent for ${source} spells.`);
  if (workingLevels(sheet, talent).length === 0) return refuse("armor", `This armor switches ${source} spells off.`);
  return sheet[`${source}Cast`] >= slots(sheet, source)
    ? refuse("no-spells-left", `No ${source} spells are left. A full rest refills them.`)
    : undefined;
}

function spellRule(id: string, spell: Spell, sheet: Sheet, options: Options): ActionRule {
  const label = spell.name.trim() || "Spell";
  const heals = spell.effect === "healing";
  const attack = toHit(CASTS_WITH[spell.source], spell.defence);
  const pool = Array.from({ length: spell.dice }, () => Number(spell.sides));
  return {
    id,
    label,
    kind: "attack",
    verb: "Cast",
    deliberate: true,
    preview(attempt, situation) {
      const effect = {
        label: `${heals ? "Healing" : "Damage"} ${spell.dice}d${spell.sides}`,
        modifiers: effectModifiers(attempt),
      };
      return (
        noSlot(sheet, spell) ?? {
          band: spell.band,
          self: heals,
          modifiers: heals ? [] : attack.modifiers(attempt, situation),
          effect,
          cost: ONE_ACTION,
        }
      );
    },
    odds: heals ? undefined : attack.odds,
    expected(attempt, _target, chance) {
      const bonus = totalOf(effectModifiers(attempt));
      return { [heals ? "healing" : "harm"]: chance * meanOf((total) => Math.max(0, total + bonus), pool) };
    },
    resolve(attempt, [aimedAt], dice) {
      const paid = { ...sheet, [`${spell.source}Cast`]: sheet[`${spell.source}Cast`] + 1, whirling: false };
      const { hit, parts } = heals ? { hit: true, parts: [] } : attack.roll(attempt, aimedAt, dice);
      if (!hit) return between(attempt, paid, aimedAt, label, { sheet: aimedAt.sheet, parts });

      const effect = rollEffect(pool, effectModifiers(attempt), attempt.actor.id, dice);
      const target = aimedAt.id === attempt.actor.id ? { ...aimedAt, sheet: paid } : aimedAt;
      const change = (heals ? mend : hurt)(target, effect.total, options);
      return between(attempt, paid, aimedAt, label, {
        sheet: change.sheet,
        parts: [...parts, ...effect.parts, ...change.parts],
      });
    },
  };
}

export function attackRules(sheet: Sheet, options: Options): ActionRule[] {
  const weapons = sheet.weapons.map((weapon, index) => weaponRule(`weapon-${index}`, weapon, sheet, options));
  return [
    ...(weapons.length > 0 ? weapons : [weaponRule("unarmed", UNARMED, sheet, options)]),
    ...sheet.spells.map((spell, index) => spellRule(`spell-${index}`, spell, sheet, options)),
  ];
}
