import { titleOf } from "../../rules/registry";
import type { LibraryEntry } from "../../sync/library";
import type { BundleKind } from "../../table/bundles/bundle";
import { hasWords, wordsOf } from "../../words";

export const KIND_NAMES: Readonly<Record<BundleKind, string>> = {
  monster: "Monster",
  character: "Character",
  prop: "Prop",
  scene: "Scene",
  game: "Game file",
};

/** Such as "Monster · d20". */
export function describeEntry({ kind, game }: LibraryEntry): string {
  const hasSheets = kind !== "prop" && kind !== "game";
  return hasSheets ? `${KIND_NAMES[kind]} · ${titleOf(game)?.name ?? game}` : KIND_NAMES[kind];
}

function folded(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** The entries that have every word of the query in their name, tags, kind or game, whatever its case and accents. */
export function searchEntries(entries: readonly LibraryEntry[], query: string): LibraryEntry[] {
  const words = wordsOf(folded(query));
  return entries.filter((entry) =>
    hasWords(folded([entry.name, describeEntry(entry), ...entry.tags].join(" ")), words),
  );
}
