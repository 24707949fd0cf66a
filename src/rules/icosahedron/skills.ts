import { refuse } from "../../refusal";
import { type D20Roll, oddsOfD20, rollD20 } from "../d20-roll";
import { FREE, outcome } from "../define-game";
import { ONE_ACTION } from "../game";
import { adjusted } from "../rolls";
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

function rollOf({ actor, choices, options, overrides }: Attempt<Values<typeof CHECK>>): D20Roll {
  const modifiers = adjusted(skillModifiers(actor.sheet, USES[choices.use].skill, options), overrides);
  return { roller: actor.id, modifiers, needs: choices.dc };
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
    return { modifiers: rollOf(attempt).modifiers, cost: ONE_ACTION };
  },
  odds: (attempt) => oddsOfD20(rollOf(attempt)),
  resolve(attempt, _targets, dice) {
    const { actor, choices } = attempt;
    return outcome(actor, { ...actor.sheet, whirling: false }, choices.use, rollD20(rollOf(attempt), dice).parts);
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
