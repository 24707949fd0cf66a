// Finds where each fifth-edition stat block starts and ends, and splits it into its head and its entries.
import { capitalized } from "../../words";
import { isRunningHead, joined, type Line } from "./plain-lines";

export type Section = "trait" | "action" | "bonus" | "reaction" | "legendary" | "lair" | "aside";

/** A named paragraph, such as "Bite. Melee Weapon Attack: …". */
export interface Entry {
  readonly section: Section;
  readonly name: string;
  readonly text: string;
  /** An attack's numbers, where a file gives them apart from its words. */
  readonly stated?: { readonly toHit: number; readonly damage: string; readonly type?: string };
}

export interface Block {
  readonly name?: string;
  /** Such as "Large giant, chaotic evil". */
  readonly kind?: string;
  /** From the Armor Class to the first entry, as running text. */
  readonly head: string;
  readonly entries: readonly Entry[];
}

/** A block's lines run from `start`, its name. Its Armor Class is at `armor`. */
export interface Opening extends Pick<Block, "name" | "kind"> {
  readonly start: number;
  readonly armor: number;
}

const ARMOR = /^(?:Armou?r Class|AC):?(?: ?\d|$)/i;
const HIT_POINTS = /\b(?:Hit Points|HP):? ?\d/i;
const SPEED = /\bSpeed\b/i;
const KIND = /^(?:Tiny|Small|Medium|Large|Huge|Gargantuan) /i;
const CREATURE_TYPE =
  /,|\b(?:aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant|undead)\b/i;

const SECTIONS: readonly (readonly [RegExp, Section])[] = [
  [/^(?:special )?traits[.:]?$/i, "trait"],
  [/^actions[.:]?$/i, "action"],
  [/^bonus actions[.:]?$/i, "bonus"],
  [/^reactions[.:]?$/i, "reaction"],
  [/^(?:legendary|mythic) actions[.:]?$/i, "legendary"],
  [/^(?:lair|villain) actions[.:]?$/i, "lair"],
  [/^(?:variant\b.{0,60}|regional effects|description)$/i, "aside"],
];

const ENTRY_NAME = /^(\p{Lu}[\p{L}'/,&+ -]{1,50}?(?: ?\([^()]{1,90}\))?) ?([.:!])(?: |$)/u;
const SMALL_WORDS = /^(?:of|the|and|or|in|on|to|with|from|a|an|for|by|at|into|&)$/;
const STARTS_AN_ATTACK = /^(?:Melee|Ranged)\b[\w ]{0,30}Attack/i;
const NOT_A_NAME =
  /^(?:Hit|Miss|Success|Trigger|Response|Legendary Action Uses|At Will|Cantrips|(?:\w+ )?Failures?)\b(?! and Run)|Saving Throw|Attack Roll|(?:Weapon|Spell|Melee|Ranged) Attack$/i;
/** A colon ends one too, unless it is a label's. */
const ENDS_A_THOUGHT = /(?:[.!?]["')]?|\b[a-z]+:)$/;
const SPELL_LIST = /^(?:at will|cantrips|\d+\/day|\d\w\w level)/i;

function sectionOf({ text }: Line): Section | undefined {
  // In lower case it is the last word of a sentence.
  return /^[A-Z]/.test(text) && !/^Actions\.$|^Reactions\.$|^Bonus Actions\.$/.test(text)
    ? SECTIONS.find(([heading]) => heading.test(text))?.[1]
    : undefined;
}

function titled(name: string): string {
  if (name !== name.toUpperCase()) return name;
  return name.toLowerCase().replace(/\p{L}[\p{L}']*/gu, (word, at: number) => {
    return at > 0 && SMALL_WORDS.test(word) ? word : capitalized(word);
  });
}

function openingAt(lines: readonly Line[], armor: number): Opening {
  const above = [1, 2, 3, 4, 5].map((up) => armor - up).filter((at) => at >= 0 && !/^\d+$/.test(lines[at].text));
  const isKind = (at: number): boolean => KIND.test(lines[at].text) && CREATURE_TYPE.test(lines[at].text);
  const kindAt = above.slice(0, 3).find(isKind);
  const start = above.find(
    (at) => at < (kindAt ?? armor) && !(isRunningHead(lines[at].text) && at > 0 && !lines[at].heading),
  );
  const name = start === undefined ? "" : lines[start].text;
  const isName = name !== "" && name.length <= 80 && !/[.:]$/.test(name);
  const kind = kindAt === undefined ? [] : above.filter((at) => at >= kindAt).reverse();
  return {
    armor,
    start: (isName ? start : kindAt) ?? armor,
    name: isName ? titled(name) : undefined,
    kind: joined(kind.map((at) => lines[at].text)).slice(0, 200) || undefined,
  };
}

/** An Armor Class at the start of a line, with hit points and a speed close behind, and no old-school Hit Dice. */
export function openingsIn(lines: readonly Line[]): Opening[] {
  const openings: Opening[] = [];
  for (const [at, { text }] of lines.entries()) {
    if (!ARMOR.test(text) || at < (openings.at(-1)?.armor ?? -2) + 2) continue;
    const near = joined(lines.slice(at, at + 10).map((line) => line.text.slice(0, 200)));
    const opening = openingAt(lines, at);
    const isOldSchool = !opening.kind && /\b(?:HD|Hit Dice|THAC0|Dam|Dmg)\b/.test(near);
    if (HIT_POINTS.test(near) && (opening.kind ?? SPEED.test(near)) && !isOldSchool) openings.push(opening);
  }
  return openings;
}

/** The name of the entry that starts on this line, if one does. A name in brackets may run on to the next. */
function entryNameAt(line: Line, next: Line | undefined, isAfterBreak: boolean): string | undefined {
  const text = joined([line.text.slice(0, 200), next?.text.slice(0, 200) ?? ""]);
  const [whole, name, stop] = ENTRY_NAME.exec(text) ?? [];
  if (!whole || NOT_A_NAME.test(name)) return undefined;
  const words = name.split(/ ?\(/)[0];
  if (words.length > line.text.length) return undefined;
  if (STARTS_AN_ATTACK.test(text.slice(whole.length))) return name;
  const isTitle = words.split(" ").every((word) => /^\p{Lu}/u.test(word) || SMALL_WORDS.test(word));
  return (line.stressed ? stop !== ":" || isTitle : isTitle && isAfterBreak && stop === ".") ? name : undefined;
}

/** `lines` run from the Armor Class to the next block. A heading of any other kind ends the block sooner. */
export function blockOf({ name, kind }: Opening, lines: readonly Line[]): Block {
  const head: string[] = [];
  const entries: { section: Section; name: string; lines: string[] }[] = [];
  let section: Section | undefined;
  let open: string[] | undefined = head;
  let title = "";
  let inSpellList = false;
  for (const [at, line] of lines.entries()) {
    const heading = sectionOf(line);
    if (heading) {
      [section, open, title] = [heading, undefined, titled(line.text).slice(0, 80)];
      continue;
    }
    if (line.heading && open !== head) break;
    if (open !== head && isRunningHead(line.text)) continue;
    const isAfterBreak = !open || open === head || inSpellList || ENDS_A_THOUGHT.test(open.at(-1)?.slice(-12) ?? "");
    const isField = open === head && /^[^.]{0,30}:|^(?:Speed|Senses|Languages)\b/.test(line.text);
    const starts = isField && !/Attack/.test(line.text) ? undefined : entryNameAt(line, lines[at + 1], isAfterBreak);
    if (starts ?? !open) {
      open = starts ? [] : [`${title}.`];
      entries.push({ section: starts ? (section ?? "trait") : "aside", name: starts ?? title, lines: open });
      inSpellList = false;
    }
    inSpellList ||= SPELL_LIST.test(line.text);
    open?.push(line.text);
  }
  return {
    name,
    kind,
    head: joined(head),
    entries: entries.map(({ lines, ...entry }) => ({
      ...entry,
      text: joined(lines)
        .slice(entry.name.length)
        .replace(/^ ?[.:!] ?/, ""),
    })),
  };
}

/** The entries inside one text, as where a list of breaths follows their shared name. */
export function entriesIn(section: Section, name: string, lines: readonly Line[]): Entry[] {
  const stressed = (text: string): Line => ({ text, heading: false, stressed: true });
  const opening = ["Actions", `Entry. ${lines[0]?.text ?? ""}`].map(stressed);
  const { entries } = blockOf({ start: 0, armor: 0 }, [...opening, ...lines.slice(1)]);
  return entries.map((entry, index) => ({ ...entry, section, name: index === 0 ? name : entry.name }));
}
