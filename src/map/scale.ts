import { counted } from "../words";
import { TOUCH } from "./plane";
import type { GridSpec, Unit } from "./scene";

/** How long a space is. */
export type Scale = Pick<GridSpec, "feet" | "unit">;

export function scaleFrom({ feet, unit }: Scale): Scale {
  return { feet, ...(unit && unit !== "feet" && { unit }) };
}

/** Metric editions of the games count 1.5 m as 5 feet. */
const UNIT_SIZES: Record<Unit, { readonly feet: number; readonly short: string }> = {
  feet: { feet: 1, short: "ft" },
  yards: { feet: 3, short: "yd" },
  metres: { feet: 5 / 1.5, short: "m" },
  miles: { feet: 5280, short: "mi" },
  kilometres: { feet: 5000 / 1.5, short: "km" },
};

export function toFeet(length: number, unit: Unit = "feet"): number {
  return Number((length * UNIT_SIZES[unit].feet).toPrecision(12));
}

export function fromFeet(feet: number, unit: Unit = "feet"): number {
  return Number((feet / UNIT_SIZES[unit].feet).toPrecision(10));
}

/** A length in the scene's own unit, such as "30 ft" or "9 m". */
export function formatLength({ unit = "feet" }: Pick<GridSpec, "unit">, feet: number): string {
  const length = fromFeet(feet, unit);
  return `${Number(length < 1 ? length.toPrecision(2) : length.toFixed(1))} ${UNIT_SIZES[unit].short}`;
}

/** Whole spaces, rounded down, and at least one. */
export function feetToSpaces(grid: GridSpec, feet: number): number {
  return Math.max(1, Math.floor(feet / grid.feet + TOUCH));
}

/** A number of spaces as people read it. Ruler lengths round up to a tenth, so that "6" never means "just over 6". */
export function formatSpaces(spaces: number): string {
  return String(Math.ceil(spaces * 10 - 0.00001) / 10 + 0);
}

/** What is left of a rate. It rounds down, so that it never looks enough for a move that it isn't. */
export function formatSpacesLeft(spaces: number): string {
  return String(Math.floor(spaces * 10 + 0.00001) / 10);
}

/** "1 space", "2.5 spaces". */
export function spacesInWords(spaces: number): string {
  return counted(Number(formatSpaces(spaces)), "space");
}
