import { existsSync, mkdirSync, rmSync } from "node:fs";
import { copyFile, link, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import sharp from "sharp";
import { idSchema } from "../../src/map/units";
import { sumBy } from "../../src/numbers";
import { type Refusal, refuse } from "../../src/refusal";
import { newId } from "../../src/sync/new-id";
import { type PictureUse, UPLOAD_LIMITS } from "../../src/sync/pictures";
import { flushFile, flushFolder, makeFolder, putInPlace } from "../storage/files";
import type { Encoded, Extension } from "./encode";
import { Lane } from "./lane";
import { onDisk } from "./refusals";
import { Cutter, type Log } from "./tiles/cutter";
import type { Pyramid } from "./tiles/pyramid";

export interface Stored extends Encoded {
  readonly id: string;
  readonly path: string;
}

export interface PictureFile {
  readonly id: string;
  readonly extension: Extension;
  readonly name: string;
  readonly path: string;
}

/** In place of a table's id, for the pictures of the host's library. */
export const LIBRARY_PICTURES = "library";

const STRANGE_NAME = refuse("damaged", "This export holds a picture with a name that Sightline never gives.");

/** Some file systems have no hard links. */
function linkOrCopy(from: string, to: string): Promise<void> {
  return link(from, to).catch(() => copyFile(from, to).then(() => flushFile(to)));
}

const STORED_NAME = /^([\w-]{1,64})\.(jpg|png|webp)$/;

export function pictureFolder(dataDir: string, tableId: string): string {
  return join(dataDir, "pictures", idSchema.parse(tableId));
}

/** The child processes that decode and cut pictures. */
export interface PictureWork {
  /** For map files. Tokens have their own lane, so that they never wait for a huge map. */
  readonly maps: Pick<Lane, "run">;
  readonly smalls: Pick<Lane, "run">;
  readonly cutter: Pick<Cutter, "progress" | "discard">;
}

function scratchFolder(dataDir: string): string {
  return join(dataDir, "cache", "scratch");
}

export class PictureLanes implements PictureWork {
  readonly maps = new Lane(16);
  readonly smalls = new Lane(64);
  readonly cutter: Cutter;

  constructor(dataDir: string, log: Log) {
    // libvips would keep files open, and pixels that nobody asks for again.
    sharp.cache(false);
    this.cutter = new Cutter(log);
    rmSync(scratchFolder(dataDir), { recursive: true, force: true });
    mkdirSync(scratchFolder(dataDir), { recursive: true });
  }

  async close(): Promise<void> {
    await Promise.all([this.maps.close(), this.smalls.close(), this.cutter.close()]);
  }
}

/** Each table's pictures, as plain files that never change, in `pictures/TABLE`. All under `cache` can be made again. */
export class PictureStore {
  readonly maps: PictureWork["maps"];
  readonly cutter: PictureWork["cutter"];
  private readonly smalls: PictureWork["smalls"];
  private readonly pyramids = new LRUCache<string, Pyramid>({ max: 1_000 });

  constructor(
    private readonly dataDir: string,
    work: PictureWork,
  ) {
    ({ maps: this.maps, smalls: this.smalls, cutter: this.cutter } = work);
  }

  folderOf(tableId: string): string {
    return pictureFolder(this.dataDir, tableId);
  }

  /** A fresh path on the data disk. Whoever writes there removes the file; a restart clears what is left. */
  scratchFile(): string {
    mkdirSync(scratchFolder(this.dataDir), { recursive: true });
    return join(scratchFolder(this.dataDir), newId());
  }

  pathOf(tableId: string, id: string, extension: Extension): string {
    return join(this.folderOf(tableId), `${idSchema.parse(id)}.${extension}`);
  }

  async list(tableId: string): Promise<PictureFile[]> {
    const folder = this.folderOf(tableId);
    const names = existsSync(folder) ? await readdir(folder) : [];
    return names.flatMap((name) => {
      const [, id, extension] = STORED_NAME.exec(name) ?? [];
      return id ? { id, extension: extension as Extension, name, path: join(folder, name) } : [];
    });
  }

  addMap(tableId: string, from: string, aspect?: number): Promise<Stored | Refusal> {
    return this.add(tableId, (to) => this.maps.run("encodeMap", { from, to, aspect }));
  }

  addSmall(tableId: string, from: string, use: PictureUse): Promise<Stored | Refusal> {
    return this.add(tableId, (to) => this.smalls.run("encodeSmall", { from, to, use }));
  }

  /** Removes a picture that was just added, when the rest of its import is refused. */
  async takeBack({ path }: Pick<Stored, "path">, refusal: Refusal): Promise<Refusal> {
    await rm(path, { force: true });
    return refusal;
  }

  /** Takes in a picture of an exported table, under its old id. It is checked and re-encoded like any upload. */
  async adopt(tableId: string, name: string, from: string): Promise<Refusal | undefined> {
    const [, id, extension] = STORED_NAME.exec(name) ?? [];
    if (!id) return STRANGE_NAME;
    const stored = await this.keep(tableId, id, (to) => this.encodeAgain(from, to, extension));
    return stored.ok ? undefined : stored;
  }

  /** As `adopt`, under a fresh id, for a table that has pictures of its own. */
  async addExported(tableId: string, name: string, from: string): Promise<Stored | Refusal> {
    const [, , extension] = STORED_NAME.exec(name) ?? [];
    return extension ? this.add(tableId, (to) => this.encodeAgain(from, to, extension)) : STRANGE_NAME;
  }

  addThumbnail(tableId: string, id: string, from: string): Promise<Stored | Refusal> {
    const lane = from.endsWith(".webp") ? this.smalls : this.maps;
    return this.keep(tableId, id, (to) => lane.run("encodeThumbnail", { from, to }));
  }

  /** Gives a table copies of stored pictures, and returns each one's fresh id by its old one. */
  async copy(files: readonly PictureFile[], tableId: string): Promise<Map<string, string> | Refusal> {
    const names = new Map(files.map(({ id }) => [id, newId()]));
    if (files.length === 0) return names;
    const full = await this.refuseIfFull(tableId);
    if (full) return full;
    await makeFolder(this.folderOf(tableId));
    for (const { id, extension, path } of files)
      await linkOrCopy(path, this.pathOf(tableId, names.get(id) ?? "", extension));
    await flushFolder(this.folderOf(tableId));
    return names;
  }

  /** A map's tiles, whether or not they are cut yet. */
  async pyramid(tableId: string, id: string): Promise<Pyramid | undefined> {
    const folder = join(this.tilesOf(tableId), idSchema.parse(id));
    const known = this.pyramids.get(folder);
    if (known) return known;
    const source = [this.pathOf(tableId, id, "jpg"), this.pathOf(tableId, id, "png")].find(existsSync);
    if (!source) return undefined;
    const { width, height, hasAlpha, format } = await sharp(source, { limitInputPixels: false }).metadata();
    const pyramid: Pyramid = { source, folder, width, height, lossless: format === "png", channels: hasAlpha ? 4 : 3 };
    this.pyramids.set(folder, pyramid);
    return pyramid;
  }

  async copyTable(from: string, to: string): Promise<void> {
    await makeFolder(this.folderOf(to));
    for (const { name, path } of await this.list(from)) await linkOrCopy(path, join(this.folderOf(to), name));
    await flushFolder(this.folderOf(to));
  }

  async deleteTable(tableId: string): Promise<void> {
    await rm(this.folderOf(tableId), { recursive: true, force: true });
    this.pyramids.clear();
    await this.cutter.discard(this.tilesOf(tableId));
  }

  private tilesOf(tableId: string): string {
    return join(this.dataDir, "cache", "tiles", idSchema.parse(tableId));
  }

  private encodeAgain(from: string, to: string, extension: string): Promise<Encoded | Refusal> {
    return extension === "jpg" || extension === "png"
      ? this.maps.run("encodeMap", { from, to, keep: extension })
      : this.smalls.run("encodeSmall", { from, to, use: "handout" });
  }

  private async refuseIfFull(tableId: string): Promise<Refusal | undefined> {
    const files = await Promise.all((await this.list(tableId)).map(({ path }) => stat(path)));
    if (sumBy(files, ({ size }) => size) < UPLOAD_LIMITS.tableBytes) return undefined;
    const what = tableId === LIBRARY_PICTURES ? "The library" : "A table";
    return refuse("too-large", `${what} holds at most ${UPLOAD_LIMITS.tableBytes / 1024 ** 3} GB of pictures.`);
  }

  private add(tableId: string, encode: (to: string) => Promise<Encoded | Refusal>): Promise<Stored | Refusal> {
    return this.keep(tableId, newId(), async (to) => (await this.refuseIfFull(tableId)) ?? encode(to));
  }

  /** A picture gets its name only once all of it is on the disk. */
  private keep(
    tableId: string,
    id: string,
    encode: (to: string) => Promise<Encoded | Refusal>,
  ): Promise<Stored | Refusal> {
    return onDisk(async () => {
      const draft = this.scratchFile();
      try {
        const encoded = await encode(draft);
        if (!encoded.ok) return encoded;
        const path = this.pathOf(tableId, id, encoded.extension);
        await putInPlace(draft, path);
        return { ...encoded, id, path };
      } finally {
        await rm(draft, { force: true });
      }
    });
  }
}
