import type { NewTable, Role, Snapshot, TableLinks, TableSummary } from "../sync/http";
import { answerTo, fileFrom, type Requester, requester, succeeded } from "./connection/http";
import { persistently, type Sending, upload } from "./importing/upload";
import { HostLibrary } from "./library/library-api";
import type { Link } from "./link";

const POST = { method: "POST" };

async function urlIn(request: Promise<Response>): Promise<string> {
  return (await answerTo<{ url: string }>(request)).url;
}

/** What a table's GMs, and the host, ask of it over HTTP. Every call rejects with an `ApiError`. */
export class TableApi {
  constructor(private readonly request: Requester) {}

  static of(link: Link): TableApi {
    return new TableApi((path, init) => link.request(path, init));
  }

  links(): Promise<TableLinks> {
    return answerTo(this.request("/links"));
  }

  /** The origins at which others may reach the server. Links have the first. */
  addresses(): Promise<string[]> {
    return answerTo(this.request("/addresses"));
  }

  /** The old link stops at once. Those who joined by it keep their seats, but for displays. */
  replaceLink(role: Role): Promise<TableLinks> {
    return answerTo(this.request(`/links/${role}`, POST));
  }

  /** Opens that very seat on another device. A player may ask for their own. */
  seatLink(seat: string): Promise<string> {
    return urlIn(this.request(`/seats/${seat}/link`));
  }

  /** Shuts out every device that has the seat now. */
  replaceSeatLink(seat: string): Promise<string> {
    return urlIn(this.request(`/seats/${seat}/link`, POST));
  }

  /** Newest first. */
  snapshots(): Promise<Snapshot[]> {
    return answerTo(this.request("/snapshots"));
  }

  takeSnapshot(): Promise<Snapshot[]> {
    return answerTo(this.request("/snapshots", POST));
  }

  /** Makes a new table, with new keys. */
  restore(snapshot: Snapshot): Promise<TableLinks> {
    return answerTo(this.request(`/snapshots/${snapshot.takenAt}/restore`, POST));
  }

  /** Of a scene, or else of the one on the stage. */
  thumbnail(scene?: string): Promise<Blob> {
    return fileFrom(this.request(scene ? `/thumbnail?scene=${scene}` : "/thumbnail"));
  }

  /** A zip file, to save as `NAME.sightline`. */
  exportFile(): Promise<Blob> {
    return fileFrom(this.request("/export"));
  }
}

/** What the holder of the host key can do. Every call rejects with an `ApiError`. */
export class HostApi {
  private readonly request: Requester;
  readonly library: HostLibrary;

  constructor(origin: string, hostKey: string) {
    this.request = requester(`${origin}/api`, hostKey);
    this.library = new HostLibrary({ request: this.request });
  }

  /** Last played first. */
  listTables(): Promise<TableSummary[]> {
    return answerTo(this.request("/tables"));
  }

  /** `file` is any map file, or an exported table. */
  async createTable(options: NewTable = {}, file?: Blob, sending: Sending = {}): Promise<TableLinks> {
    const sent = file && (await upload({ request: this.request }, file, sending));
    const given = Object.entries({ ...options, upload: sent }).filter(
      ([, value]) => value !== undefined && value !== "",
    );
    const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
    const ask = (): Promise<Response> => this.request(`/tables?${query}`, { ...POST, signal: sending.signal });
    return sent ? persistently(ask, sending.signal) : answerTo(ask());
  }

  async deleteTable(id: string): Promise<void> {
    await succeeded(this.request(`/tables/${id}`, { method: "DELETE" }));
  }

  table(id: string): TableApi {
    return new TableApi((path, init) => this.request(`/tables/${id}${path}`, init));
  }
}
