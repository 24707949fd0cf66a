import { isObject } from "../../collections";
import { MB } from "../../numbers";
import { type Refusal, refuse } from "../../refusal";
import { counted, listOf } from "../../words";
import { IN_PLAIN_WORDS, refusingFaults } from "../checking";
import { isJsonText, mayHoldStatBlocks, textOf } from "../file-kind";
import { readJsonFile } from "../json-file";
import { type Block, blockOf, openingsIn } from "./blocks";
import { blockOfJson, isDatabaseMonster } from "./database";
import { readEntries } from "./entries";
import { readHead } from "./head";
import { oldSchoolIn } from "./old-school";
import { plainLines } from "./plain-lines";
import { STAT_BLOCK_LIMITS, type Stats, statsSchema, type Trait } from "./stats";

export interface Bestiary {
  readonly ok: true;
  readonly monsters: readonly Stats[];
  /** What was kept as text, cut short or left out, as sentences for the GM. */
  readonly remarks: readonly string[];
}

/** Round JSON that was copied from a chat. */
const FENCE = /^```\w{0,20}|```$/g;
const UNNAMED = "Monster";

/** The text is something else, which another reader may know. */
export const NO_STAT_BLOCK = refuse(
  "no-stat-block",
  "No stat block was found. One needs an Armor Class, and Hit Points or Hit Dice.",
);
const TOO_LONG = refuse("over-limit", `Stat blocks are read ${STAT_BLOCK_LIMITS.bytes / MB} MB at a time.`);
const NOT_UTF_8 = refuse(
  "damaged-file",
  "A sign before a number can't be read. If the file was saved as ANSI, save it as UTF-8.",
);
const TOO_MANY = refuse("over-limit", `At most ${STAT_BLOCK_LIMITS.monsters} stat blocks are read at a time.`);

function statsOfBlock({ name, kind, head, entries }: Block): Partial<Stats> {
  const top = readHead(head, kind);
  const rest = readEntries(entries);
  return { name, ...top, ...rest, traits: [...rest.traits, ...(top.traits ?? [])] };
}

function readText(text: string): Partial<Stats>[] | Refusal {
  const lines = plainLines(text);
  const openings = openingsIn(lines);
  if (openings.length > STAT_BLOCK_LIMITS.monsters) return TOO_MANY;
  const heads = new Set(openings.flatMap(({ armor }) => [armor, armor + 1]));
  const oldSchool = oldSchoolIn(lines, (at) => heads.has(at));
  const blocks = openings.map((opening, index): [number, Partial<Stats>] => {
    const end = Math.min(
      openings[index + 1]?.start ?? lines.length,
      oldSchool.find(([at]) => at > opening.armor)?.[0] ?? lines.length,
    );
    return [opening.start, statsOfBlock(blockOf(opening, lines.slice(opening.armor, end)))];
  });
  return [...blocks, ...oldSchool].sort(([a], [b]) => a - b).map(([, stats]) => stats);
}

function readJson(text: string): Partial<Stats>[] | Refusal {
  return refusingFaults(() => {
    const { documents } = readJsonFile(new TextEncoder().encode(text));
    // A list may come wrapped, as in {"results": […]}.
    const lists = documents.flatMap((json) =>
      isObject(json) && !isDatabaseMonster(json) ? Object.values(json) : [json],
    );
    const monsters = lists.flat().filter(isDatabaseMonster);
    return monsters.length > STAT_BLOCK_LIMITS.monsters ? TOO_MANY : monsters.map(blockOfJson).map(statsOfBlock);
  });
}

/** As much of the text as a sheet has room for. */
function fitting(traits: readonly Trait[]): Trait[] {
  let room: number = STAT_BLOCK_LIMITS.keptText;
  return traits
    .slice(0, STAT_BLOCK_LIMITS.traits)
    .map(({ name, text }) => ({ name, text: text.slice(0, STAT_BLOCK_LIMITS.traitLength) }))
    .filter((trait) => {
      room -= JSON.stringify(trait).length;
      return room >= 0;
    });
}

function bestiaryOf(found: readonly Partial<Stats>[]): Bestiary | Refusal {
  const [monsters, faulty, cut]: [Stats[], string[], string[]] = [[], [], []];
  for (const { name = UNNAMED, traits = [], ...numbers } of found) {
    const kept = fitting(traits);
    const read = statsSchema.safeParse({ name, ...numbers, traits: kept }, IN_PLAIN_WORDS);
    if (read.success) monsters.push(read.data);
    else faulty.push(`${name} (at ${read.error.issues[0].path.join(".")}, ${read.error.issues[0].message})`);
    const isCut = kept.length < traits.length || kept.some(({ text }) => text.length === STAT_BLOCK_LIMITS.traitLength);
    if (read.success && isCut) cut.push(name);
  }
  if (monsters.length === 0)
    return faulty.length > 0 ? refuse("damaged-file", `Couldn't read ${listOf(faulty)}.`) : NO_STAT_BLOCK;
  const names = (chosen: (stats: Stats) => unknown): string[] => monsters.filter(chosen).map(({ name }) => name);
  const traits = monsters.flatMap((stats) => stats.traits ?? []).map(({ name }) => name);
  const unarmed = names(({ attacks, effects }) => attacks.length === 0 && !effects?.length);
  const asText =
    monsters.length === 1 ? listOf(traits) : `${counted(traits.length, "passage")} that the numbers don't wholly cover`;
  const remarks = [
    faulty.length > 0 && `Left out ${listOf(faulty)}.`,
    found.some(({ name }) => !name) && `A block with no name is called ${UNNAMED}.`,
    unarmed.length > 0 && `No attack was found for ${listOf(unarmed)}.`,
    traits.length > 0 && `Kept as text, under Traits, for you to rule on: ${asText}.`,
    cut.length > 0 && `The text of ${listOf(cut)} was cut short to fit a sheet.`,
  ];
  return { ok: true, monsters, remarks: remarks.filter((remark) => remark !== false) };
}

/** Reads one stat block or a book of them, in any of the forms that `docs/reference/games/monsters.md` lists. */
export function readStatBlocks(source: string | Uint8Array): Bestiary | Refusal {
  if (source.length > STAT_BLOCK_LIMITS.bytes) return TOO_LONG;
  const text = (typeof source === "string" ? source : textOf(source)).trim().replace(FENCE, "");
  if (!mayHoldStatBlocks(text)) return NO_STAT_BLOCK;
  const found = isJsonText(text) || /^\/[/*].*"armor_class"/s.test(text) ? readJson(text) : readText(text);
  if ("ok" in found) return found;
  if (found.length > 0 && /\ufffd ?\d/.test(text)) return NOT_UTF_8;
  return found.length > STAT_BLOCK_LIMITS.monsters ? TOO_MANY : bestiaryOf(found);
}
