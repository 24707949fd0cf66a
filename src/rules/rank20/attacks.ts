import { counted } from "../../words";
import { exchange, outcome } from "../define-game";
import { ONE_ACTION, type Situation } from "../game";
import type { Modifier } from "../report";
import { adjusted, consequences, modifierIf } from "../rolls";
import { choice, flag, GM, number, type Values } from "../shape";
import type { Sides } from "./contest";
import { contest, defenceOf, fixedTarget, oddsAgainst, throwDice } from "./contest";
import { fellOrWoke, withHits } from "./hits";
import { mapModifiers, TICKED, tickedModifiers, weaponModifiers } from "./modifiers";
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

function attackRule(id: string, weapon: Weapon, options: Options): ActionRule<typeof ATTACK> {
  const label = weapon.name.trim() || "Weapon";
  function modifiersOf({ actor, choices, foes, overrides }: Attacking, situation?: Situation): Modifier[] {
    const extraHits = modifierIf(choices.extraHits > 0, "extra-hits", "Extra hits", -4 * choices.extraHits);
    const rows = [
      ...weaponModifiers(actor.sheet, weapon, options),
      ...extraHits,
      ...tickedModifiers(choices),
      ...mapModifiers(foes, situation),
    ];
    return adjusted(rows, overrides);
  }

  function sidesOf(attempt: Attacking, target: TargetWithSheet): Sides {
    const { actor, choices, overrides } = attempt;
    const opposition = choices.target > 0 ? fixedTarget(choices.target, overrides) : defenceOf(target, true, attempt);
    return { actor, bonuses: modifiersOf(attempt, target.situation), opposition };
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
    odds: (attempt, target) => target && oddsAgainst(sidesOf(attempt, target), attempt.choices.reserveDice),
    expected: ({ choices }, _target, chance) => ({ harm: chance * (1 + choices.extraHits) }),
    resolve(attempt, [target], dice) {
      const { actor, choices } = attempt;
      const thrown = throwDice(actor, dice, choices.reserveDice);
      const { won, parts, guarded = target.sheet } = contest(sidesOf(attempt, target), thrown, dice);
      const hits = won ? 1 + choices.extraHits : 0;
      const sheet = withHits(guarded, hits);
      const news = consequences(won && counted(hits, "hit"), fellOrWoke(target.sheet, sheet));
      const paid = spend(actor.sheet, choices.reserveDice);
      return exchange(actor, paid, target, label, { sheet, parts: [...parts, ...news] });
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
  function sidesOf({ actor, choices, overrides }: Attempt<Values<typeof shape>>): Sides {
    const { sheet } = actor;
    const rank = rankModifier(sheet, choices.specialty && sheet.specialty === "skill", sheet.class === choices.suits);
    const bonuses = adjusted([stat(sheet, choices.stat), rank, ...tickedModifiers(choices)], overrides);
    return { actor, bonuses, opposition: fixedTarget(choices.target, {}) };
  }
  const rule: ActionRule<typeof shape> = {
    id: "check",
    label: "Check",
    kind: "check",
    shape,
    without: reserveOnly(options),
    preview: (attempt) =>
      cannotAfford(attempt.actor.sheet, attempt.choices.reserveDice) ?? {
        modifiers: sidesOf(attempt).bonuses,
        cost: ONE_ACTION,
      },
    odds: (attempt) => ({ ...oddsAgainst(sidesOf(attempt), attempt.choices.reserveDice), defence: [] }),
    resolve(attempt, _targets, dice) {
      const { actor, choices } = attempt;
      const thrown = throwDice(actor, dice, choices.reserveDice);
      const { parts } = contest(sidesOf(attempt), thrown, dice, ["Success", "Failure"]);
      return outcome(actor, spend(actor.sheet, choices.reserveDice), `${STATS[choices.stat]} check`, parts);
    },
  };
  return rule;
}
