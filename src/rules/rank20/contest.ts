import { clamp } from "../../numbers";
import { counted } from "../../words";
import { FREE, outcome } from "../define-game";
import type { Dice } from "../dice/term";
import type { Odds } from "../game";
import type { Modifier, ReportPart } from "../report";
import {
  against,
  chanceOf,
  consequence,
  modifier,
  overridden,
  type Rolled,
  rollDice,
  totalOf,
  verdict,
  withModifiers,
} from "../rolls";
import { number } from "../shape";
import {
  type ActionRule,
  type ActorWithSheet,
  type Attempt,
  isDown,
  MOST_HITS,
  type Options,
  reserveLeft,
  type Sheet,
  type TargetWithSheet,
} from "./sheet";
import { defenceModifiers } from "./tactics";

const NPC_ROLL = 10;

/** What a roll must beat. */
export interface Opposition {
  readonly modifiers: readonly Modifier[];
  /** The sides of the defender's dice; none for an NPC without Reserve, or for a Target. */
  readonly pool: readonly number[];
  /** Absent for a Target. */
  readonly defender?: ActorWithSheet;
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

export function oddsAgainst(
  { actor, choices }: Attempt<{ reserveDice: number }>,
  modifiers: readonly Modifier[],
  opposition: Opposition,
): Odds {
  const lead = totalOf(modifiers) + (actor.hero ? 0 : NPC_ROLL) - totalOf(opposition.modifiers);
  const chance = chanceOf(marginNeeded(actor, opposition) - lead, poolOf(actor, choices.reserveDice), opposition.pool);
  return { chance, defence: opposition.modifiers };
}

interface Contest {
  readonly won: boolean;
  readonly parts: readonly ReportPart[];
  /** The defender's sheet, if its Reserve dice were spent. */
  readonly guarded?: Sheet;
}

export function contest(
  attacker: ActorWithSheet,
  roll: Rolled,
  opposition: Opposition,
  dice: Dice,
  words = ["Hit", "Miss"],
): Contest {
  const { defender, modifiers, pool } = opposition;
  const defence = withModifiers(rollDice(pool, dice), modifiers, defender?.id ?? "");
  const won = roll.total - defence.total >= marginNeeded(attacker, opposition);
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

export function withHits(sheet: Sheet, change: number): Sheet {
  return { ...sheet, hits: clamp(sheet.hits + change, 0, MOST_HITS) };
}

export function hitsDealt(hits: number): ReportPart[] {
  return hits > 0 ? [consequence(counted(hits, "hit"))] : [];
}

export function fellOrWoke(before: Sheet, after: Sheet): ReportPart[] {
  return isDown(before) === isDown(after) ? [] : [consequence(isDown(after) ? "Unconscious" : "Awake")];
}

const HITS = { hits: number("Hits", 1, 0, MOST_HITS) };

/** Hits that the GM deals or removes by hand. */
export function hitsRule(id: "harm" | "heal"): ActionRule<typeof HITS> {
  const label = id === "harm" ? "Take hits" : "Heal";
  return {
    id,
    label,
    kind: "other",
    gmOnly: true,
    automatic: true,
    shape: HITS,
    preview: () => FREE,
    resolve({ actor, choices }) {
      const sheet = withHits(actor.sheet, id === "harm" ? choices.hits : -choices.hits);
      const change = counted(Math.abs(sheet.hits - actor.sheet.hits), "hit");
      const said = consequence(id === "harm" ? change : `${change} healed`);
      return outcome(actor, sheet, label, [said, ...fellOrWoke(actor.sheet, sheet)]);
    },
  };
}
