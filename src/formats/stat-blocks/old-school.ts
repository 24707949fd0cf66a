// Reads the old-school line: "Orc: AC 6 [13], HD 1, hp 5, #At 1, Dam 1d8, Mv 40'".
import { capitalized } from "../../words";
import { signed } from "./head";
import { joined, type Line } from "./plain-lines";
import { type Attack, STAT_BLOCK_LIMITS, type Stats } from "./stats";

const LONGEST = 1_000;
const LABEL =
  "AAC|AC|Armou?r Class|HD|Hit Dice|HP|Hit Points|No\\. of Attacks|#? ?(?:Attacks?|Att?ks?|Atts?)|# ?At|AT(?=:? \\d)|Damage(?:/Attack)?|Dam|Dmg|DG|D(?=:? \\d)|Movement|Move|Mv|Speed|THAC[0O]|B?AB|Save As|Saves?|Sv|Morale|Ml|AL|XP|CL/XP|Special|SA|SD|NA|TT|No\\. Appearing|Treasure Type";
const LABELS = new RegExp(`(?<![\\w#])(${LABEL})(?![a-z])\\.?:? ?`, "gi");
const STARTS_WITH_LABEL = new RegExp(`^(?:${LABEL})(?![a-z])`, "i");
const ARMOR = /\b(?:A?AC|Armou?r Class):? ?-?\d/;
const KEYS: readonly (readonly [string, RegExp])[] = [
  ["aac", /^aac/],
  ["ac", /^ac|^arm/],
  ["hd", /^hd|dice/],
  ["hp", /^hp|points/],
  ["damage", /^d/],
  ["attacks", /^#|^at|attacks/],
  ["move", /^mov|^mv|^speed/],
  ["thac0", /^thac/],
  ["bonus", /^b?ab/],
];
const ROLL = /\b(\d{0,2})d([1-9]\d{0,2})\b(?: ?([+-]) ?(\d{1,2})\b(?!d))?|\b([1-9]\d?)-([1-9]\d?)\b/gi;

/** "2-7" is 1d6+1: the fewest real dice that give the range. */
function diceOfRange(low: number, high: number): string {
  const counts = [low, 1, 2, 3, 4].filter((count) => count <= low);
  const count = counts.find((each) => [2, 3, 4, 6, 8, 10, 12, 20].includes((high - low) / each + 1)) ?? 1;
  const sides = Math.max(1, (high - low) / count + 1);
  return `${count}d${sides}${low > count ? `+${low - count}` : ""}`;
}

function rollsIn(text: string): string[] {
  return [...text.matchAll(ROLL)].map(([, count, sides, sign = "", plus = "", low, high]) =>
    sides ? `${Number(count) || 1}d${sides}${sign}${plus}` : diceOfRange(Number(low), Number(high)),
  );
}

function fieldsOf(text: string): Map<string, string> {
  const labels = [...text.matchAll(LABELS)];
  const fields = new Map<string, string>();
  for (const [index, { 0: whole, 1: label, index: at }] of labels.entries()) {
    const key = KEYS.find(([, start]) => start.test(label.toLowerCase().trim()))?.[0];
    const value = text.slice(at + whole.length, labels[index + 1]?.index);
    if (key && !fields.has(key) && /\d/.test(value)) fields.set(key, value);
  }
  return fields;
}

/** Of a pair, the higher ascends. Alone, one under 10 descends, as does a 10 beside a THAC0. */
function armorOf(fields: Map<string, string>): { ac: number; descends: boolean } {
  const [, first, second] =
    /^(-?\d+)(?: ?[[(/] ?(-?\d+) ?(?:[\])]|[,; ]|$))?/.exec(fields.get("aac") ?? fields.get("ac") ?? "") ?? [];
  const [one, other] = [Number(first), Number(second)];
  if (Math.abs(one + other - 19.5) < 2) return { ac: Math.max(one, other), descends: one < other };
  const descends = !fields.has("aac") && one < (fields.has("thac0") ? 11 : 10);
  return { ac: descends ? 19 - one : one, descends };
}

/** Feet in a round: the bracket of 120' (40'), a third of a turn's 120', or ten thirds of a rate of 12. */
function feetOf(text: string, descends: boolean): number | undefined {
  const [, rate, unit, inBrackets] = /(\d+) ?('|ft|feet)?\.?(?: ?\((\d+) ?(?:'|ft\.?)?\))?/.exec(text) ?? [];
  if (!rate) return undefined;
  const number = Number(rate);
  if (inBrackets && number === 3 * Number(inBrackets)) return Number(inBrackets);
  if (!unit && number <= 48 && number % 3 === 0 && number !== 30) return Math.round((number * 2) / 3) * 5;
  return descends && number >= 60 && number % 30 === 0 ? number / 3 : number;
}

function attacksOf(fields: Map<string, string>, toHit: number): Pick<Stats, "attacks" | "attacksPerAction"> {
  const listed = fields.get("attacks") ?? "1";
  const parts = listed
    .replace(/\([^()]*\)/g, (inside) => inside.replace(/[,/;]| or | and |\+ /g, " "))
    .split(/([,/;]| or | and | \+ )/);
  const ways = parts.flatMap((part, at) =>
    at % 2 === 0 && /\w/.test(part) ? [{ part, instead: parts[at - 1] === " or " }] : [],
  );
  const counts = ways.map(({ part }) => Number(/^\W*([1-9]\d?)(?![\dd-])/.exec(part)?.[1] ?? 1));
  const rolls = rollsIn(fields.get("damage") ?? "");
  const flat = /^\d{1,2}\b/.exec(fields.get("damage") ?? "")?.[0];
  // "2 claws, 1 bite" may be given a roll for each blow, or one for each kind.
  const blows = ways.flatMap(({ part }, at) =>
    Array.from({ length: rolls.length > ways.length ? counts[at] : 1 }, () => part),
  );
  const attacks = new Map<string, Attack>();
  for (let at = 0; at < Math.max(1, blows.length, rolls.length) && attacks.size < STAT_BLOCK_LIMITS.attacks; at++) {
    const part = blows[at] ?? "";
    const damage = rollsIn(part)[0] ?? rolls[at] ?? rolls[0] ?? /\((\d{1,2})\b/.exec(part)?.[1] ?? flat ?? "1d6";
    const word = /[a-z][a-z -]{1,30}/i.exec(part.replace(/\(.*|\d+d\d+|\bx /gi, ""))?.[0].trim() ?? "attack";
    const name = capitalized(word);
    const missile = /bow|sling/i.test(name) && { reach: 0, range: 60, longRange: 180 };
    const clashes = attacks.has(name) && attacks.get(name)?.damage !== damage;
    const own = clashes ? `${name} (${damage})` : name;
    attacks.set(own, { name: own, toHit, damage, ...missile });
  }
  const other = ways.findIndex(({ instead }) => instead);
  const total = counts.slice(0, other < 0 ? undefined : other).reduce((sum, count) => sum + count, 0);
  return { attacks: [...attacks.values()], attacksPerAction: total > 1 ? Math.min(20, total) : undefined };
}

function nameOf(before: string): string | undefined {
  const last = before.split(/[.!?] (?=\S.*\w)/).at(-1) ?? "";
  const name = last
    .replace(/\([^()]*\)/g, "")
    .replace(/^\W*(?:\d+d?\d* ?x? )?/, "")
    .split(/[:(]| - |—/)[0]
    .replace(/[ ,.;-]{1,9}$/, "");
  return name === "" || name.length > 60 ? undefined : capitalized(name);
}

function readLine(text: string, above: string): Partial<Stats> | undefined {
  const start = text.search(/\b(?:A?AC|HD|HP|hp|Armou?r Class|Hit Dice):? ?-?\d/);
  const fields = fieldsOf(text.slice(start));
  const fights = ["damage", "attacks", "thac0", "move"].some((key) => /^[+\d]/.test(fields.get(key) ?? ""));
  if (start < 0 || !(fields.has("hd") || (fields.has("hp") && fights))) return undefined;
  const { ac, descends } = armorOf(fields);
  const [, dice = "1", half, sides = "8", plus = "0"] =
    /^(\d+)(\/\d|\.5)?(?:d(\d+))?\**( ?[+-] ?\d+)?/.exec(fields.get("hd") ?? "") ?? [];
  const hitDice = half?.startsWith("/") ? Number(dice) / Number(half.slice(1)) : Number(dice);
  const given = /(\d+) ?hp\b/i.exec(text.slice(start))?.[1];
  const hp = /^\d+/.exec(fields.get("hp") ?? "")?.[0] ?? given;
  const [, thac0, beside] = /^(\d+)(?: ?[[(] ?([+-]?\d+))?/.exec(fields.get("thac0") ?? "") ?? [];
  const stated =
    beside ??
    /^[+-]?\d+/.exec(fields.get("bonus") ?? "")?.[0] ??
    /(?<![\d(] ?|d\d{1,3} )\+\d+|^\+\d+/.exec(fields.get("attacks") ?? "")?.[0];
  const toHit = stated ? signed(stated) : thac0 ? 19 - Number(thac0) : Math.min(15, Math.floor(hitDice));
  const move = fields.get("move") ?? "";
  const flight = /fly(?:ing)?:? (\d[^,;/]*)|(\d+\W{0,2}(?:\(\d+\W?\) )?)fl(?:y|ying)\b(?!:? \d)/i.exec(move);
  return {
    name: nameOf(text.slice(0, start)) ?? (/[.!?]$/.test(above) || ARMOR.test(above) ? undefined : nameOf(above)),
    ac,
    hp: hp ? Number(hp) : Math.max(1, Math.floor((hitDice * (Number(sides) + 1)) / 2) + signed(plus)),
    speed: feetOf(move, descends),
    fly: feetOf(flight?.[1] ?? flight?.[2] ?? "", descends),
    ...attacksOf(fields, toHit),
    traits: [{ name: "The whole line", text: text.slice(start) }],
  };
}

/** Each with the number of its first line. A monster may run over several, as when each label starts one. */
export function oldSchoolIn(lines: readonly Line[], skips: (at: number) => boolean): [number, Partial<Stats>][] {
  const found: [number, Partial<Stats>][] = [];
  for (let at = 0; at < lines.length; at++) {
    if (skips(at) || !/\b(?:A?AC|HD|Armou?r Class|Hit Dice)(?::? ?-?\d|$)/.test(lines[at].text)) continue;
    const first = at;
    const texts = [lines[at].text.slice(0, LONGEST)];
    for (; texts.length < 12 && at + 1 < lines.length && !skips(at + 1); at++) {
      const { text } = lines[at + 1];
      const isAnother = ARMOR.test(text) && texts.some((each) => ARMOR.test(each));
      const goesOn =
        /[,;:]$/.test(texts.at(-1) ?? "") ||
        /^(?:[a-z([]|\d+(?! ?[A-Z\d.]))/.test(text) ||
        STARTS_WITH_LABEL.test(text);
      if (isAnother || !goesOn) break;
      texts.push(text.slice(0, LONGEST));
    }
    const text = joined(texts).slice(0, LONGEST);
    const stats = ARMOR.test(text) && readLine(text, lines[first - 1]?.text.slice(0, 100) ?? "");
    if (stats) found.push([first, stats]);
    if (found.length > STAT_BLOCK_LIMITS.monsters) break;
  }
  return found;
}
