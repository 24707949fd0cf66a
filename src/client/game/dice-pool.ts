/** The sides of each die picked, in any order. */
export type Pool = readonly number[];

/** Such as `2d6+1d4-1`. */
export function formulaOf(pool: Pool, bonus: number): string {
  const kinds = [...new Set(pool)].sort((a, b) => b - a);
  const dice = kinds.map((sides) => `${pool.filter((each) => each === sides).length}d${sides}`).join("+");
  return bonus !== 0 ? `${dice}${bonus > 0 ? "+" : ""}${bonus}` : dice;
}
