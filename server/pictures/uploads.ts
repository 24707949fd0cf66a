import { createWriteStream } from "node:fs";
import { rm } from "node:fs/promises";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { type Refusal, refuse } from "../../src/refusal";
import { newId } from "../../src/sync/new-id";
import { onDisk } from "./refusals";

export interface Upload {
  readonly ok: true;
  readonly owner: string;
  readonly name: string;
  readonly bytes: number;
  readonly path: string;
  received: number;
  /** Once set, the file is being read, and is its reader's to remove. */
  taken?: boolean;
}

export const beginningSchema = z.object({ name: z.string().max(1_000), bytes: z.int().min(0) });
export const pieceSchema = z.object({ at: z.coerce.number().int().min(0) });

const UPLOADS_PER_SEAT = 4;
const ABANDONED_MS = 10 * 60_000;
const GONE = refuse("not-found", "The upload was interrupted. Try the file again.");

/** A request's body, read so that its socket outlives a refusal, to carry the answer. */
export function piecesOf(body: Readable): AsyncIterable<Buffer> {
  return body.iterator({ destroyOnReturn: false });
}

export type UploadDesk = Pick<Uploads, "begin" | "write" | "take" | "noteSender" | "isSender">;

/** Lends a finished upload's file to `read`, then removes it. */
export async function withUpload<Result>(
  uploads: UploadDesk,
  owner: string,
  id: string,
  read: (upload: Upload) => Promise<Result>,
): Promise<Result | Refusal> {
  const upload = await uploads.take(owner, id);
  return upload.ok ? read(upload).finally(() => rm(upload.path, { force: true })) : upload;
}

/** Files on their way in, a piece at a time, straight to the disk. */
export class Uploads {
  private readonly open = new LRUCache<string, Upload>({
    max: 1_000,
    ttl: ABANDONED_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    dispose: ({ path, taken }) => taken || rm(path, { force: true }).catch(() => undefined),
  });

  /** Whoever sent a picture may see it before any token wears it. */
  private readonly senders = new LRUCache<string, string>({ max: 10_000 });

  /** A seat's oldest upload makes way for its newest. */
  async begin(upload: Pick<Upload, "owner" | "name" | "bytes" | "path">): Promise<string> {
    const theirs = [...this.open].filter(([, { owner }]) => owner === upload.owner);
    for (const [id] of theirs.slice(UPLOADS_PER_SEAT - 1)) this.open.delete(id);
    const id = newId();
    this.open.set(id, { ...upload, ok: true, received: 0 });
    return id;
  }

  /** A piece may come again after a dropped connection. */
  async write(owner: string, id: string, start: number, body: AsyncIterable<Buffer>): Promise<{ ok: true } | Refusal> {
    const upload = this.open.get(id);
    if (upload?.owner !== owner || start > upload.received) return GONE;
    let end = start;
    const written = await onDisk(async () => {
      const chunks = async function* (): AsyncGenerator<Buffer> {
        for await (const chunk of body) {
          end += chunk.length;
          if (end > upload.bytes || upload.taken) return;
          yield chunk;
        }
      };
      await pipeline(chunks, createWriteStream(upload.path, { flags: start === 0 ? "w" : "r+", start }));
      return end > upload.bytes
        ? refuse("too-large", "The upload is longer than it was said to be.")
        : ({ ok: true } as const);
    });
    upload.received = end;
    if (!written.ok) this.open.delete(id);
    if (!this.open.has(id) && !upload.taken) await rm(upload.path, { force: true });
    return written;
  }

  async take(owner: string, id: string): Promise<Upload | Refusal> {
    const upload = this.open.get(id);
    if (upload?.owner !== owner || upload.received !== upload.bytes) return GONE;
    upload.taken = true;
    this.open.delete(id);
    return upload;
  }

  async noteSender(owner: string, picture: string): Promise<void> {
    this.senders.set(picture, owner);
  }

  async isSender(owner: string, picture: string): Promise<boolean> {
    return this.senders.get(picture) === owner;
  }

  close(): void {
    this.open.clear();
  }
}
