import type { Readable } from "node:stream";
import { promisify } from "node:util";
import { crc32 } from "node:zlib";
import { type Entry, type Options, open, type ZipFile } from "yauzl";
import { MB, sumBy } from "../../src/numbers";
import { megabytes } from "../../src/sync/limits";
import { SERVER_LIMITS } from "../limits";

const LINE_BYTES = 16 * MB;

/** An archive that can't be taken. The message is for people. */
export class ArchiveError extends Error {
  constructor(
    message: string,
    readonly code: "damaged" | "too-large" = "damaged",
  ) {
    super(message);
  }
}

export function damaged(what: string): ArchiveError {
  return new ArchiveError(`This export is damaged: ${what}`);
}

function damagedZip(error: unknown): ArchiveError {
  return error instanceof ArchiveError
    ? error
    : new ArchiveError(`This zip file is damaged: ${(error as Error).message}.`);
}

function listEntries(zip: ZipFile): Promise<Entry[]> {
  if (zip.entryCount > SERVER_LIMITS.archiveEntries) {
    throw new ArchiveError(`An export holds at most ${SERVER_LIMITS.archiveEntries} files.`, "too-large");
  }
  const entries: Entry[] = [];
  return new Promise((resolve, reject) => {
    zip.on("entry", (entry: Entry) => {
      entries.push(entry);
      zip.readEntry();
    });
    zip.on("end", () => resolve(entries)).on("error", reject);
    zip.readEntry();
  });
}

/** A zip file from outside. yauzl holds each entry to its stated size, so limits are checked before unpacking. */
export class ZipReader {
  private constructor(
    private readonly zip: ZipFile,
    readonly entries: readonly Entry[],
  ) {}

  static async open(path: string): Promise<ZipReader> {
    let zip: ZipFile | undefined;
    try {
      zip = await promisify<string, Options, ZipFile>(open)(path, { lazyEntries: true, autoClose: false });
      return new ZipReader(zip, await listEntries(zip));
    } catch (error) {
      zip?.close();
      throw damagedZip(error);
    }
  }

  holdTo(mostBytes: number): void {
    if (sumBy(this.entries, (entry) => entry.uncompressedSize) > mostBytes) {
      throw new ArchiveError(`An export is at most ${megabytes(mostBytes)} unpacked.`, "too-large");
    }
  }

  async *bytes(entry: Entry, most: number): AsyncGenerator<Buffer> {
    if (entry.uncompressedSize > most) {
      throw new ArchiveError(`An export's ${entry.fileName} is at most ${megabytes(most)} unpacked.`, "too-large");
    }
    try {
      let checksum = 0;
      for await (const chunk of await promisify<Entry, Readable>(this.zip.openReadStream).call(this.zip, entry)) {
        checksum = crc32(chunk, checksum);
        yield chunk;
      }
      if (checksum !== entry.crc32) throw new Error(`${entry.fileName} fails its checksum`);
    } catch (error) {
      throw damagedZip(error);
    }
  }

  /** Each line's JSON value. */
  async *values(entry: Entry, most: number): AsyncGenerator<unknown> {
    const decoder = new TextDecoder();
    const parse = (line: string): unknown => {
      try {
        return JSON.parse(line);
      } catch {
        throw damaged(`a line of ${entry.fileName} isn't JSON.`);
      }
    };
    let rest = "";
    for await (const chunk of this.bytes(entry, most)) {
      const lines = decoder.decode(chunk, { stream: true }).split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      if (rest.length > LINE_BYTES) {
        throw new ArchiveError(`A line of an export is at most ${megabytes(LINE_BYTES)}.`, "too-large");
      }
      for (const line of lines) if (line.trim()) yield parse(line);
    }
    if (rest.trim()) yield parse(rest);
  }

  close(): void {
    this.zip.close();
  }
}
