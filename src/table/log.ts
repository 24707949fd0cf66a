import { z } from "zod";
import { idSchema, pointSchema } from "../map/units";
import type { Part } from "../rules/report";

export const audienceSchema = z.object({ gm: z.boolean(), seats: z.union([z.literal("all"), z.array(idSchema)]) });

/** Who may read something. `seats` may name a GM's seat too. */
export type Audience = z.infer<typeof audienceSchema>;

export const EVERYONE: Audience = { gm: true, seats: "all" };
export const GM_ALONE: Audience = { gm: true, seats: [] };

const partSchema: z.ZodType<Part> = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("text"), text: z.string() }),
  z.object({
    kind: z.literal("die"),
    sides: z.number(),
    value: z.number(),
    dropped: z.boolean().optional(),
    fudge: z.boolean().optional(),
  }),
  z.object({ kind: z.literal("modifier"), label: z.string(), value: z.number() }),
  z.object({ kind: z.literal("total"), value: z.number() }),
  z.object({ kind: z.literal("against"), label: z.string(), value: z.number() }),
  z.object({ kind: z.literal("result"), text: z.string(), tone: z.enum(["hit", "miss", "plain"]) }),
]);

const lineSchema = z.object({
  /** Sorts the log, and pages it: the time in thousandths of a millisecond. A counter would show gaps. */
  order: z.number(),
  kind: z.enum(["chat", "emote", "ooc", "roll", "action", "move", "event", "initiative"]),
  /** The seat that caused it, and that seat's name then. */
  seat: idSchema,
  by: z.string(),
  /** Such as "Wren attacks Goblin 2: Longbow". Empty for plain chat. */
  title: z.string(),
  parts: z.array(partSchema),
  /** Says who a private line is for, such as "to the GM". */
  privacy: z.string().optional(),
  /** The tokens concerned, where the reader knows them, so that the board can show a hit. */
  actor: idSchema.optional(),
  target: idSchema.optional(),
  /** Where an action with an area fell, for those who see its actor and that spot. */
  area: z
    .object({ shape: z.enum(["radius", "line", "cone"]), feet: z.number(), origin: pointSchema, aim: pointSchema })
    .optional(),
  /** The command behind it, so that the GM can undo it from the log. */
  command: idSchema.optional(),
  /** It tells of an undo or a rewind, which undoing its command redoes. */
  takesBack: z.boolean().optional(),
  /** What it tells of has been taken back. */
  struck: z.literal(true).optional(),
});

/** A log entry as one seat reads it. */
export type LogLine = z.infer<typeof lineSchema>;

/** A log entry as stored. A seat reads the first version whose audience it is in, or nothing. */
export const logEntrySchema = z.object({
  order: z.number(),
  struck: lineSchema.shape.struck,
  versions: z.array(z.object({ audience: audienceSchema, line: lineSchema.omit({ order: true, struck: true }) })),
});
export type LogEntry = z.infer<typeof logEntrySchema>;

/** The most entries that one command writes: as many as a scene has tokens. */
export const ORDERS_PER_MILLISECOND = 1000;

/** The order of the first entry of the command at this time. */
export function orderAt(time: number): number {
  return time * ORDERS_PER_MILLISECOND;
}

export function timeOf(order: number): number {
  return Math.floor(order / ORDERS_PER_MILLISECOND);
}
