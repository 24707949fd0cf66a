export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "Ann, Bob and Cat", cut short if there are many. */
export function listOf(names: readonly string[]): string {
  const most = 6;
  const items = names.length > most ? [...names.slice(0, most - 1), `${names.length - most + 1} others`] : names;
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join("");
}

/** What a search looks for: each word, anywhere, in any case. */
export function wordsOf(query: string): string[] {
  return query.toLowerCase().split(/\s+/).filter(Boolean);
}

export function hasWords(text: string, words: readonly string[]): boolean {
  const lower = words.length > 0 ? text.toLowerCase() : "";
  return words.every((word) => lower.includes(word));
}
