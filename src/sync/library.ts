import { z } from "zod";
import { nameSchema } from "../map/scene";
import { idSchema } from "../map/units";
import { MB } from "../numbers";
import { type BundleKind, sourceSchema } from "../table/bundles/bundle";

/** What the host's library may hold. `docs/reference/limits.md` states these. */
export const LIBRARY_LIMITS = {
  entries: 10_000,
  tags: 20,
  tagLength: 40,
  /** Of an exported scene or character. */
  fileBytes: 1024 * MB,
} as const;

export const tagsSchema = z
  .array(
    z
      .string()
      .trim()
      .toLowerCase()
      .max(LIBRARY_LIMITS.tagLength, `A tag holds at most ${LIBRARY_LIMITS.tagLength} characters`),
  )
  .transform((tags) => [...new Set(tags.filter(Boolean))])
  .refine((tags) => tags.length <= LIBRARY_LIMITS.tags, `An entry has at most ${LIBRARY_LIMITS.tags} tags`);

/** One thing in the host's library, without its records. */
export interface LibraryEntry {
  readonly id: string;
  readonly name: string;
  readonly kind: BundleKind;
  /** The id of the game that it was made for. */
  readonly game: string;
  readonly tags: readonly string[];
  /** Milliseconds since 1970. */
  readonly savedAt: number;
  /** Whether it has a small picture to show. */
  readonly pictured: boolean;
  /** A token's icon. */
  readonly icon?: string;
}

export interface Addition {
  /** Those that were there already, too. */
  readonly entries: readonly LibraryEntry[];
  /** What was kept as text, or left out. */
  readonly remarks: readonly string[];
}

export const entryChangeSchema = z.object({ name: nameSchema.optional(), tags: tagsSchema.optional() });
export type EntryChange = z.input<typeof entryChangeSchema>;

/** Where a table gets a bundle from: a finished upload, the host's library, or the table itself. */
export const bundleRequestSchema = z.union([
  z.object({ upload: idSchema }),
  z.object({ entry: idSchema }),
  sourceSchema,
]);
export type BundleRequest = z.infer<typeof bundleRequestSchema>;
