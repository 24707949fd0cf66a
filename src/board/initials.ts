const letters = new Intl.Segmenter();

function first(word: string, count: number): string {
  return Array.from(letters.segment(word), ({ segment }) => segment)
    .slice(0, count)
    .join("");
}

/** "Wren" is W, "Old Tom" OT, and "Goblin 12" G12. */
export function initials(name: string): string {
  const [head = "", ...rest] = name.trim().split(/\s+/);
  const last = rest.at(-1) ?? "";
  return (first(head, 1) + first(last, /^\d+$/.test(last) ? 3 : 1)).toUpperCase();
}
