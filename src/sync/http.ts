import { z } from "zod";
import { GRID_KINDS, gridSpecSchema, nameSchema } from "../map/scene";
import type { Seat } from "../table/records/play";

/** With a GM's key, makes a request as the seat named. */
export const VIEW_AS_HEADER = "sightline-view-as";

const across = z.coerce.number().pipe(gridSpecSchema.shape.columns);

/** The query of `POST /api/tables`. Without a file or `sample`, the table starts on a blank grid. */
export const newTableSchema = z.object({
  name: nameSchema.optional(),
  game: z.string().max(64).optional(),
  sample: z.stringbool().optional(),
  /** A finished upload, in place of a body. */
  upload: z.string().max(64).optional(),
  /** The file's name, which may give the scene's name and its size. */
  file: z.string().max(1_000).optional(),
  grid: z.enum(GRID_KINDS).optional(),
  columns: across.optional(),
  rows: across.optional(),
  feet: z.coerce.number().pipe(gridSpecSchema.shape.feet).optional(),
  unit: gridSpecSchema.shape.unit,
});
export type NewTable = z.infer<typeof newTableSchema>;

export type Role = Seat["role"];

export interface TableLinks {
  readonly id: string;
  readonly gmUrl: string;
  readonly playerUrl: string;
  readonly displayUrl: string;
}

export interface TableSummary {
  readonly id: string;
  readonly name: string;
  readonly game?: string;
  /** Milliseconds since 1970. */
  readonly playedAt: number;
  readonly seats: readonly Seat[];
  /** Why the table can't be opened, if it can't. */
  readonly fault?: string;
}

export interface Snapshot {
  /** Milliseconds since 1970, and its id. */
  readonly takenAt: number;
  readonly bytes: number;
}

export interface AbsentSeat {
  readonly id: string;
  readonly name: string;
  /** Nobody has its key, as after an import, so joining under its name takes it. */
  readonly vacant: boolean;
}

/** What a key is for. Without `seat`, it is a link that hands out seats of that role. */
export interface KeyInfo {
  readonly tableName: string;
  readonly role: Role;
  readonly seat?: string;
  /** For an invitation: the players' seats that nobody has open. */
  readonly absent?: readonly AbsentSeat[];
}
