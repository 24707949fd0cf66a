import { refuse } from "../../refusal";
import type { Change } from "../define-game";
import { APPLIED_BY_GM, outcome } from "../define-game";
import { type Moment, ONE_ACTION, type Outcome, type Status, type Track } from "../game";
import { consequence, consequences, totalOf } from "../rolls";
import { flag, keysOf, number } from "../shape";
import { CASTS_WITH, damageReduction, defenceOf, hitPoints, isDown, isTrained, slots } from "./figures";
import { type ActionRule, type ActorWithSheet, MOST_DAMAGE, type Options, type Sheet } from "./sheet";

export function settle(sheet: Sheet): Sheet {
  return {
    ...sheet,
    wounded: sheet.wounded && sheet.damage > 0,
    roundDamage: sheet.damage > 0 ? sheet.roundDamage : 0,
  };
}

/** `amount` is after DR, which it would give away. */
export function hurt({ id, sheet: before }: ActorWithSheet, amount: number, options: Options): Change<Sheet> {
  const roundDamage = Math.min(MOST_DAMAGE, before.roundDamage + amount);
  const wounded = before.wounded || (amount > 0 && roundDamage >= totalOf(defenceOf(before, "fortitude")));
  const sheet = {
    ...before,
    damage: Math.min(hitPoints(before, options), before.damage + amount),
    roundDamage,
    wounded,
  };
  const fell = isDown(sheet, options) && !isDown(before, options);
  const news = consequences(wounded && !before.wounded && "Wounded", fell && "Down");
  return { sheet, parts: [consequence(`${amount} damage`, id), ...news] };
}

export function mend({ id, sheet: before }: ActorWithSheet, amount: number, options: Options): Change<Sheet> {
  const taken = Math.min(before.damage, hitPoints(before, options));
  const sheet = settle({ ...before, damage: Math.max(0, taken - amount) });
  const recovered = consequences(before.wounded && !sheet.wounded && "No longer Wounded");
  return { sheet, parts: [consequence(`${taken - sheet.damage} healed`, id), ...recovered] };
}

const AMOUNT = { amount: number("Hit points", 1, 1, 999) };
const HARM = { ...AMOUNT, reduced: flag("DR applies") };

export const heal: ActionRule<typeof AMOUNT> = {
  id: "heal",
  label: "Heal",
  kind: "other",
  ...APPLIED_BY_GM,
  shape: AMOUNT,
  resolve({ actor, choices, options }) {
    const { sheet, parts } = mend(actor, choices.amount, options);
    return outcome(actor, sheet, "Heal", parts);
  },
};

export const harm: ActionRule<typeof HARM> = {
  id: "harm",
  label: "Take damage",
  kind: "hazard",
  ...APPLIED_BY_GM,
  shape: HARM,
  resolve({ actor, choices, options }) {
    const reduction = choices.reduced ? damageReduction(actor.sheet) : 0;
    const { sheet, parts } = hurt(actor, Math.max(0, choices.amount - reduction), options);
    return outcome(actor, sheet, "Damage", parts);
  },
};

export const secondWind: ActionRule = {
  id: "second-wind",
  label: "Second Wind",
  kind: "other",
  preview({ actor: { sheet } }) {
    if (!isTrained(sheet, "endurance")) return refuse("untrained", "Second Wind needs training in Endurance.");
    if (sheet.winded) return refuse("spent", "Second Wind works once an encounter.");
    return sheet.damage > 0 ? { modifiers: [], cost: ONE_ACTION } : refuse("unhurt", "There is no damage to heal.");
  },
  resolve({ actor, options }) {
    const share = Math.floor((hitPoints(actor.sheet, options) * options.secondWind) / 100);
    const { sheet, parts } = mend(actor, Math.max(1, share), options);
    return outcome(actor, { ...sheet, winded: true, whirling: false }, "Second Wind", parts);
  },
};

export function pass(moment: Moment, actor: ActorWithSheet, options: Options): Outcome {
  const { sheet } = actor;
  const newRound = { ...sheet, roundDamage: 0, whirling: false };
  switch (moment) {
    case "turn-start":
      return outcome(actor, { ...sheet, surprised: false });
    case "move":
    case "turn-end":
      return outcome(actor, { ...sheet, whirling: false });
    case "round-end":
    case "day":
      return outcome(actor, newRound);
    case "encounter-start":
      return outcome(actor, { ...newRound, winded: false });
    case "encounter-end":
      return outcome(actor, { ...newRound, surprised: false });
    case "rest": {
      const healed = options.restHeals && sheet.damage > 0;
      const rested = { ...newRound, damage: healed ? 0 : sheet.damage, winded: false, clericCast: 0, mageCast: 0 };
      return outcome(actor, settle(rested), "Rested", consequences(healed && "Fully healed"));
    }
  }
}

export function status({ sheet, hero }: ActorWithSheet, options: Options): Status {
  const down = isDown(sheet, options);
  const names = [
    down && "Down",
    sheet.wounded && "Wounded",
    sheet.surprised && "Surprised",
    sheet.whirling && "Whirlwind",
    hero && sheet.earned > sheet.levels.length && "Level to add",
  ];
  const spells = keysOf(CASTS_WITH).map(
    (source): Track => ({
      label: source === "mage" ? "Mage spells cast" : "Cleric spells cast",
      taken: sheet[`${source}Cast`],
      of: slots(sheet, source),
    }),
  );
  return {
    tracks: [
      { label: "Damage", taken: sheet.damage, of: hitPoints(sheet, options) },
      ...spells.filter((track) => track.of),
    ],
    // How much got through would give away DR.
    publicTracks: [{ label: "Hurt", taken: Math.min(1, sheet.damage) }],
    conditions: names.flatMap((name) => (name ? [{ name }] : [])),
    down,
    small: sheet.small || sheet.race === "gnome",
    heavyArmor: sheet.armor === "heavy",
    rateBonus: sheet.wounded ? -1 : 0,
  };
}
