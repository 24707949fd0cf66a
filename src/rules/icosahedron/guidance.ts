import { ARMOR, ATTRIBUTES, CLASSES, offersTalent, TALENTS } from "./classes";
import { attribute, CASTS_WITH, spellSources, switchedOff } from "./figures";
import type { Sheet } from "./sheet";

/** A change of class brings a talent and a skill that the class offers; a first class, armor that it can use. */
export function follow(before: Sheet, after: Sheet): Partial<Sheet> {
  const index = after.levels.findIndex((level, i) => level.class !== before.levels.at(i)?.class);
  if (index < 0 || after.levels.length !== before.levels.length) return {};
  const level = after.levels[index];
  const { talents, skills, armor } = CLASSES[level.class];
  const levels = after.levels.with(index, offersTalent(level) ? level : { ...level, talent: talents[0] });
  return {
    levels,
    ...(index === 0 && !skills.includes(after.skill) && { skill: skills[0] }),
    ...(levels.length === 1 && ARMOR[after.armor].dr > ARMOR[armor].dr && { armor }),
  };
}

export function adviceOn(sheet: Sheet): string[] {
  const off = switchedOff(sheet);
  const magic = spellSources(sheet).flatMap((source) => {
    const talent = `${source}Spells` as const;

    const key = CASTS_WITH[source];
    if (attribute(sheet, key).value < 1) return `${TALENTS[talent]} gives no spells until ${ATTRIBUTES[key]} is 13.`;
    return sheet.spells.some((spell) => spell.source === source) ? [] : `Add a ${source} spell, under Magic.`;
  });
  return [...(off.length > 0 ? [`This armor switches off ${off.join(", ")}.`] : []), ...magic];
}
