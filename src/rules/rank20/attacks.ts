import { NOTHING, outcome } from "../define-game";
import { ONE_ACTION, type Situation } from "../game";
import type { Modifier } from "../report";
import { adjusted, withModifiers } from "../rolls";
import { choice, flag, GM, number, type Values } from "../shape";
import {
  contest,
  defenceOf,
  fellOrWoke,
  fixedTarget,
  hitsDealt,
  type Opposition,
  oddsAgainst,
  throwDice,
  withHits,
} from "./contest";
import { cannotAfford, RESERVE_DICE, reserveOnly, spend } from "./reserve";
import {
  type ActionRule,
  type Attempt,
  type Options,
  rankModifier,
  type Sheet,
  STATS,
  stat,
  type TargetWithSheet,
  type Weapon,
} from "./sheet";
import { mapModifiers, rowIf, TICKED, tickedModifiers, weaponModifiers } from "./tactics";

export const NAMED_TARGET = number("Target", 0, 0, 99, { ...GM, hint: "0 uses the defence. Players see this number." });

const UNARMED: Weapon = {
  name: "Unarmed",
  kind: "improvised",
  band: "melee",
  light: false,
  masterwork: false,
  magical: false,
};

const ATTACK = {
  extraHits: number("Extra hits", 0, 0, 9),
  reserveDice: RESERVE_DICE,
  target: NAMED_TARGET,
  ...TICKED,
};
type Attacking = Attempt<Values<typeof ATTACK>>;

function opposition(attempt: Attacking, target: TargetWithSheet): Opposition {
  return attempt.choices.target > 0
    ? fixedTarget(attempt.choices.target, attempt.overrides)
    : defenceOf(target, true, attempt);
}

function attackRule(id: string, weapon: Weapon, options: Options): ActionRule<typeof ATTACK> {
  const label = weapon.name.trim() || "Weapon";
  function modifiersOf({ actor, choices, foes, overrides }: Attacking, situation?: Situation): Modifier[] {
    const extraHits = rowIf(choices.extraHits > 0, "extra-hits", "Extra hits", -4 * choices.extraHits);
    const rows = [
      ...weaponModifiers(actor.sheet, weapon, options),
      ...extraHits,
      ...tickedModifiers(choices),
      ...mapModifiers(foes, situation),
    ];
    return adjusted(rows, overrides);
  }
  return {
    id,
    label,
    kind: "attack",
    shape: ATTACK,
    without: reserveOnly(options),
    preview: (attempt, situation) =>
      cannotAfford(attempt.actor.sheet, attempt.choices.reserveDice) ?? {
        band: weapon.band,
        modifiers: modifiersOf(attempt, situation),
        cost: ONE_ACTION,
      },
    odds: (attempt, target) =>
      target && oddsAgainst(attempt, modifiersOf(attempt, target.situation), opposition(attempt, target)),
    expected: ({ choices }, _target, chance) => ({ harm: chance * (1 + choices.extraHits) }),
    resolve(attempt, [target], dice) {
      const { actor, choices } = attempt;
      const roll = withModifiers(
        throwDice(actor, dice, choices.reserveDice),
        modifiersOf(attempt, target.situation),
        actor.id,
      );
      const { won, parts, guarded = target.sheet } = contest(actor, roll, opposition(attempt, target), dice);
      const hits = won ? 1 + choices.extraHits : 0;
      const struck = withHits(guarded, hits);
      return {
        ...NOTHING,
        sheets: {
          ...outcome(actor, spend(actor.sheet, choices.reserveDice)).sheets,
          ...outcome(target, struck).sheets,
        },
        reports: [
          {
            actor: actor.id,
            target: target.id,
            title: label,
            parts: [...parts, ...hitsDealt(hits), ...fellOrWoke(target.sheet, struck)],
          },
        ],
      };
    },
  };
}

export function weaponRules(sheet: Sheet, options: Options): ActionRule[] {
  return sheet.weapons.map((weapon, index) => attackRule(`weapon-${index}`, weapon, options));
}

export function unarmedRule(options: Options): ActionRule {
  return attackRule("unarmed", UNARMED, options);
}

const SUITS = { expert: "An Expert (a skill)", warrior: "A Warrior", adept: "An Adept", none: "No class" };

export function checkRule(options: Options): ActionRule {
  const { wil: _, ...withoutWil } = STATS;
  const shape = {
    stat: choice("Stat", (options.reserve ? STATS : withoutWil) as typeof STATS, "dex"),
    suits: choice("Work for", SUITS, "expert"),
    target: number("Target", 15, 1, 99),
    reserveDice: RESERVE_DICE,
    specialty: flag("Uses a prestige skill", { rollerChooses: true }),
    ...TICKED,
  };
  function modifiersOf({ actor: { sheet }, choices, overrides }: Attempt<Values<typeof shape>>): Modifier[] {
    const rank = rankModifier(sheet, choices.specialty && sheet.specialty === "skill", sheet.class === choices.suits);
    return adjusted([stat(sheet, choices.stat), rank, ...tickedModifiers(choices)], overrides);
  }
  const rule: ActionRule<typeof shape> = {
    id: "check",
    label: "Check",
    kind: "check",
    shape,
    without: reserveOnly(options),
    preview: (attempt) =>
      cannotAfford(attempt.actor.sheet, attempt.choices.reserveDice) ?? {
        modifiers: modifiersOf(attempt),
        cost: ONE_ACTION,
      },
    odds: (attempt) => ({
      ...oddsAgainst(attempt, modifiersOf(attempt), fixedTarget(attempt.choices.target, {})),
      defence: [],
    }),
    resolve(attempt, _targets, dice) {
      const { actor, choices } = attempt;
      const roll = withModifiers(throwDice(actor, dice, choices.reserveDice), modifiersOf(attempt), actor.id);
      const { parts } = contest(actor, roll, fixedTarget(choices.target, {}), dice, ["Success", "Failure"]);
      return outcome(actor, spend(actor.sheet, choices.reserveDice), `${STATS[choices.stat]} check`, parts);
    },
  };
  return rule;
}
