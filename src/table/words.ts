/** What a search looks for: each word, anywhere, in any case. */
export function wordsOf(query: string): string[] {
  return query.toLowerCase().split(/\s+/).filter(Boolean);
}

export function hasWords(text: string, words: readonly string[]): boolean {
  const lower = words.length > 0 ? text.toLowerCase() : "";
  return words.every((word) => lower.includes(word));
}
