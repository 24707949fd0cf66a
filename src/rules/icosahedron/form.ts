import type { Section } from "../fields";
import { signed, totalOf } from "../rolls";
import { keysOf, section } from "../shape";
import { ATTRIBUTES, SKILLS, TALENTS } from "./classes";
import {
  attribute,
  damageDie,
  damageReduction,
  defenceOf,
  hitPoints,
  scoreOf,
  skillModifiers,
  slots,
  spellSources,
  switchedOff,
} from "./figures";
import { type ActorWithSheet, DEFENCES, type Options, SHEET, spellsFrom } from "./sheet";

export function form({ sheet, hero }: ActorWithSheet, options: Options): Section[] {
  const scores = keysOf(ATTRIBUTES).map((key) => [
    key.toUpperCase(),
    `${scoreOf(sheet, key)} (${signed(attribute(sheet, key).value)})`,
  ]);
  const skills = keysOf(SKILLS).map((skill) => [
    SKILLS[skill].label,
    signed(totalOf(skillModifiers(sheet, skill, options))),
  ]);
  const defences = keysOf(DEFENCES).map((defence) => [DEFENCES[defence], totalOf(defenceOf(sheet, defence))]);
  const off = switchedOff(sheet);
  const sources = spellSources(sheet);
  const cast = sources.map((source) => `${source}Cast` as const);
  const hasSecondSkill = sheet.levels.length >= 4 || sheet.secondSkill !== "none";
  const magic = sources.map((source) => [`${TALENTS[`${source}Spells`]} a rest`, slots(sheet, source)]);
  return [
    section("Health", SHEET, ["damage", "roundDamage", "wounded", "surprised", "winded", ...cast]),
    {
      ...section("Attributes", SHEET, [...keysOf(ATTRIBUTES), "race", "raised", "lowered"], Object.fromEntries(scores)),
      swaps: sheet.rolls.length > 0 ? keysOf(ATTRIBUTES) : [],
    },
    section("Classes and talents", SHEET, [...(hero ? (["earned"] as const) : []), "levels"], {
      Level: sheet.levels.length,
      "Hit points": hitPoints(sheet, options),
    }),
    section("Skills", SHEET, hasSecondSkill ? ["skill", "secondSkill"] : ["skill"], Object.fromEntries(skills)),
    section("Defence", SHEET, hero ? ["armor", "shield"] : ["armor", "shield", "small"], {
      ...Object.fromEntries(defences),
      DR: damageReduction(sheet),
      ...(off.length > 0 && { "Armor switches off": off.join(", ") }),
    }),
    section("Attacks", SHEET, ["weapons"], { Damage: `d${damageDie(sheet)}` }),
    ...(sources.length + sheet.spells.length > 0
      ? [section("Magic", { spells: spellsFrom(sources.at(0) ?? "mage") }, ["spells"], Object.fromEntries(magic))]
      : []),
    section("Story", SHEET, ["notes"]),
  ];
}
