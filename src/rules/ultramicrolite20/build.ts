import { budget, NO_SHIELD, problemIf, reviewOf, spread } from "../building";
import type { Draft } from "../define-game";
import type { Section } from "../fields";
import type { Review } from "../game";
import { signed, totalOf } from "../rolls";
import { keysOf, section } from "../shape";
import { attacksOf } from "./attacks";
import { mayAdvance } from "./checks";
import {
  ABILITIES,
  type ActorWithSheet,
  armorClass,
  type Options,
  PENALTIES,
  SHEET,
  type Sheet,
  SKILLS,
  will,
} from "./sheet";

const POINTS = 7;

export function newSheet(hero: boolean, options: Options): Draft<Sheet> {
  const abilities = spread(hero ? POINTS + options.extraPoints : 4, keysOf(ABILITIES), options.mostAbility);
  return { ...abilities, ...spread(hero ? POINTS : 4, keysOf(SKILLS), POINTS), weapons: [{}], armor: "leather" };
}

export function review({ sheet, hero }: ActorWithSheet, options: Options): Review {
  const hands = problemIf(sheet.shield !== "none" && sheet.weapons.some((weapon) => weapon.twoHanded), NO_SHIELD);
  if (!hero) return hands;
  const [abilities, skills] = [keysOf(ABILITIES), keysOf(SKILLS)].map((keys) => keys.map((key) => sheet[key]));
  return reviewOf(
    budget("Ability points", POINTS + options.extraPoints, abilities),
    budget("Skill points", POINTS, skills),
    ...keysOf(ABILITIES).flatMap((key) => [
      problemIf(options.leastOne && sheet[key] < 1, `${ABILITIES[key]} must be at least 1 at this table.`),
      problemIf(
        sheet[key] > options.mostAbility,
        `${ABILITIES[key]} is ${sheet[key]}. The most at this table is ${options.mostAbility}.`,
      ),
    ]),
    hands,
  );
}

export function form({ sheet, hero }: ActorWithSheet, options: Options): Section[] {
  const attacks = attacksOf(sheet, options).map(({ label, modifiers }) => [label, signed(totalOf(modifiers))]);
  const immunities = sheet.immunities.map(({ name }) => name).join(", ");
  const saves = hero ? (["savesMade", "savesFailed"] as const) : [];
  const hazards = [...PENALTIES, "exposed", "sheltered", "exposedTurns", "effects", "immunities"] as const;
  const progress = {
    Combats: `${sheet.combats} of 10`,
    Checks: `${sheet.checks} of 10`,
    ...(mayAdvance(sheet, options) && { "Next advance": "Ready" }),
  };
  return [
    section("Health", SHEET, ["wounds", "socialWounds", ...saves, "knockedOut"]),
    section("Abilities", SHEET, keysOf(ABILITIES)),
    section("Skills", SHEET, keysOf(SKILLS), sheet.advances > 0 ? { "Advances add": signed(sheet.advances) } : {}),
    section("Defence", SHEET, ["armor", "shield", "otherArmor", "heavyArmor", "small"], {
      AC: totalOf(armorClass(sheet)),
      Will: totalOf(will(sheet)),
    }),
    section("Attacks", SHEET, ["weapons"], Object.fromEntries(attacks)),
    ...(hero ? [section("Advancement", SHEET, ["combats", "checks", "advances"], progress)] : []),
    section("Hazards", SHEET, hazards, immunities ? { "Immune to": immunities } : {}),
    section("Story", SHEET, ["notes"]),
  ];
}
