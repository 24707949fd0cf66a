import type { GridSpec } from "./scene";

/** Whole spaces, rounded down, and at least one. */
export function feetToSpaces(grid: GridSpec, feet: number): number {
  return Math.max(1, Math.floor(feet / grid.feet));
}

/** A number of spaces as people read it. Ruler lengths round up to a tenth, so that "6" never means "just over 6". */
export function formatSpaces(spaces: number): string {
  return String(Math.ceil(spaces * 10 - 0.00001) / 10 + 0);
}

/** What is left of a rate. It rounds down, so that it never looks enough for a move that it isn't. */
export function formatSpacesLeft(spaces: number): string {
  return String(Math.floor(spaces * 10 + 0.00001) / 10);
}
