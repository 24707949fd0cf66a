import { z } from "zod";

/** `[column, row]`, from 0. On a gridless scene it may be fractional: the top-left of a token's bounding square. */
export type Space = readonly [column: number, row: number];

/** `[x, y]` on the map, y down, where neighbouring centres are 1 apart. */
export type Point = readonly [x: number, y: number];

const coordinate = z.number().min(-10_000, { abort: true }).max(10_000, { abort: true });

/** Copied, since the list that zod makes has room for seventeen, and a table may hold a million. */
const pair = z.tuple([coordinate, coordinate]).overwrite((read): [number, number] => [read[0], read[1]]);

export const spaceSchema: z.ZodType<Space> = pair;
export const pointSchema: z.ZodType<Point> = pair;
export const idSchema = z
  .string()
  .regex(/^[\w-]{1,64}$/, { error: "An id is 1 to 64 letters, digits, dashes or underscores", abort: true });
export const colorSchema = z.string().regex(/^#[0-9a-f]{6}$/i, "A colour looks like #rrggbb");

/** Each once, in the order in which they first come. */
export function distinctSpaces(spaces: readonly Space[]): Space[] {
  return [...new Map(spaces.map((space) => [String(space), space])).values()];
}
