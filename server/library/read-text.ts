import { readFile } from "node:fs/promises";
import { isGameText, textOf } from "../../src/formats/file-kind";
import { profileOfStats, STAT_BLOCK_GAME } from "../../src/formats/stat-blocks/profile";
import { NO_STAT_BLOCK, readStatBlocks } from "../../src/formats/stat-blocks/read";
import { isRefusal, type Refusal, refuse } from "../../src/refusal";
import { newId } from "../../src/sync/new-id";
import type { Bundle } from "../../src/table/bundles/bundle";
import { characterBundle, gameBundle } from "../../src/table/bundles/pack";
import { choiceOfFile, choiceOfId } from "../../src/table/commands/change-game";
import { compiledGame } from "../../src/table/game";
import { blankProfile } from "../../src/table/records/profiles";
import { bundledGame } from "../games";

const UNKNOWN_TEXT = refuse(
  "unknown-format",
  `${NO_STAT_BLOCK.message} A game file needs an id. To keep a map, drop it on a table and save its scene.`,
);

/** Bundles for the library, and what the host should know of how they were read. */
export interface Reading {
  readonly ok: true;
  readonly bundles: readonly Bundle[];
  readonly remarks: readonly string[];
}

export function readingOf(bundle: Bundle | Refusal): Reading | Refusal {
  return isRefusal(bundle) ? bundle : { ok: true, bundles: [bundle], remarks: [] };
}

function readMonsters(text: string): Reading | Refusal {
  const bestiary = readStatBlocks(text);
  if (!bestiary.ok) return bestiary === NO_STAT_BLOCK ? UNKNOWN_TEXT : bestiary;
  const choice = choiceOfId(STAT_BLOCK_GAME, { bundledGame });
  if (isRefusal(choice)) return choice;
  const game = compiledGame(choice);
  const [bundles, remarks]: [Bundle[], string[]] = [[], [...bestiary.remarks]];
  for (const profile of bestiary.monsters.map(profileOfStats)) {
    const parsed = game.parseSheet(profile.sheet);
    const monster = { ...blankProfile(game, {}, false), ...profile, id: newId() };
    if (parsed.ok) bundles.push(characterBundle({ ...monster, sheet: parsed.sheet }, game.id));
    else remarks.push(`Left out ${profile.name}. ${parsed.message}`);
  }
  return bundles.length > 0 ? { ok: true, bundles, remarks } : refuse("damaged", remarks.join(" "));
}

function readGame(text: string): Bundle | Refusal {
  const choice = choiceOfFile(text);
  return isRefusal(choice) ? choice : gameBundle(compiledGame(choice), text);
}

/** Stat blocks, or a game file. A whole book takes seconds, so this is a child process's job. */
export async function readText({ path }: { path: string }): Promise<Reading | Refusal> {
  const text = textOf(await readFile(path));
  return isGameText(text) ? readingOf(readGame(text)) : readMonsters(text);
}
