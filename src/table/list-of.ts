const MOST_NAMES = 6;

/** "Ann, Bob and Cat", cut short if there are many. */
export function listOf(names: readonly string[]): string {
  const cut = names.length > MOST_NAMES;
  const items = cut ? [...names.slice(0, MOST_NAMES - 1), `${names.length - MOST_NAMES + 1} others`] : names;
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join("");
}
