import { clamp } from "../../numbers";
import { defineGame, NOTHING, outcome } from "../define-game";
import type { Dice } from "../dice/term";
import type { Overrides } from "../fields";
import type { Game, Outcome } from "../game";
import { AFFLICTIONS } from "./afflictions";
import { attackRules } from "./attacks";
import { form, newSheet, review } from "./build";
import { advance, check, endEncounter, mayAdvance } from "./checks";
import { endure, exposure, leaveExposure } from "./exposure";
import { fall, LONGEST_FALL, spikes } from "./falls";
import { HEROES, MONSTERS } from "./ready-made";
import { type ActorWithSheet, ability, OPTIONS, SHEET, type Sheet, WEAR } from "./sheet";
import { deathSave, harm, heal, isDying, settle, status } from "./wounds";

function startTurn(actor: ActorWithSheet, dice: Dice, overrides: Overrides): Outcome {
  const saved = isDying(actor) ? deathSave(actor, dice, overrides) : NOTHING;
  const [sheet = actor.sheet] = Object.values(saved.sheets) as Sheet[];
  const endured = endure({ ...actor, sheet }, dice, saved === NOTHING ? overrides : {});
  return {
    ...NOTHING,
    sheets: { ...saved.sheets, ...endured.sheets },
    reports: [...saved.reports, ...endured.reports],
  };
}

export const ultramicrolite20: Game = defineGame(SHEET, OPTIONS, {
  id: "ultramicrolite20",
  name: "Ultramicrolite20",
  blurb: "Four abilities, four skills and three wounds. Any setting, and the quickest to learn.",
  heroes: HEROES,
  monsters: MONSTERS,
  wear: WEAR,
  newSheet,
  settle,
  form,
  review,
  status,
  actions: ({ sheet }, options) => [...attackRules(sheet, options), ...(mayAdvance(sheet, options) ? [advance] : [])],
  checks: () => [check, fall, spikes, exposure, leaveExposure, ...AFFLICTIONS, harm, heal],
  fall: (feet) => ({ action: fall.id, choices: { feet: clamp(Math.round(feet), 1, LONGEST_FALL) } }),
  initiative: ({ sheet }) => [ability(sheet, "dexterity")],
  pass(moment, actor, options, dice, overrides) {
    if (moment === "turn-start") return startTurn(actor, dice, overrides);
    if (moment === "encounter-end") return endEncounter(actor, options);
    if (moment === "encounter-start") return outcome(actor, { ...actor.sheet, freshWounds: 0, freshSocialWounds: 0 });
    return moment === "rest" ? outcome(actor, { ...actor.sheet, knockedOut: false }) : NOTHING;
  },
});
