import { defineGame, NOTHING, outcome } from "../define-game";
import type { Game, Status, Track } from "../game";
import { consequence } from "../rolls";
import { checkRule, unarmedRule, weaponRules } from "./attacks";
import { form, newSheet, review } from "./build";
import { throwDice } from "./contest";
import { hitsRule } from "./hits";
import { HEROES, MONSTERS } from "./ready-made";
import { RESERVE_RULES } from "./reserve";
import {
  type ActorWithSheet,
  canCast,
  castingRank,
  fullReserve,
  isDown,
  OPTIONS,
  type Options,
  SHEET,
  type Sheet,
  stat,
} from "./sheet";
import { badgeOf, countDown, spellRules } from "./spells";

function powerTracks(sheet: Sheet, options: Options): Track[] {
  if (options.reserve) return [{ label: "Reserve spent", taken: sheet.reserveSpent, of: fullReserve(sheet) }];
  return canCast(sheet) ? [{ label: "Spells cast", taken: sheet.spellsCast, of: castingRank(sheet).value }] : [];
}

function status({ sheet, hero }: ActorWithSheet, options: Options): Status {
  const hits = { label: "Hits", taken: sheet.hits };
  const guard = hero && options.reserve && sheet.guardDice > 0 ? [{ name: `Guard +${sheet.guardDice}d6` }] : [];
  return {
    tracks: [{ ...hits, of: stat(sheet, "str").value }, ...powerTracks(sheet, options)],
    publicTracks: [hits],
    conditions: [...(isDown(sheet) ? [{ name: "Unconscious" }] : []), ...sheet.effects.map(badgeOf), ...guard],
    down: isDown(sheet),
    small: sheet.small,
    heavyArmor: sheet.armor === "heavy",
    rateBonus: 0,
  };
}

export const rank20: Game = defineGame(SHEET, OPTIONS, {
  id: "rank20",
  name: "Rank20",
  blurb: "Three stats and a Rank. Players make every roll, tactics count, and spells are built as you cast them.",
  heroes: HEROES,
  monsters: MONSTERS,
  wear: ["hits", "spellsCast", "reserveSpent", "guardDice", "effects"],
  newSheet,
  form,
  review,
  status,
  actions({ sheet }, options) {
    const [weapons, spells] = [weaponRules(sheet, options), spellRules(sheet, options)];
    const attacks = sheet.class === "adept" ? [...spells, ...weapons] : [...weapons, ...spells];
    return [...attacks, unarmedRule(options), ...(options.reserve ? RESERVE_RULES : [])];
  },
  checks: (options) => [checkRule(options), hitsRule("harm"), hitsRule("heal")],
  initiative: ({ sheet }, options) => [stat(sheet, options.initiativeStat)],
  d20: throwDice,
  countDown,
  pass(moment, actor, options) {
    const { sheet } = actor;
    if (moment === "day") return outcome(actor, { ...sheet, spellsCast: 0, reserveSpent: 0 });
    if (moment !== "rest" || !options.restHeals || sheet.hits === 0) return NOTHING;
    return outcome(actor, { ...sheet, hits: 0 }, "Rested", [consequence("All hits removed")]);
  },
});
