import { isObject } from "../../collections";
import { NEUTRAL, PARTY } from "../../tokens/piece";

const WORD_KEYS = ["kind", "stamp", "lighting", "fog", "ask", "band", "diagonals", "game", "readyMade"];

/**
 * Smooths over how people and scripts write a scenario: `null` or a blank name for "not given",
 * and capitals or stray spaces in one of the format's own words.
 */
export function tidyScenario(json: unknown): unknown {
  if (!isObject(json)) return json;
  const tidyPart = (part: unknown): unknown => (Array.isArray(part) ? part.map(tidyRecord) : tidyRecord(part));
  return tidyRecord(Object.fromEntries(Object.entries(json).map(([key, part]) => [key, tidyPart(part)])));
}

function tidyRecord(record: unknown): unknown {
  if (!isObject(record)) return record;
  const entries = Object.entries(record).flatMap(([key, value]) => {
    if (typeof value !== "string") return value === null ? [] : [[key, value]];
    const word = value.trim().toLowerCase();
    if (key === "name" && word === "") return [];
    if (key === "token" || key === "target") return [[key, value.trim()]];
    const isOwnWord = WORD_KEYS.includes(key) || (key === "side" && (word === PARTY || word === NEUTRAL));
    return [[key, isOwnWord ? word : value]];
  });
  return Object.fromEntries(entries);
}
