import { refuse } from "../../refusal";
import { FREE, outcome } from "../define-game";
import { ONE_ACTION } from "../game";
import type { Modifier } from "../report";
import { adjusted, against, chanceOf, rollD20, totalOf, verdict } from "../rolls";
import { choice, keysOf, number, type Values } from "../shape";
import { SKILLS } from "./classes";
import { isTrained, skillModifiers, works } from "./figures";
import { secondWind } from "./health";
import type { ActionRule, Attempt, Sheet } from "./sheet";

const USES = Object.fromEntries(
  keysOf(SKILLS)
    .flatMap((skill) =>
      SKILLS[skill].uses.map((name, index, all) => {
        const trainedOnly = index === all.length - 1;
        return { name, skill, trainedOnly, label: `${SKILLS[skill].label}: ${name}${trainedOnly ? " (trained)" : ""}` };
      }),
    )
    .filter((use) => use.name !== secondWind.label)
    .map((use) => [use.name, use]),
);

const CHECK = { use: choice("Skill", USES, "Perception"), dc: number("DC", 15, 1, 99) };

function modifiersOf({ actor: { sheet }, choices, options, overrides }: Attempt<Values<typeof CHECK>>): Modifier[] {
  return adjusted(skillModifiers(sheet, USES[choices.use].skill, options), overrides);
}

export const check: ActionRule<typeof CHECK> = {
  id: "check",
  label: "Skill check",
  kind: "check",
  shape: CHECK,
  preview(attempt) {
    const { name, skill, trainedOnly } = USES[attempt.choices.use];
    if (trainedOnly && !isTrained(attempt.actor.sheet, skill))
      return refuse("untrained", `${name} needs training in ${SKILLS[skill].label}.`);
    return { modifiers: modifiersOf(attempt), cost: ONE_ACTION };
  },
  odds: (attempt) => ({ defence: [], chance: chanceOf(attempt.choices.dc - totalOf(modifiersOf(attempt))) }),
  resolve(attempt, _targets, dice) {
    const { actor, choices } = attempt;
    const roll = rollD20(modifiersOf(attempt), actor.id, dice);
    return outcome(actor, { ...actor.sheet, whirling: false }, choices.use, [
      ...roll.parts,
      against("DC", choices.dc),
      verdict(roll.total >= choices.dc),
    ]);
  },
};

/** Using a talent that a player wrote puts it in the log, for the GM to rule on. */
export function writtenTalents(sheet: Sheet): ActionRule[] {
  return sheet.levels.flatMap((level, index): ActionRule[] => {
    if (level.talent !== "written") return [];
    const label = level.name.trim() || "Talent";
    return [
      {
        id: `talent-${index}`,
        label,
        kind: "other",
        preview: () => (works(sheet, level) ? FREE : refuse("armor", `This armor switches ${label} off.`)),
        resolve: ({ actor }) =>
          outcome(actor, { ...sheet, whirling: false }, label, [
            { kind: "text", text: level.does.trim() || "Uses this talent." },
          ]),
      },
    ];
  });
}
