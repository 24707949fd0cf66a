import type { Readable } from "node:stream";
import { MB } from "../../src/numbers";
import { isRefusal, type Refusal } from "../../src/refusal";
import { LIBRARY_LIMITS } from "../../src/sync/library";
import { SYNC_LIMITS } from "../../src/sync/limits";
import { UPLOAD_LIMITS } from "../../src/sync/pictures";
import { type Bundle, bundleSchema, idsIn, renamed } from "../../src/table/bundles/bundle";
import { checkedRecords } from "../../src/table/bundles/check";
import { firstFault } from "../errors";
import type { PictureFile, PictureStore } from "../pictures/store";
import type { StoredRecord } from "../storage/conversion";
import { eachPicture, readingZip, ZipFolder } from "./read-archive";
import { converted, readLine, readRecord } from "./table-check";
import { ARCHIVE, zipOf } from "./write-archive";
import { ArchiveError, damaged } from "./zip-reader";

/** Leaves a command's own words room beside the bundle, in the message that adds it. */
const RECORD_BYTES = SYNC_LIMITS.gmMessageBytes - MB;

/** A bundle, and the stored pictures that it names. */
export interface Packed {
  readonly bundle: Bundle;
  readonly files: readonly PictureFile[];
}

/** `owner` is the table, or the library, whose pictures it names. Only a scene takes a map along. */
export async function withPictures(pictures: PictureStore, owner: string, bundle: Bundle): Promise<Packed> {
  const named = idsIn(bundle.records);
  const files = (await pictures.list(owner)).filter(
    ({ id, extension }) => named.has(id) && (bundle.kind === "scene" || extension === "webp"),
  );
  return { bundle, files };
}

/** Gives `owner` copies of the pictures, under fresh ids. */
export async function copyBundle(pictures: PictureStore, owner: string, packed: Packed): Promise<Bundle | Refusal> {
  const names = await pictures.copy(packed.files, owner);
  return isRefusal(names) ? names : renamed(packed.bundle, names);
}

/** A stored bundle, in the present version's shapes. */
export function convertedBundle(bundle: Bundle, version: number): Bundle {
  const records = converted(bundle.records.map(readLine), version);
  return { ...bundle, records: records.map(({ collection, id, after }) => [collection, id, after]) };
}

/** A zip file, laid out as an exported table is. */
export function writeBundle({ bundle: { records, ...head }, files }: Packed): Readable {
  return zipOf("bundle", head, { [ARCHIVE.records]: records }, files);
}

async function bundleIn(folder: ZipFolder, mostBytes: number): Promise<Bundle> {
  const { zip } = folder;
  const manifest = await folder.manifest("bundle");
  const stored: StoredRecord[] = [];
  for await (const line of zip.values(folder.named(ARCHIVE.records), mostBytes)) stored.push(readLine(line));
  const records = converted(stored, manifest.version)
    .map(readRecord)
    .map(({ collection, id, after }) => [collection, id, after]);
  const { data, error } = bundleSchema.safeParse({ ...manifest, records });
  if (error) throw damaged(firstFault(error));
  const checked = checkedRecords(data);
  if (isRefusal(checked)) throw new ArchiveError(checked.message);
  return data;
}

export interface BundleReading {
  readonly pictures: PictureStore;
  /** Who gets the pictures, under fresh ids. */
  readonly owner: string;
  /** A player's file must hold a character, and only its token's picture is kept. */
  readonly byPlayer?: boolean;
}

/** A refused file leaves nothing behind. */
export async function readBundle(
  path: string,
  { pictures, owner, byPlayer }: BundleReading,
): Promise<Bundle | Refusal> {
  const added: string[] = [];
  const result = await readingZip(path, async (zip) => {
    if (ZipFolder.holding(zip, "table")) {
      throw new ArchiveError("This is a whole table. Open it from the host's page, as a new table.");
    }
    const folder = ZipFolder.holding(zip, "bundle");
    if (!folder) throw new ArchiveError("This zip file isn't an exported scene or character. Unpack it first.");
    zip.holdTo(byPlayer ? UPLOAD_LIMITS.smallBytes : LIBRARY_LIMITS.fileBytes);
    const bundle = await bundleIn(folder, byPlayer ? SYNC_LIMITS.playerMessageBytes : RECORD_BYTES);
    if (byPlayer && bundle.kind !== "character")
      throw new ArchiveError(`This file holds a ${bundle.kind}, not a character.`);
    const named = idsIn(bundle.records);
    const names = new Map<string, string>();
    const refusal = await eachPicture(folder, pictures, async (name, file) => {
      const [id, extension] = name.split(".");
      const wanted = bundle.kind === "scene" || (extension === "webp" && names.size === 0);
      if (!wanted || !named.has(id) || names.has(id)) return undefined;
      const stored = await pictures.addExported(owner, name, file);
      if (!stored.ok) return stored;
      added.push(stored.path);
      names.set(id, stored.id);
      return undefined;
    });
    return refusal ?? renamed(bundle, names);
  });
  if (isRefusal(result)) for (const file of added) await pictures.takeBack({ path: file }, result);
  return result;
}
