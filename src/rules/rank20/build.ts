import { budget, problemIf, reviewOf, spread } from "../building";
import type { Draft } from "../define-game";
import type { Section } from "../fields";
import type { Review } from "../game";
import { signed, totalOf } from "../rolls";
import { section } from "../shape";
import { defenceModifiers, weaponModifiers } from "./modifiers";
import {
  type ActorWithSheet,
  canCast,
  castingRank,
  type Options,
  rankModifier,
  SHEET,
  type Sheet,
  type Stat,
  stat,
} from "./sheet";
import { spellModifiers } from "./spells";

function statsOf(options: Options): Stat[] {
  return options.reserve ? ["str", "dex", "int", "wil"] : ["str", "dex", "int"];
}

function pointsOf(options: Options): number {
  return options.reserve ? options.pointsWithWil : options.points;
}

export function newSheet(hero: boolean, options: Options): Draft<Sheet> {
  const gear = { weapons: [{}], armor: "light" } as const;
  return hero ? { ...spread(pointsOf(options), statsOf(options), 6), ...gear } : { str: 2, dex: 2, rank: 2, ...gear };
}

export function review({ sheet, hero }: ActorWithSheet, options: Options): Review {
  if (!hero) return reviewOf();
  const stats = statsOf(options).map((key) => sheet[key]);
  return reviewOf(
    budget("Stat points", pointsOf(options), stats),
    problemIf(
      sheet.spells.length > 0 && !canCast(sheet),
      "Only an Adept starts with magic. Remove the spells, or change class.",
    ),
  );
}

export function form({ sheet }: ActorWithSheet, options: Options): Section[] {
  const rank = (prestige: boolean, ofClass: boolean): string => signed(rankModifier(sheet, prestige, ofClass).value);
  const ranks = {
    [sheet.className || "Class"]: rank(false, true),
    "Cross-class": rank(false, false),
    ...(sheet.specialty !== "none" && { [sheet.prestigeName || "Prestige"]: rank(true, false) }),
  };
  const casting = [stat(sheet, "int"), castingRank(sheet)];
  const spells = sheet.spells.map((spell) => [spell.name, signed(totalOf([...casting, ...spellModifiers(spell)]))]);
  const weapons = sheet.weapons.map((weapon) => [
    weapon.name,
    signed(totalOf(weaponModifiers(sheet, weapon, options))),
  ]);
  const defence = (geared: boolean): string => signed(totalOf(defenceModifiers(sheet, options, geared)));
  const spent = options.reserve
    ? (["reserveSpent", "guardDice"] as const)
    : canCast(sheet)
      ? (["spellsCast"] as const)
      : [];
  return [
    section("Health", SHEET, ["hits", ...spent, "effects"]),
    section("Stats", SHEET, statsOf(options)),
    section(
      "Class and Rank",
      SHEET,
      ["class", "rank", "className", "specialty", "prestigeName", "learnedMagic"],
      ranks,
    ),
    section("Defence", SHEET, ["armor", "shield", "masterworkArmor", "magicalArmor", "small"], {
      Defence: defence(true),
      "Against spells": defence(false),
    }),
    section("Attacks", SHEET, ["weapons"], Object.fromEntries(weapons)),
    ...(canCast(sheet) || sheet.spells.length > 0
      ? [section("Magic", SHEET, ["spells"], { Casting: signed(totalOf(casting)), ...Object.fromEntries(spells) })]
      : []),
    section("Story", SHEET, ["notes"]),
  ];
}
