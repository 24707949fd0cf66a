import { type Refusal, refuse } from "../../refusal";
import { NO_SHIELD } from "../building";
import { type D20Roll, oddsOfD20, rollD20 } from "../d20-roll";
import { exchange } from "../define-game";
import type { Dice } from "../dice/term";
import { ONE_ACTION, type Situation } from "../game";
import type { Modifier } from "../report";
import {
  adjusted,
  against,
  consequences,
  coverModifiers,
  defending,
  meanOf,
  modifier,
  modifierIf,
  overridden,
  type Rolled,
  rollDice,
  totalOf,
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
  spellSources,
  workingLevels,
  woundedModifiers,
} from "./figures";
import { hurt, mend } from "./health";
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

/** What a weapon or a spell adds to its roll to hit, and which defence that must meet. */
interface ToHit {
  readonly uses: Attribute;
  readonly defence: Defence;
  readonly extra: readonly Modifier[];
}

function modifiersOf({ uses, extra }: ToHit, { actor: { sheet }, overrides }: Attempt, at?: Situation): Modifier[] {
  const own = [levelOf(sheet), attribute(sheet, uses), ...extra, ...woundedModifiers(sheet)];
  return adjusted([...own, ...coverModifiers(at?.cover)], overrides);
}

function rollAt(toHit: ToHit, attempt: Attempt, target: TargetWithSheet): D20Roll {
  const rows = [modifier("base", "Base", attempt.options.defenceBase), ...defenceOf(target.sheet, toHit.defence)];
  const defence = overridden(rows.map(defending), attempt.overrides);
  const [modifiers, needs] = [modifiersOf(toHit, attempt, target.situation), totalOf(defence)];
  return {
    roller: attempt.actor.id,
    modifiers,
    needs,
    defence,
    against: against(DEFENCES[toHit.defence], needs, target.id),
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

const STRIKE = { surprise: flag("The target is surprised", GM) };

function weaponRule(id: string, weapon: Weapon, sheet: Sheet, options: Options): ActionRule<typeof STRIKE> {
  const label = weapon.name.trim() || "Weapon";
  const melee = weapon.band === "melee";
  const mastered = workingLevels(sheet, "mastery").some((level) => level.mastered === weapon.type);
  const backstabs = workingLevels(sheet, "backstab").length > 0;
  const whirls = melee && workingLevels(sheet, "whirlwind").length > 0;
  const toHit: ToHit = {
    uses: melee ? options.meleeAttribute : options.rangedAttribute,
    defence: options.weaponDefence,
    extra: modifierIf(mastered, "mastery", "Weapon Mastery", 1),
  };
  const bonuses = [
    ...modifierIf(weapon.twoHanded, "effect-hands", "Two hands", 2),
    ...modifierIf(mastered, "effect-mastery", "Weapon Mastery", 2),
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
        modifiers: modifiersOf(toHit, attempt, situation),
        effect,
        cost: whirls && sheet.whirling ? {} : ONE_ACTION,
      };
    },
    odds: (attempt, target) =>
      target && { ...oddsOfD20(rollAt(toHit, attempt, target)), reduction: reductionOf(attempt, target) },
    expected(attempt, target, chance) {
      const [bonus, reduction] = [effectModifiers(attempt, bonuses), reductionOf(attempt, target)].map(totalOf);
      const times = backstabs && (offGuard(attempt, target.situation) || target.sheet.surprised) ? 2 : 1;
      const dealt = (face: number): number => Math.max(0, Math.max(0, face + bonus) * times - reduction);
      return { harm: chance * meanOf(dealt, [damageDie(sheet)]) };
    },
    resolve(attempt, [target], dice) {
      const { actor } = attempt;
      const { passed, parts } = rollD20(rollAt(toHit, attempt, target), dice, "Hit", "Miss");
      if (!passed) return exchange(actor, { ...sheet, whirling: false }, target, label, { sheet: target.sheet, parts });

      const damage = rollEffect([damageDie(sheet)], effectModifiers(attempt, bonuses), actor.id, dice);
      const stabbed = backstabs && (offGuard(attempt, target.situation) || target.sheet.surprised);
      const reduction = totalOf(reductionOf(attempt, target));
      const struck = hurt(target, Math.max(0, damage.total * (stabbed ? 2 : 1) - reduction), options);
      const whirling = whirls && attempt.inEncounter && isDown(struck.sheet, options) && !isDown(target.sheet, options);
      return exchange(actor, { ...sheet, whirling }, target, label, {
        sheet: struck.sheet,
        parts: [
          ...parts,
          ...damage.parts,
          ...consequences(stabbed && "Backstab × 2"),
          ...(reduction !== 0 ? [against("DR", reduction, target.id)] : []),
          ...struck.parts,
          ...consequences(whirling && "Whirlwind: attack again"),
        ],
      });
    },
  };
}

function noSlot(sheet: Sheet, { source }: Spell): Refusal | undefined {
  if (!spellSources(sheet).includes(source)) return refuse("no-talent", `This needs the talent for ${source} spells.`);
  if (workingLevels(sheet, `${source}Spells`).length === 0)
    return refuse("armor", `This armor switches ${source} spells off.`);
  return sheet[`${source}Cast`] >= slots(sheet, source)
    ? refuse("no-spells-left", `No ${source} spells are left. A full rest refills them.`)
    : undefined;
}

function spellRule(id: string, spell: Spell, sheet: Sheet, options: Options): ActionRule {
  const label = spell.name.trim() || "Spell";
  const heals = spell.effect === "healing";
  const toHit: ToHit = { uses: CASTS_WITH[spell.source], defence: spell.defence, extra: [] };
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
          modifiers: heals ? [] : modifiersOf(toHit, attempt, situation),
          effect,
          cost: ONE_ACTION,
        }
      );
    },
    odds: (attempt, target) => (target && !heals ? oddsOfD20(rollAt(toHit, attempt, target)) : undefined),
    expected(attempt, _target, chance) {
      const bonus = totalOf(effectModifiers(attempt));
      return { [heals ? "healing" : "harm"]: chance * meanOf((total) => Math.max(0, total + bonus), pool) };
    },
    resolve(attempt, [aimedAt], dice) {
      const paid = { ...sheet, [`${spell.source}Cast`]: sheet[`${spell.source}Cast`] + 1, whirling: false };
      const { actor } = attempt;
      const { passed = true, parts = [] } = heals ? {} : rollD20(rollAt(toHit, attempt, aimedAt), dice, "Hit", "Miss");
      if (!passed) return exchange(actor, paid, aimedAt, label, { sheet: aimedAt.sheet, parts });

      const effect = rollEffect(pool, effectModifiers(attempt), actor.id, dice);
      const target = aimedAt.id === actor.id ? { ...aimedAt, sheet: paid } : aimedAt;
      const change = (heals ? mend : hurt)(target, effect.total, options);
      return exchange(actor, paid, aimedAt, label, { ...change, parts: [...parts, ...effect.parts, ...change.parts] });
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
