import { capitalized } from "../../words";
import type { Foes, Situation } from "../game";
import type { Modifier } from "../report";
import { coverModifiers, defending, modifier, modifierIf } from "../rolls";
import { flag, type Values } from "../shape";
import { ARMOR, type Options, rankModifier, type Sheet, stat, WEAPONS, type Weapon } from "./sheet";

type Rows = readonly (readonly [opponents: number, penalty: number])[];

// biome-ignore format: a table
const DISORGANIZED: Rows = [[2, -2], [5, -4], [10, -6], [25, -8], [50, -10]];
// biome-ignore format: a table
const ORGANIZED: Rows = [[2, -2], [3, -3], [4, -4], [5, -5], [7, -7], [10, -10]];
const RANGE_STEPS_IN_FEET = [30, 60, 90, 120, 150];

/** What the map can't tell. */
export const TICKED = {
  surprise: flag("Surprise (+4)"),
  charging: flag("Charging mount (+2)"),
  footing: flag("Better footing (+1)"),
};

export function tickedModifiers({ surprise, charging, footing }: Values<typeof TICKED>): Modifier[] {
  return [
    ...modifierIf(surprise, "surprise", "Surprise", 4),
    ...modifierIf(charging, "charging", "Charging mount", 2),
    ...modifierIf(footing, "footing", "Better footing", 1),
  ];
}

function penaltyIn(rows: Rows, count: number): number {
  return rows.findLast(([least]) => count >= least)?.[1] ?? 0;
}

/** A mixed crowd counts as its organized members or as a rabble, whichever is worse. */
function opponents({ count, organized }: Foes): Modifier {
  const [drilled, rabble] = [penaltyIn(ORGANIZED, organized), penaltyIn(DISORGANIZED, count)];
  if (drilled < 0 && drilled <= rabble) return modifier("opponents", `${organized} organized opponents`, drilled);
  return modifier("opponents", rabble < 0 ? `${count} opponents` : "Opponents", rabble);
}

/** Rows worth nothing are listed too, so that the GM can change them. */
export function mapModifiers(foes: Foes, situation?: Situation): Modifier[] {
  if (!situation) return [opponents(foes)];
  const { feet, height, cover } = situation;
  return [
    modifier("range", "Range", -2 * RANGE_STEPS_IN_FEET.filter((step) => feet > step).length),
    modifier("height", "Higher ground", height > 0 ? 1 : 0),
    opponents(foes),
    ...coverModifiers(cover),
  ];
}

export function weaponModifiers(sheet: Sheet, weapon: Weapon, options: Options): Modifier[] {
  const use = weapon.band === "melee" ? "melee" : "ranged";
  const ofClass = sheet.class === "warrior" || (sheet.class === "expert" && weapon.light);
  const { kind } = weapon;
  return [
    stat(sheet, options[`${use}Stat`]),
    rankModifier(sheet, sheet.specialty === use, ofClass),
    ...modifierIf(kind !== "improvised", "weapon", capitalized(kind), WEAPONS[kind].bonus),
    ...modifierIf(weapon.light, "light", "Light", -1),
    ...modifierIf(weapon.masterwork, "masterwork", "Masterwork", 2),
    ...modifierIf(weapon.magical, "magical", "Magical", 2),
  ];
}

/** `geared` is false against a spell. */
export function defenceModifiers(sheet: Sheet, options: Options, geared: boolean, foes?: Foes): Modifier[] {
  const worn = geared && (sheet.armor !== "none" || sheet.shield);
  const ofClass = sheet.class === "warrior" || (sheet.class === "expert" && sheet.armor !== "heavy");
  return [
    stat(sheet, options.defenceStat),
    rankModifier(sheet, sheet.specialty === "defence", ofClass),
    ...modifierIf(worn && sheet.armor !== "none", "armor", "Armor", ARMOR[sheet.armor].bonus),
    ...modifierIf(worn && sheet.shield, "shield", "Shield", 1),
    ...modifierIf(worn && sheet.masterworkArmor, "masterwork", "Masterwork", 2),
    ...modifierIf(worn && sheet.magicalArmor, "magical", "Magical", 2),
    ...(foes ? [opponents(foes)] : []),
  ].map(defending);
}
