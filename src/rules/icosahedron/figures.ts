import { sum } from "../../numbers";
import type { Modifier } from "../report";
import { modifier, modifierIf } from "../rolls";
import { keysOf } from "../shape";
import { ARMOR, type Attribute, CLASSES, RACES, SKILLS, type Skill, TALENTS, type Talent } from "./classes";
import type { Defence, Level, Options, Sheet, Spell } from "./sheet";

const DEFENDED_BY: Record<Defence, readonly Attribute[]> = {
  reflexes: ["dex", "int"],
  fortitude: ["con", "str"],
  willpower: ["wis", "chr"],
};

export const CASTS_WITH = { cleric: "wis", mage: "int" } as const;

export function scoreOf(sheet: Sheet, key: Attribute): number {
  const chosen = sheet.race === "human" ? Number(sheet.raised === key) - Number(sheet.lowered === key) : 0;
  return sheet[key] + (RACES[sheet.race].shifts[key] ?? 0) + chosen;
}

/** Scores from 9 to 12 are worth 0, and the table goes on by twos each way. */
export function attribute(sheet: Sheet, key: Attribute): Modifier {
  const score = scoreOf(sheet, key);
  const value = score > 12 ? Math.ceil((score - 12) / 2) : Math.min(0, Math.floor((score - 9) / 2));
  return modifier(key, key.toUpperCase(), value);
}

export function levelOf(sheet: Sheet): Modifier {
  return modifier("level", "Level", sheet.levels.length);
}

export function defenceOf(sheet: Sheet, defence: Defence): Modifier[] {
  return [levelOf(sheet), ...DEFENDED_BY[defence].map((key) => attribute(sheet, key))];
}

export function hitPoints(sheet: Sheet, options: Options): number {
  const gains = sheet.levels.map((level, index) => {
    const { die } = CLASSES[level.class];
    const whole = options[index === 0 ? "firstLevel" : "laterLevels"] === "full";
    return Math.max(1, (whole ? die : die / 2 + 1) + attribute(sheet, "con").value);
  });
  return sum(gains);
}

export function isDown(sheet: Sheet, options: Options): boolean {
  return sheet.damage >= hitPoints(sheet, options);
}

export function damageDie(sheet: Sheet): number {
  return Math.max(...sheet.levels.map((level) => CLASSES[level.class].die));
}

export function damageReduction(sheet: Sheet): number {
  return ARMOR[sheet.armor].dr + Number(sheet.shield);
}

/** Whether the sheet's armor lets this level's talent work. */
export function works(sheet: Sheet, level: Level): boolean {
  return ARMOR[sheet.armor].dr <= ARMOR[CLASSES[level.class].armor].dr;
}

/** The names of the talents that the sheet's armor stops. */
export function switchedOff(sheet: Sheet): string[] {
  const stopped = sheet.levels.filter((level) => level.talent !== "none" && !works(sheet, level));
  return [...new Set(stopped.map(({ talent, name }) => (talent === "written" && name.trim()) || TALENTS[talent]))];
}

export function workingLevels(sheet: Sheet, talent: Talent): Level[] {
  return sheet.levels.filter((level) => level.talent === talent && works(sheet, level));
}

/** Those that it has the talent for, whether or not its armor lets that work. */
export function spellSources({ levels }: Sheet): Spell["source"][] {
  return keysOf(CASTS_WITH).filter((source) => levels.some(({ talent }) => talent === `${source}Spells`));
}

export function slots(sheet: Sheet, source: Spell["source"]): number {
  return workingLevels(sheet, `${source}Spells`).length * Math.max(0, attribute(sheet, CASTS_WITH[source]).value);
}

export function isTrained(sheet: Sheet, skill: Skill): boolean {
  return sheet.skill === skill || sheet.secondSkill === skill;
}

export function woundedModifiers(sheet: Sheet, id = "wounded"): Modifier[] {
  return modifierIf(sheet.wounded, id, "Wounded", -1);
}

export function skillModifiers(sheet: Sheet, skill: Skill, options: Options): Modifier[] {
  const trained = modifierIf(isTrained(sheet, skill), "trained", "Trained", options.trainedBonus);
  return [attribute(sheet, SKILLS[skill].attribute), ...trained, ...woundedModifiers(sheet)];
}
