import { z } from "zod";
import { nameSchema } from "../../map/scene";
import { gameTextSchema } from "../records/play";

/** A `character` is a player character, and a `monster` any other. */
export const BUNDLE_KINDS = ["monster", "character", "prop", "scene", "game"] as const;
export type BundleKind = (typeof BUNDLE_KINDS)[number];

const recordSchema = z.tuple([
  z.string().max(64, { abort: true }),
  z.string().regex(/^[\w-]{1,100}$/, { abort: true }),
  z.unknown(),
]);
export type BundledRecord = [collection: string, id: string, value: unknown];

/** One thing with all that belongs to it, apart from any table. It names its pictures by id. */
export const bundleSchema = z.object({
  kind: z.enum(BUNDLE_KINDS),
  name: nameSchema,
  /** The id of the game that its sheets are for, or that it is the file of. */
  game: z.string().max(64),
  /** The thing itself comes first. A game file has none. */
  records: z.array(recordSchema),
  gameFile: gameTextSchema.optional(),
});
export type Bundle = z.infer<typeof bundleSchema>;

/** What a bundle can be made of at a table: a scene, a character or a prop by its id, or the game file in play. */
export const sourceSchema = z.object({
  from: z.enum(["scenes", "characters", "props", "game"]),
  id: z.string().max(64),
});
export type Source = z.infer<typeof sourceSchema>;

/** As long as any id that Sightline gives. A shorter one, inside a text, is more likely an ordinary word. */
const ID_IN_TEXT = /[\w-]{12,}/g;

/** What holds no changed text stays the same object, since a large scene has hundreds of thousands. */
function mapStrings(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === "string") return change(value);
  if (typeof value !== "object" || value === null) return value;
  const items = Object.values(value);
  const mapped = items.map((item) => mapStrings(item, change));
  if (mapped.every((item, i) => item === items[i])) return value;
  return Array.isArray(value) ? mapped : Object.fromEntries(Object.keys(value).map((key, i) => [key, mapped[i]]));
}

export function stringsIn(value: unknown, found = new Set<string>()): Set<string> {
  if (typeof value === "string") found.add(value);
  else if (typeof value === "object" && value !== null) for (const item of Object.values(value)) stringsIn(item, found);
  return found;
}

/** All that may be an id in these records, so that no list is kept of where pictures are named. */
export function idsIn(records: readonly unknown[]): Set<string> {
  const ids = stringsIn(records);
  for (const text of ids) for (const id of text.match(ID_IN_TEXT) ?? []) ids.add(id);
  return ids;
}

/** With these ids replaced wherever they stand: as a record's own, in a field, or inside a text. */
export function renamed(bundle: Bundle, names: ReadonlyMap<string, string>): Bundle {
  const rename = (text: string): string => names.get(text) ?? text.replace(ID_IN_TEXT, (id) => names.get(id) ?? id);
  const records = bundle.records.map(
    ([collection, id, value]): BundledRecord => [collection, names.get(id) ?? id, mapStrings(value, rename)],
  );
  return { ...bundle, records };
}

/** Records that share an id still do. One that is keyed by a place on its scene, as terrain is, keeps the place. */
export function withFreshIds(bundle: Bundle, newId: () => string): Bundle {
  const [[, first] = []] = bundle.records;
  const names = new Map<string, string>();
  for (const [, id] of bundle.records) {
    if (names.has(id)) continue;
    names.set(id, first && id.startsWith(`${first}_`) ? names.get(first) + id.slice(first.length) : newId());
  }
  return renamed(bundle, names);
}
