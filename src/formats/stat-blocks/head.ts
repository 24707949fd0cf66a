// Reads the numbers at the top of a fifth-edition block, in either layout.
import { capitalized } from "../../words";
import { ABILITIES, type Ability, CONDITIONS, DAMAGE_TYPES, modifierOf, SIZES, SKILLS, type Stats } from "./stats";

const LONGEST_HEAD = 3_000;

const LABELS =
  /\b(Armou?r Class|AC|Initiative|Hit Points|HP|Speed|Saving Throws|Saves|Skills|Gear|(?:Damage |Condition )?(?:Vulnerabilit|Resistance|Immunit)(?:ies|y|s)?|Senses|Languages|Challenge(?: Rating)?|CR|Proficiency Bonus|STR)\b:?/gi;
const FIELDS: Readonly<Record<string, string>> = { arm: "ac", hit: "hp", cha: "cr" };

/** Each field's text by the first letters of its label. Damage and condition immunities are one field. */
function fieldsOf(head: string): Map<string, string> {
  const labels = [...head.matchAll(LABELS)].filter(({ 1: label }, index) => index < 2 || /^[A-Z]/.test(label));
  const fields = new Map<string, string>();
  for (const [index, { 0: whole, 1: label, index: at }] of labels.entries()) {
    const start = label
      .toLowerCase()
      .replace(/^(?:damage|condition) /, "")
      .slice(0, 3);
    const key = FIELDS[start] ?? start;
    // "Saving Throws Str +5" goes on past the ability's name.
    const next = labels.slice(index + 1).find((later) => key !== "sav" || !/^str$/i.test(later[1]));
    const text = head.slice(at + whole.length, next?.index).trim();
    fields.set(key, fields.has(key) ? `${fields.get(key)}; ${text}` : text);
  }
  return fields;
}

export function signed(text: string): number {
  return Number(text.replace(/ /g, "")) + 0;
}

function numberAfter(pattern: RegExp, text = ""): number | undefined {
  const digits = pattern.exec(text)?.[1];
  return digits === undefined ? undefined : signed(digits.replace(",", ""));
}

const NAMES = "(str|dex|con|int|wis|cha)[a-z]{0,9}";
const BONUS = "[+-] ?\\d{1,2}";
const SCORE_BESIDE = new RegExp(`\\b${NAMES}:? ?(\\d{1,2})\\b(?: ?\\(?(${BONUS})\\)?(?: (${BONUS}))?)?`, "gi");
const SAVE = new RegExp(`\\b${NAMES} ?(${BONUS})`, "gi");

/** Each score stands beside its name, with a modifier and perhaps a save; or the six follow a row of the names. */
function abilitiesOf(head: string): Pick<Stats, "abilities" | "saves"> {
  const beside = [...head.matchAll(SCORE_BESIDE)].map(([, name, score, , save]) => ({ name, score, save }));
  const found = ABILITIES.map((ability) => beside.find(({ name }) => name.toLowerCase() === ability));
  const row = /\bwis[a-z]{0,3} cha[a-z]{0,5} (.{0,120})/i.exec(head)?.[1].replace(/\([^()]*\)|[+-]\d+/g, " ");
  const scores = row ? (row.match(/\d+/g) ?? []) : found.map((each) => each?.score);
  const abilities = ABILITIES.flatMap((ability, at) =>
    Number(scores[at]) >= 1 ? [[ability, Number(scores[at])]] : [],
  );
  const saves = found.flatMap((each) =>
    !row && each?.save && signed(each.save) !== modifierOf(Number(each.score))
      ? [[each.name.toLowerCase(), signed(each.save)]]
      : [],
  );
  return { abilities: Object.fromEntries(abilities), saves: Object.fromEntries(saves) };
}

function skillsOf(text = ""): Stats["skills"] {
  return Object.fromEntries(
    SKILLS.flatMap((skill) => {
      const bonus = numberAfter(new RegExp(`${skill.replaceAll("_", " ")} ?(${BONUS})`, "i"), text);
      return bonus === undefined ? [] : [[skill, bonus]];
    }),
  );
}

const KNOWN_WORDS = [...DAMAGE_TYPES, ...CONDITIONS, "exhaustion"];

/** The sheet's words for what is resisted, and whether they say all of it. Any other proviso is left to the GM. */
function defencesOf(text: string): { words: string[]; whole: boolean } {
  const parts = text.toLowerCase().split(";");
  const read = parts.map((part) => {
    const all = part.match(/[a-z]+/g) ?? [];
    const known = all.filter((word) => KNOWN_WORDS.includes(word));
    const others = all.filter((word) => !KNOWN_WORDS.includes(word) && !/^(?:and|damage|none)$/.test(word)).join(" ");
    if (!/non ?magical/.test(others))
      return { words: /\bfrom\b|\bwhile\b/.test(others) ? [] : known, whole: others === "" };
    const words = known.map((word) => (DAMAGE_TYPES.indexOf(word) < 3 ? `nonmagical ${word}` : word));
    return { words, whole: /^from non ?magical (?:attacks|weapons)$/.test(others) };
  });
  return { words: [...new Set(read.flatMap(({ words }) => words))], whole: read.every(({ whole }) => whole) };
}

/** A speed that only another form has isn't the one that it starts with. */
function speedsOf(text = "30"): Pick<Stats, "speed" | "fly" | "swim" | "climb" | "burrow"> {
  const usual = text.replace(/\([^()]*\bin [^()]*\)|[^,(]{0,20}\([^()]*only\)/gi, "");
  const of = (way: string): number | undefined => numberAfter(new RegExp(`${way}(?: or \\w+)? ?(\\d+)`, "i"), usual);
  const speed = numberAfter(/^(?:walk )?(\d+)/i, text) ?? 0;
  return { speed, fly: of("fly"), swim: of("swim"), climb: of("climb"), burrow: of("burrow") };
}

const DEFENCES = { resistances: "res", immunities: "imm", vulnerabilities: "vul" } as const;

export function readHead(whole: string, kind = ""): Partial<Stats> {
  const head = whole.slice(0, LONGEST_HEAD);
  const fields = fieldsOf(head);
  const { abilities, saves } = abilitiesOf(head);
  const listed = [...(fields.get("sav") ?? "").matchAll(SAVE)].map(([, name, bonus]) => [
    name.toLowerCase() as Ability,
    signed(bonus),
  ]);
  const senses = fields.get("sen")?.slice(0, 400);
  const ranges = [...(senses ?? "").matchAll(/(?:darkvision|blindsight|truesight) ?(\d{1,3})/gi)].map(([, feet]) =>
    Number(feet),
  );
  const defences = Object.entries(DEFENCES).map(([key, field]) => ({
    key,
    text: fields.get(field) ?? "",
    ...defencesOf(fields.get(field) ?? ""),
  }));
  const kept = {
    "Armor Class": /\d\D+\d/.test(fields.get("ac") ?? "") && fields.get("ac"),
    Speed: /form/i.test(fields.get("spe") ?? "") && fields.get("spe"),
    ...Object.fromEntries(defences.map(({ key, text, whole }) => [capitalized(key), !whole && text])),
    Gear: fields.get("gea"),
    Languages: !/^(?:none|\W*)$/i.test(fields.get("lan") ?? "") && fields.get("lan"),
  };
  return {
    ac: numberAfter(/^(\d+)/, fields.get("ac")),
    hp: numberAfter(/^(\d+(?:,\d{3})?)/, fields.get("hp")),
    ...speedsOf(fields.get("spe")),
    initiative: numberAfter(/^([+-]? ?\d+)/, fields.get("ini")) ?? modifierOf(abilities?.dex ?? 10),
    size: SIZES.find((size) => kind.toLowerCase().startsWith(size)),
    kind: kind || undefined,
    challenge: /^[\d/.]{1,6}/.exec(fields.get("cr") ?? "")?.[0],
    senses,
    darkvision: ranges.length > 0 ? Math.max(...ranges) : undefined,
    abilities,
    saves: { ...saves, ...Object.fromEntries(listed) },
    skills: skillsOf(fields.get("ski")),
    ...Object.fromEntries(defences.map(({ key, words }) => [key, words])),
    traits: Object.entries(kept).flatMap(([name, text]) => (text ? [{ name, text }] : [])),
  };
}
