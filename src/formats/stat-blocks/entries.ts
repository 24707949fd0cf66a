// Turns a block's entries into attacks, effects that call for a save, and healing.
import type { Entry, Section } from "./blocks";
import { signed } from "./head";
import { besideMultiattack, multiattackOf, withinMultiattack } from "./multiattack";
import { sentencesOf } from "./plain-lines";
import {
  type Ability,
  type Attack,
  CONDITIONS,
  type Cure,
  DAMAGE_TYPES,
  type SaveEffect,
  STAT_BLOCK_LIMITS,
  type Stats,
  type Trait,
  type Usage,
} from "./stats";

const DICE = "[1-9]\\d? ?d ?[1-9]\\d{0,2}\\b(?: ?[+-] ?\\d{1,3}\\b(?! ?d\\d))?";
/** "7 (1d8 + 3)", "1d8 + 3" or "1". */
const AMOUNT = `(?:(?:\\d{1,4} ?)?\\( ?(${DICE})[^()]{0,20}\\)|\\b(${DICE}|\\d{1,3}\\b))`;
const DAMAGE = `${AMOUNT} ?(?:(${DAMAGE_TYPES.join("|")})(?:,? (?:or )?(?:${DAMAGE_TYPES.join("|")})){0,5}(?: damage)?|damage)`;
const ABILITY = "(str|dex|con|int|wis|cha)[a-z]{0,9}";
const SAVE = new RegExp(`DC ?(\\d{1,2}) ${ABILITY} sav(?:ing throw|e)|${ABILITY} Saving Throw: ?DC ?(\\d{1,2})`, "i");
const CONDITION = new RegExp(
  `(?:\\bbe|\\bis|becomes?|falls?|has the|have the|and)(?: also| magically| knocked){0,2} (${CONDITIONS.join("|")})\\b`,
  "i",
);
const FEET = "[- ]{0,2}(?:foot|feet|ft\\.?)[- ]{0,2}";
const AREAS = [
  ["cone", new RegExp(`(\\d{1,3})${FEET}cone`, "i")],
  ["line", new RegExp(`(\\d{1,3})${FEET}(?:line|long)`, "i")],
  ["radius", new RegExp(`(\\d{1,3})${FEET}(?:radius|sphere|emanation)`, "i")],
  ["radius", new RegExp(`\\b(?:each|every|all|any)\\b[^.]{0,80}? within (\\d{1,3})${FEET}`, "i")],
] as const;

const USUAL_LEGENDARY_ACTIONS = 3;
const TRAIT_LABELS: Partial<Record<Section, string>> = {
  reaction: "Reaction: ",
  legendary: "Legendary: ",
  lair: "Lair: ",
  bonus: "Bonus action: ",
};

interface Damage {
  readonly damage: string;
  readonly type?: string;
  /** The text on either side of it. */
  readonly before: string;
  readonly after: string;
}

function damageIn(text: string, lead = ""): Damage | undefined {
  const match = new RegExp(lead + DAMAGE, "i").exec(text);
  if (!match) return undefined;
  const [whole, inBrackets, bare, type] = match;
  return {
    damage: (inBrackets ?? bare).replace(/ /g, "").toLowerCase(),
    type: type?.toLowerCase(),
    before: text.slice(0, match.index),
    after: text.slice(match.index + whole.length),
  };
}

function saveIn(text: string): { save: Ability; dc: number; before: string; after: string } | undefined {
  const match = SAVE.exec(text);
  if (!match) return undefined;
  const save = (match[2] ?? match[3]).toLowerCase() as Ability;
  const [before, after] = [text.slice(0, match.index), text.slice(match.index + match[0].length)];
  return { save, dc: Number(match[1] ?? match[4]), before, after };
}

function conditionIn(text: string): string | undefined {
  return CONDITION.exec(text)?.[1].toLowerCase();
}

/** The first condition in some sentences, and how long it lasts. `whole` may go on to say that a grapple restrains. */
function afflictionIn(said: string, whole: string): Pick<Attack, "condition" | "rounds"> {
  const condition = conditionIn(said);
  if (!condition) return {};
  const restrains = (sentence: string): boolean => /grapple ends/i.test(sentence) && /\brestrained/i.test(sentence);
  if (condition === "grappled") return { condition: sentencesOf(whole).some(restrains) ? "pinned" : condition };
  const how = sentencesOf(said).find(conditionIn) ?? "";
  if (/for 1 minute/.test(how)) return { condition, rounds: 10 };
  return { condition, rounds: /until the (?:start|end) of [^.]{0,40}next turn/.test(how) ? 1 : undefined };
}

/** What a failed save brings: the rest of the save's sentence, or the sentence that says so. */
function failureIn(afterSave: string): string {
  const [rest, ...later] = sentencesOf(afterSave);
  if (/^,? (?:against [^.]{0,30} )?(?:or|taking)\b|failed save/.test(rest)) return rest;
  const at = later.findIndex((sentence) => /^(?:First )?Failure:|fail(?:s|ed|ure)\b/.test(sentence));
  return later.slice(at, later[at + 1]?.startsWith("Otherwise") ? at + 2 : at + 1).join(" ");
}

function usageOf({ name, section }: Entry): Usage {
  if (section === "legendary") return { takes: section, costs: Number(/Costs ([1-9])/i.exec(name)?.[1] ?? 1) };
  const takes = section === "bonus" ? "bonus" : section === "action" ? undefined : "free";
  const recharge = /Recharge ([1-6])/i.exec(name)?.[1];
  const uses = /\b([1-9]\d?) ?\/ ?(?:Day|Long|Short)/i.exec(name)?.[1] ?? (/\bRest\b/i.test(name) ? 1 : undefined);
  if (recharge) return { takes, recharge: Number(recharge) };
  return uses ? { takes, uses: Number(uses), per: /short/i.test(name) ? "short" : "long" } : { takes };
}

function isExtra({ takes }: Usage): boolean {
  return takes === "free" || takes === "legendary";
}

function shortName(name: string): string {
  return name.split("(")[0].trim().slice(0, 60) || "Action";
}

/** A condition that every hit brings, or brings unless the target saves. One that needs a charge first is left out. */
function riderOf(hit: string): Pick<Attack, "condition" | "rounds" | "save" | "dc"> {
  const said = sentencesOf(hit)
    .slice(0, 2)
    .filter((sentence) => !/\bmoved\b|0 hit points|already/i.test(sentence))
    .join(" ");
  const asked = saveIn(said);
  const atOnce = afflictionIn(asked?.before ?? said, hit);
  if (atOnce.condition || !asked) return atOnce;
  const failed = afflictionIn(failureIn(saveIn(hit)?.after ?? ""), hit);
  return failed.condition ? { ...failed, save: asked.save, dc: asked.dc } : {};
}

/** The other damage that an attack may do, as in two hands, is a row of its own. */
function otherWay(attack: Attack, afterDamage: string): Attack[] {
  const other = damageIn(afterDamage, "(?:\\bor|^,) ");
  const when = other && sentencesOf(other.after)[0];
  const labels = { "two hands": /two hands/i, thrown: /at range/i, bloodied: /half|bloodied/i, enlarged: /enlarged/i };
  const label = Object.entries(labels).find(([, words]) => words.test(when ?? ""))?.[0];
  if (!other || !label) return [attack];
  const second = { ...attack, name: `${attack.name} (${label})`, damage: other.damage };
  const inMelee = { range: undefined, longRange: undefined };
  const thrown = { ...second, reach: 0 };
  if (label === "thrown") return [{ ...attack, ...inMelee }, thrown];
  return [attack, label === "two hands" ? { ...second, ...inMelee } : second];
}

function attacksOf(entry: Entry): { attacks: Attack[]; whole: boolean; hit: string } | undefined {
  const { stated } = entry;
  const text = entry.text || (stated ? `Attack: ${stated.toHit}. Hit: ${stated.damage} damage.` : "");
  const opening = /^.{0,60}?Attack(?: Roll)? ?:? ?([+-]? ?\d{1,2})\b|^.{0,40}?([+-] ?\d{1,2}) to hit/i.exec(text);
  if (!opening || !/Attack(?: Roll)? ?:|to hit/i.test(text.slice(0, 90)) || /spell save/i.test(opening[0]))
    return undefined;
  const [aim, ...rest] = text.split(/\bHit ?: ?/);
  const hit = rest.length > 0 ? rest.join("Hit: ") : text.slice(opening[0].length);
  const [first] = sentencesOf(hit);
  const main = damageIn(first);
  const plus = damageIn(main?.after ?? "", "\\b(?:plus|and) ");
  const extra = plus && !/^ (?:if|when|at the|every)\b/.test(plus.after) ? plus : undefined;
  const [, range, longRange] = /ranged? (\d{1,4})(?: ?(?:ft\.?|feet))?(?: ?\/ ?(\d{1,4}))?/i.exec(aim) ?? [];
  const reach = /reach (\d{1,3})/i.exec(aim)?.[1];
  const attack: Attack = {
    name: shortName(entry.name),
    toHit: signed(opening[1] ?? opening[2]),
    damage: main?.damage ?? "0",
    type: main?.type,
    reach: reach || !range ? Math.max(5, Number(reach ?? 0)) : 0,
    range: range ? Math.min(1_000, Number(range)) : undefined,
    longRange: longRange ? Math.min(1_000, Number(longRange)) : undefined,
    magical: /Spell Attack/i.test(aim) || undefined,
    extra: extra?.damage,
    extraType: extra?.type,
    ...(stated && { ...stated, type: stated.type ?? main?.type }),
    ...riderOf(hit),
    ...usageOf(entry),
  };
  const isPlain = first === hit && main?.before === "" && /^\.?$/.test((extra ?? main).after) && !extra?.before.trim();
  const whole = isPlain && !/[(]|\bthat\b/.test(aim) && !/only/i.test(entry.name);
  return { attacks: otherWay(attack, main?.after ?? ""), whole, hit };
}

function areaOf(text: string): Pick<SaveEffect, "shape" | "feet" | "range"> {
  const within = /within (\d{1,3}) ?f/i.exec(text)?.[1];
  const range = Number(within ?? 5);
  for (const [shape, pattern] of AREAS) {
    const feet = Number(pattern.exec(text)?.[1]);
    if (!(feet >= 5)) continue;
    return shape === "radius" ? { shape, feet, range: within && /\bpoint\b/.test(text) ? range : 0 } : { shape, feet };
  }
  return { shape: "target", range };
}

function effectOf(entry: Entry): SaveEffect | undefined {
  const asked = saveIn(entry.text);
  // The save not to bring up what it has swallowed is the monster's own.
  if (!asked || /regurgitate/.test(sentencesOf(asked.after)[0])) return undefined;
  const failure = failureIn(asked.after);
  const harm = damageIn(failure);
  // Of a condition for some and harm for the rest, the harm is the usual case.
  const { condition, rounds } = afflictionIn(harm?.before.includes("Otherwise") ? "" : failure, entry.text);
  const area = areaOf(asked.before + sentencesOf(asked.after)[0]);
  // A trait's save is a row only where there is something for the map to do.
  if (!harm && !condition && (entry.section !== "action" || area.shape === "target")) return undefined;
  return {
    ...{ name: shortName(entry.name), save: asked.save, dc: asked.dc, damage: harm?.damage, type: harm?.type },
    onSave: /half (?:as much |the (?:\w+ )?)?damage/i.test(asked.after) ? "half" : "none",
    ...{ ...area, condition, rounds, ...usageOf(entry) },
  };
}

/** Poison and the like: damage that a hit's target saves against, for the GM to use after the hit. */
function afterHit(entry: Entry, { name, damage, reach, range }: Attack, hit: string): SaveEffect | undefined {
  const effect = effectOf({ ...entry, text: sentencesOf(hit).slice(0, 3).join(" ") });
  if (!effect?.damage || (effect.damage === damage && !damageIn(saveIn(hit)?.before ?? ""))) return undefined;
  const { save, dc, type, onSave } = effect;
  const aim = { shape: "target", range: range ?? reach, takes: "free" } as const;
  return { name: `${name} (after a hit)`, save, dc, damage: effect.damage, type, onSave, ...aim };
}

function cureOf(entry: Entry): Cure | undefined {
  const [, inBrackets, bare] =
    new RegExp(`target (?:magically )?regains ${AMOUNT} hit points`, "i").exec(entry.text) ?? [];
  const healing = (inBrackets ?? bare)?.replace(/ /g, "");
  return healing ? { name: shortName(entry.name), healing, ...usageOf(entry) } : undefined;
}

/** A list of breaths shares the recharge of the entry that brings it in. */
function withSharedLimits(entries: readonly Entry[]): Entry[] {
  let limit = "";
  return entries.map((entry) => {
    if (/one of the following/i.test(entry.text)) limit = /\(Recharge[^()]*\)/.exec(entry.name)?.[0] ?? "";
    else if (!/Breath$/.test(entry.name)) limit = "";
    else return { ...entry, name: `${entry.name} ${limit}`.trim() };
    return entry;
  });
}

/** "Tail Attack. The dragon makes a tail attack." is that attack again, at another price. */
function legendaryAttacks(entries: readonly Entry[], attacks: readonly Attack[]): Attack[] {
  return entries.flatMap((entry) => {
    const made =
      entry.section === "legendary" && /\bmakes (?:one|an?) ([^.]{1,80})/i.exec(entry.text)?.[1].toLowerCase();
    const attack = made && attacks.find(({ name }) => made.includes(name.toLowerCase().replace(/s$/, "")));
    return attack ? [{ ...attack, name: `${attack.name} (legendary)`, ...usageOf(entry) }] : [];
  });
}

function legendaryActionsIn(entries: readonly Entry[]): number | undefined {
  if (!entries.some(({ section }) => section === "legendary")) return undefined;
  const stated = /(?:can take|Legendary Action Uses:) ([1-9])\b(?! Reaction)/i;
  return Number(entries.map(({ text }) => stated.exec(text)?.[1]).find(Boolean) ?? USUAL_LEGENDARY_ACTIONS);
}

export function readEntries(
  given: readonly Entry[],
): Required<Pick<Stats, "attacks" | "effects" | "cures" | "traits">> &
  Pick<Stats, "attacksPerAction" | "legendaryActions"> {
  const entries = given.map((entry) => ({ ...entry, text: entry.text.slice(0, STAT_BLOCK_LIMITS.traitLength) }));
  const [attacks, effects, cures, traits]: [Attack[], SaveEffect[], Cure[], Trait[]] = [[], [], [], []];
  const magical = entries.some(({ text }) => /weapon attacks are magical/i.test(text)) || undefined;
  for (const entry of withSharedLimits(entries)) {
    const { section, name, text } = entry;
    const isUsable = section !== "aside";
    const read = isUsable && attacks.length + 2 <= STAT_BLOCK_LIMITS.attacks ? attacksOf(entry) : undefined;
    // Without an "Actions" heading, an attack is still an action.
    const takes = section === "trait" ? { takes: undefined } : {};
    attacks.push(
      ...(read?.attacks ?? []).map((attack) => ({ ...attack, ...takes, magical: attack.magical ?? magical })),
    );
    const effect = read ? afterHit(entry, read.attacks[0], read.hit) : isUsable && effectOf(entry);
    if (effect && effects.length < STAT_BLOCK_LIMITS.effects) effects.push(effect);
    const cure = section === "action" && !read && cures.length < 2 && cureOf(entry);
    if (cure) cures.push(cure);

    if (!read?.whole) traits.push({ name: ((TRAIT_LABELS[section] ?? "") + name).slice(0, 80).trim(), text });
  }
  const multiattack = entries.find(({ name }) => /^Multi-?attack/i.test(name));
  return {
    attacks: [
      ...(multiattack ? withinMultiattack(attacks, multiattack.text) : attacks),
      ...legendaryAttacks(entries, attacks),
    ].slice(0, STAT_BLOCK_LIMITS.attacks),
    legendaryActions: legendaryActionsIn(entries),
    attacksPerAction: multiattack && multiattackOf(multiattack.text, entries),
    // What a turn is spent on comes first.
    effects: besideMultiattack(effects, multiattack?.text ?? "").sort(
      (a, b) => Number(isExtra(a)) - Number(isExtra(b)),
    ),
    cures,
    traits,
  };
}
