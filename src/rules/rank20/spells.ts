import { type Refusal, refuse } from "../../refusal";
import { counted } from "../../words";
import type { Change } from "../define-game";
import { NOTHING, outcome } from "../define-game";
import { type Badge, ONE_ACTION, type Outcome, type Situation } from "../game";
import type { Modifier, Report } from "../report";
import { adjusted, consequences, facing, modifierIf, signed, withModifiers } from "../rolls";
import { flag, GM, keysOf, type Values } from "../shape";
import { NAMED_TARGET } from "./attacks";
import type { Sides } from "./contest";
import { contest, defenceOf, fixedTarget, oddsAgainst, throwDice } from "./contest";
import { fellOrWoke, withHits } from "./hits";
import { mapModifiers, TICKED, tickedModifiers } from "./modifiers";
import { cannotAfford, RESERVE_DICE, reserveOnly, spend } from "./reserve";
import {
  type ActionRule,
  type Attempt,
  canCast,
  castingRank,
  MOST_EFFECTS,
  type Options,
  type Sheet,
  SPELL,
  type Spell,
  STATS,
  stat,
  type TargetWithSheet,
} from "./sheet";

const WILLING_TARGET = 10;
const FEET_PER_STEP = { radius: 5, cone: 15, line: 30 };

const { name: SPELL_NAME, ...SPELL_PARTS } = SPELL;

const CAST = {
  ...SPELL_PARTS,
  reserveDice: RESERVE_DICE,
  name: SPELL_NAME,
  target: NAMED_TARGET,
  mustLast: flag("It must have a duration", GM),
  ...TICKED,
};
type Casting = Attempt<Values<typeof CAST>>;
type Effect = Sheet["effects"][number];

function changeOf({ stat, change }: Pick<Spell, "stat" | "change">): number {
  return stat === "none" ? 0 : change;
}

export function badgeOf(effect: Effect): Badge {
  const name = effect.stat === "none" ? effect.name : `${STATS[effect.stat]} ${signed(effect.change)}`;
  return { name: name || "Spell", rounds: effect.rounds };
}

/** What a spell's parts cost. */
export function spellModifiers(spell: Spell, mustLast = false): Modifier[] {
  const { hits, heals, rounds, shape, feet } = spell;
  const change = changeOf(spell);
  return [
    ...modifierIf(hits === 0, "no-hit", "Deals no hit", 2),
    ...modifierIf(hits > 1, "extra-hits", "Extra hits", -4 * (hits - 1)),
    ...modifierIf(heals > 0, "healing", "Healing", -4 * heals),
    ...modifierIf(change !== 0, "change", "Stat change", -2 * Math.abs(change)),
    ...modifierIf(rounds > 0, "duration", "Duration", (mustLast || change !== 0 ? -2 : -5) * Math.ceil(rounds / 2)),
    ...(shape === "single" ? [] : modifierIf(true, "area", "Area", -2 * Math.ceil(feet / FEET_PER_STEP[shape]))),
  ];
}

function modifiersOf({ actor: { sheet }, choices, foes, overrides }: Casting, situation?: Situation): Modifier[] {
  const own = [stat(sheet, "int"), castingRank(sheet), ...spellModifiers(choices, choices.mustLast)];
  return adjusted([...own, ...tickedModifiers(choices), ...mapModifiers(foes, situation)], overrides);
}

function isHarmless(spell: Spell): boolean {
  return spell.hits === 0 && changeOf(spell) >= 0;
}

function sidesOf(casting: Casting, target: TargetWithSheet): Sides {
  const { actor, choices, overrides } = casting;
  const welcome = target.situation.ally || target.id === actor.id || choices.heals > 0 || changeOf(choices) > 0;
  const named = choices.target || (isHarmless(choices) && welcome ? WILLING_TARGET : 0);
  const opposition = named > 0 ? fixedTarget(named, overrides) : defenceOf(target, false, casting);
  return { actor, bonuses: modifiersOf(casting, target.situation), opposition };
}

function obstacle({ actor: { sheet }, choices, options }: Casting): Refusal | undefined {
  if (choices.rounds === 0 && (choices.mustLast || changeOf(choices) !== 0)) {
    return refuse("needs-duration", "This spell must have a duration. Say how many rounds it lasts.");
  }
  if (options.reserve) return cannotAfford(sheet, 1 + choices.reserveDice);
  return sheet.spellsCast >= castingRank(sheet).value
    ? refuse("no-spells-left", "No spells are left today.")
    : undefined;
}

function enchant(before: Sheet, { name, hits, heals, stat, change, rounds }: Spell): Change<Sheet> {
  const effects = rounds > 0 ? [{ name: name.trim(), stat, change, rounds }] : [];
  const sheet = { ...withHits(before, hits - heals), effects: [...before.effects, ...effects].slice(-MOST_EFFECTS) };
  const healed = Math.min(heals, before.hits + hits);
  const parts = consequences(
    hits > 0 && counted(hits, "hit"),
    heals > 0 && (healed > 0 ? `${counted(healed, "hit")} healed` : "No hits to heal"),
    ...effects.map((effect) => `${badgeOf(effect).name} for ${counted(rounds, "round")}`),
    fellOrWoke(before, sheet),
  );
  return { sheet, parts };
}

const cast: ActionRule<typeof CAST>["resolve"] = (casting, targets, dice): Outcome => {
  const { actor, choices, options } = casting;
  const title = choices.name.trim() || "Spell";
  const paid = options.reserve
    ? spend(actor.sheet, 1 + choices.reserveDice)
    : { ...actor.sheet, spellsCast: actor.sheet.spellsCast + 1 };
  const sheets = new Map([[actor.id, paid]]);
  const thrown = throwDice(actor, dice, choices.reserveDice);
  // An area's own line says nothing of who is in it, since the caster may not see them all.
  const reports: Report[] =
    choices.shape === "single"
      ? []
      : [{ actor: actor.id, title, parts: withModifiers(thrown, modifiersOf(casting), actor.id).parts }];

  for (const each of targets) {
    const target = { ...each, sheet: sheets.get(each.id) ?? each.sheet };
    const words = choices.hits > 0 ? undefined : ["Success", "Failure"];
    const {
      won,
      parts,
      guarded = target.sheet,
    } = contest(sidesOf(facing(casting, target), target), thrown, dice, words);
    const after = won ? enchant(guarded, choices) : { sheet: guarded, parts: [] };
    if (after.sheet !== target.sheet) sheets.set(target.id, after.sheet);
    reports.push({ actor: actor.id, target: target.id, title, parts: [...parts, ...after.parts] });
  }
  return { ...NOTHING, sheets: Object.fromEntries(sheets), reports };
};

function spellRule(id: string, label: string, options: Options, preset?: Spell): ActionRule<typeof CAST> {
  const presets =
    preset && Object.fromEntries(keysOf(SPELL).map((key) => [key, { ...SPELL[key], initial: preset[key] }]));
  return {
    id,
    label,
    kind: "attack",
    verb: "Cast",
    deliberate: true,
    builder: !preset,
    shape: { ...CAST, ...presets },
    without: reserveOnly(options),
    preview(casting, situation) {
      const { shape, feet } = casting.choices;
      const aimed = shape === "single" ? {} : { area: { shape, feet } };
      return (
        obstacle(casting) ?? {
          band: options.spellBand,
          ...aimed,
          self: isHarmless(casting.choices),
          modifiers: modifiersOf(casting, situation),
          cost: ONE_ACTION,
        }
      );
    },
    odds: (casting, target) => target && oddsAgainst(sidesOf(casting, target), casting.choices.reserveDice),
    expected: ({ choices }, _target, chance) => ({ harm: chance * choices.hits, healing: chance * choices.heals }),
    resolve: cast,
  };
}

export function spellRules(sheet: Sheet, options: Options): ActionRule[] {
  if (!canCast(sheet)) return [];
  const favourites = sheet.spells.map((spell, index) =>
    spellRule(`spell-${index}`, spell.name.trim() || "Spell", options, spell),
  );
  return [...favourites, spellRule("spell", "Build a spell", options)];
}

export function countDown(actor: Casting["actor"], badge: Badge, rounds: number): Outcome {
  const { sheet } = actor;
  const index = sheet.effects.findIndex((each) => badgeOf(each).name === badge.name && each.rounds === badge.rounds);
  if (index < 0) return NOTHING;
  const effect = { ...sheet.effects[index], rounds: sheet.effects[index].rounds - rounds };
  if (effect.rounds > 0) return outcome(actor, { ...sheet, effects: sheet.effects.with(index, effect) });
  const after = { ...sheet, effects: sheet.effects.toSpliced(index, 1) };
  return outcome(actor, after, "Spell", consequences(`${badge.name} ends`, fellOrWoke(sheet, after)));
}
