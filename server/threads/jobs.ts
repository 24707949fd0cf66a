import { transfer } from "comlink";
import { isRefusal, type Refusal } from "../../src/refusal";
import type { NewTable } from "../../src/sync/http";
import type { Addition } from "../../src/sync/library";
import { copyBundle, readBundle } from "../archive/bundle-file";
import type { Services } from "../http/services";
import { type FileImport, importFile } from "../importing/import-file";
import type { Asked } from "../rooms/seat-requests";

/** As bytes that are handed over, so that the asking thread neither copies nor encodes them. */
function asJson(result: object): Uint8Array | Refusal {
  if (isRefusal(result)) return result;
  const bytes = new TextEncoder().encode(JSON.stringify(result));
  return transfer(bytes, [bytes.buffer]);
}

/** What one thread can ask of another: work that grows with a file, and the keeping of its tables. */
export class Jobs {
  constructor(private readonly services: Pick<Services, "rooms" | "tables" | "library" | "pictures">) {}

  createTable(options: NewTable, path?: string): Promise<string | Refusal> {
    return this.services.tables.create(options, path);
  }

  handOver(id: string): Promise<readonly Asked[]> {
    return this.services.rooms.handOver(id);
  }

  async takeIn(id: string, requests: readonly Asked[], whileLight: boolean): Promise<void> {
    this.services.rooms.takeIn(id, requests, whileLight);
  }

  snapshotAll(): Promise<void> {
    return this.services.rooms.snapshotAll();
  }

  deleteTable(id: string): Promise<void> {
    return this.services.tables.delete(id);
  }

  addToLibrary(path: string, fileName: string, tags: readonly string[]): Promise<Addition | Refusal> {
    return this.services.library.addFile(path, fileName, tags);
  }

  async importFile(file: FileImport): Promise<Uint8Array | Refusal> {
    return asJson(await importFile(this.services.pictures, file));
  }

  async bundleOfFile(tableId: string, path: string, byPlayer: boolean): Promise<Uint8Array | Refusal> {
    return asJson(await readBundle(path, { pictures: this.services.pictures, owner: tableId, byPlayer }));
  }

  async bundleOfEntry(tableId: string, entry: string): Promise<Uint8Array | Refusal> {
    const found = await this.services.library.packed(entry);
    return isRefusal(found) ? found : asJson(await copyBundle(this.services.pictures, tableId, found));
  }
}

/** Does work on a file of so many bytes where it holds up no table, but perhaps the one that it is for. */
export type Aside = <Result>(
  bytes: number,
  work: (jobs: Pick<Jobs, keyof Jobs>) => Promise<Result>,
  tableId?: string,
) => Promise<Result>;
