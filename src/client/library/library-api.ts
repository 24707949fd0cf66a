import type { Addition, EntryChange, LibraryEntry } from "../../sync/library";
import type { Source } from "../../table/bundles/bundle";
import { answerTo, fileFrom, succeeded, withJson } from "../connection/http";
import { persistently, post, type Requests, type Sending, upload } from "../importing/upload";

/** The host's library, as the host and a table's GMs both read it. Every call rejects with an `ApiError`. */
export class LibraryApi {
  constructor(protected readonly link: Requests) {}

  /** By name. */
  list(): Promise<LibraryEntry[]> {
    return answerTo(this.link.request("/library"));
  }

  picture(id: string): Promise<Blob> {
    return fileFrom(this.link.request(`/library/${id}/picture`));
  }
}

export class TableLibrary extends LibraryApi {
  /** What the library holds already isn't added twice. */
  async save(source: Source): Promise<LibraryEntry> {
    return (await post<Addition>(this.link, "/library", source)).entries[0];
  }
}

export class HostLibrary extends LibraryApi {
  async add(file: Blob & { name?: string }, sending: Sending = {}): Promise<Addition> {
    const query = new URLSearchParams({ upload: await upload(this.link, file, sending), file: file.name ?? "" });
    return persistently(() => this.link.request(`/library?${query}`, { method: "POST" }));
  }

  change(id: string, change: EntryChange): Promise<LibraryEntry> {
    return answerTo(this.link.request(`/library/${id}`, withJson("PATCH", change)));
  }

  async remove(id: string): Promise<void> {
    await succeeded(this.link.request(`/library/${id}`, { method: "DELETE" }));
  }

  file(id: string): Promise<Blob> {
    return fileFrom(this.link.request(`/library/${id}`));
  }

  async isOpenToEveryGm(table: string): Promise<boolean> {
    return (await answerTo<{ everyGm: boolean }>(this.link.request(`/tables/${table}/library-readers`))).everyGm;
  }

  /** To one GM's seat, or without `seat` to all of the table's GMs. */
  async openTo(table: string, seat?: string): Promise<void> {
    await succeeded(this.link.request(`/tables/${table}/library-readers`, withJson("POST", { seat })));
  }

  async closeTo(table: string): Promise<void> {
    await succeeded(this.link.request(`/tables/${table}/library-readers`, { method: "DELETE" }));
  }
}
