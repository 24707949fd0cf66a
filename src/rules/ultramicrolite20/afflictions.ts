import { type D20Roll, oddsOfD20, rollD20 } from "../d20-roll";
import { APPLIED_BY_GM, outcome } from "../define-game";
import { consequence, consequences, modifier, totalOf, verdict } from "../rolls";
import { choice, number, text } from "../shape";
import { ADJUSTMENT, checkRoll, DC } from "./checks";
import {
  ABILITIES,
  type ActionRule,
  type Attempt,
  MOST_MARKS,
  MOST_PENALTY,
  type Sheet,
  skilled,
  THREE,
  will,
} from "./sheet";
import { wound } from "./wounds";

const MENTAL_SAVES = { will: "Will", mind: "Physical + Mind" };
const ON_A_20 = { both: "No symptoms, and immune", spared: "No symptoms", immune: "Immune from now on" };

const AFFLICTION = {
  name: text("Name", { hint: "Immunity goes by this name." }),
  save: choice("Save", { strength: "Physical + Strength", ...MENTAL_SAVES }, "strength"),
  dc: DC,
  adjustment: ADJUSTMENT,
  wounds: number("Wounds on a failure", 1, 0, THREE),
  effect: text("Effect on a failure"),
  lesserWounds: number("Wounds on a success", 0, 0, THREE),
  boon: text("Effect on a success"),
  natural: choice("On a natural 20", ON_A_20, "both"),
};

type Afflicting = Attempt<typeof AFFLICTION>;
type Marks = Sheet["effects"];

function has(marks: Marks, name: string): boolean {
  return marks.some((mark) => mark.name.trim().toLowerCase() === name.toLowerCase());
}

function marked(marks: Marks, name: string): Marks {
  return name === "" || has(marks, name) || marks.length >= MOST_MARKS ? marks : [...marks, { name }];
}

/** `immunizes`: whether a natural 20 counts for anything. */
function affliction(
  id: string,
  label: string,
  immunizes: boolean,
  form: Pick<ActionRule, "shape" | "without">,
): ActionRule<typeof AFFLICTION> {
  const nameOf = ({ choices }: Afflicting): string => choices.name.trim() || label;
  const isImmune = (attempt: Afflicting): boolean => has(attempt.actor.sheet.immunities, nameOf(attempt));
  function rollOf(attempt: Afflicting): D20Roll {
    const { sheet } = attempt.actor;
    const { save, dc, natural } = attempt.choices;
    const own = save === "will" ? [modifier("will", "Will", totalOf(will(sheet)))] : skilled(sheet, "physical", save);
    return { ...checkRoll(attempt, own, dc), passesOn20: immunizes && natural !== "immune" };
  }
  return {
    id,
    label,
    kind: "hazard",
    gmOnly: true,
    ...form,
    preview: (attempt) => ({ modifiers: rollOf(attempt).modifiers, cost: {} }),
    odds: (attempt) => (isImmune(attempt) ? { defence: [], chance: 1 } : oddsOfD20(rollOf(attempt))),
    resolve(attempt, _targets, dice) {
      const { actor, choices } = attempt;
      const name = nameOf(attempt);
      if (isImmune(attempt)) return outcome(actor, actor.sheet, name, [verdict(true, "Immune")]);

      const roll = rollOf(attempt);
      const { face, passed, parts } = rollD20(roll, dice);
      const spared = face === 20 && roll.passesOn20 === true;
      const immune = face === 20 && immunizes && choices.natural !== "spared";
      const harm = wound(actor, spared ? 0 : passed ? choices.lesserWounds : choices.wounds);
      const effect = spared ? "" : (passed ? choices.boon : choices.effect).trim();
      const sheet = {
        ...harm.sheet,
        effects: marked(harm.sheet.effects, effect),
        immunities: marked(harm.sheet.immunities, immune ? name : ""),
      };
      const notes = consequences(effect, spared && "Natural 20: no effects", immune && "Immune from now on");
      return outcome(actor, sheet, name, [...parts, ...harm.parts, ...notes]);
    },
  };
}

const WITHDRAWAL = {
  wounds: number("Wounds", 0, 0, THREE),
  ability: choice("Ability", ABILITIES, "mind"),
  penalty: number("Penalty to it", 1, 0, 5),
};

const withdrawal: ActionRule<typeof WITHDRAWAL> = {
  id: "withdrawal",
  label: "Withdrawal",
  kind: "hazard",
  ...APPLIED_BY_GM,
  shape: WITHDRAWAL,
  resolve({ actor, choices }) {
    const { sheet, parts } = wound(actor, choices.wounds);
    const key = `${choices.ability}Penalty` as const;
    const after = { ...sheet, [key]: Math.min(MOST_PENALTY, sheet[key] + choices.penalty) };
    const penalty = consequence(`${ABILITIES[choices.ability]} −${choices.penalty}`);
    return outcome(actor, after, "Withdrawal", [...parts, penalty]);
  },
};

export const AFFLICTIONS: readonly ActionRule[] = [
  affliction("poison", "Poison", true, { shape: AFFLICTION, without: ["save", "natural"] }),
  affliction("illness", "Illness", true, { shape: AFFLICTION }),
  affliction("psychoactive", "Psychoactive", false, {
    shape: { ...AFFLICTION, save: choice("Save", MENTAL_SAVES, "will"), wounds: { ...AFFLICTION.wounds, initial: 0 } },
    without: ["natural"],
  }),
  withdrawal,
];
