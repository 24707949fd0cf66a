import type { Dice } from "../dice/term";
import type { Odds } from "../game";
import type { Modifier, ReportPart } from "../report";
import {
  against,
  chanceOf,
  modifier,
  overridden,
  type Rolled,
  rollDice,
  totalOf,
  verdict,
  withModifiers,
} from "../rolls";
import { defenceModifiers } from "./modifiers";
import {
  type ActorWithSheet,
  type Attempt,
  isDown,
  type Options,
  reserveLeft,
  type Sheet,
  type TargetWithSheet,
} from "./sheet";

const NPC_ROLL = 10;

/** What a roll must beat. */
interface Opposition {
  readonly modifiers: readonly Modifier[];
  /** The sides of the defender's dice; none for an NPC without Reserve, or for a Target. */
  readonly pool: readonly number[];
  /** Absent for a Target. */
  readonly defender?: ActorWithSheet;
}

/** Both sides of a roll, before the dice. */
export interface Sides {
  readonly actor: ActorWithSheet;
  readonly bonuses: readonly Modifier[];
  readonly opposition: Opposition;
}

function poolOf({ hero }: ActorWithSheet, reserveDice: number): number[] {
  return [...(hero ? [20] : []), ...Array.from({ length: reserveDice }, () => 6)];
}

/** A player character's d20, or an NPC's 10, and any Reserve dice. */
export function throwDice(who: ActorWithSheet, dice: Dice, reserveDice = 0): Rolled {
  const rolled = rollDice(poolOf(who, reserveDice), dice);
  if (who.hero) return rolled;
  return { total: rolled.total + NPC_ROLL, parts: [{ kind: "text", text: `takes ${NPC_ROLL}` }, ...rolled.parts] };
}

export function fixedTarget(value: number, overrides: Attempt["overrides"]): Opposition {
  return { modifiers: overridden([modifier("defence-target", "Target", value)], overrides), pool: [] };
}

function guardDice(sheet: Sheet, options: Options): number {
  return options.reserve && !isDown(sheet) ? Math.min(sheet.guardDice, reserveLeft(sheet)) : 0;
}

export function defenceOf(defender: TargetWithSheet, geared: boolean, { options, overrides }: Attempt): Opposition {
  const { sheet, hero, situation } = defender;
  const modifiers = [
    ...(hero ? [] : [modifier("defence-base", "Takes 10", NPC_ROLL)]),
    ...defenceModifiers(sheet, options, geared, situation.targetFoes),
  ];
  return { defender, modifiers: overridden(modifiers, overrides), pool: poolOf(defender, guardDice(sheet, options)) };
}

/** Whoever rolls must beat the other; when both do or neither does, the attacker must. */
function marginNeeded(attacker: ActorWithSheet, { defender }: Opposition): number {
  return defender?.hero && !attacker.hero ? 0 : 1;
}

export function oddsAgainst({ actor, bonuses, opposition }: Sides, reserveDice: number): Odds {
  const lead = totalOf(bonuses) + (actor.hero ? 0 : NPC_ROLL) - totalOf(opposition.modifiers);
  const chance = chanceOf(marginNeeded(actor, opposition) - lead, poolOf(actor, reserveDice), opposition.pool);
  return { chance, defence: opposition.modifiers };
}

interface Contest {
  readonly won: boolean;
  readonly parts: readonly ReportPart[];
  /** The defender's sheet, if its Reserve dice were spent. */
  readonly guarded?: Sheet;
}

/** `thrown` is the attacker's dice, without its modifiers. */
export function contest(
  { actor, bonuses, opposition }: Sides,
  thrown: Rolled,
  dice: Dice,
  words = ["Hit", "Miss"],
): Contest {
  const roll = withModifiers(thrown, bonuses, actor.id);
  const { defender, modifiers, pool } = opposition;
  const defence = withModifiers(rollDice(pool, dice), modifiers, defender?.id ?? "");
  const won = roll.total - defence.total >= marginNeeded(actor, opposition);
  const standing = against(defender ? "Defence" : "Target", defence.total, defender?.id);
  const parts = [
    ...roll.parts,
    ...(pool.length > 0 ? [{ kind: "text" as const, text: "defence" }, ...defence.parts] : [standing]),
    verdict(won, ...words),
  ];

  const spent = pool.filter((sides) => sides === 6).length;
  const guarded =
    defender && spent > 0
      ? { ...defender.sheet, guardDice: 0, reserveSpent: defender.sheet.reserveSpent + spent }
      : undefined;
  return { won, parts, guarded };
}
