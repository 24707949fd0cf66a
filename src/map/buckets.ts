/** One number for a square of the map, to file things under. */
export function bucketAt(column: number, row: number): number {
  return row * 2 ** 10 + column;
}
