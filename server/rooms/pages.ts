import * as Y from "yjs";
import { isRefusal, type Refusal } from "../../src/refusal";
import { textIn } from "../../src/sync/documents";
import { SYNC_LIMITS } from "../../src/sync/limits";
import { CLOSE } from "../../src/sync/protocol";
import { checkText, rightTo, textOf } from "../../src/table/pages/page";
import type { Table, TableChange } from "../../src/table/table";
import type { TableStore } from "../storage/table-store";
import type { Connection } from "./connection";
import { StoredDocument } from "./edited-document";

/** A view holds a page's whole text, so its readers are sent it no more often than this while somebody types. */
const READERS_EVERY_MS = 700;

/** One page's `Y.Text`. */
class PageDocument extends StoredDocument {
  constructor(store: TableStore, page: string) {
    super(store, `page/${page}`, SYNC_LIMITS.pageBytes, "A page's edits");
  }

  get text(): string {
    return textIn(this.doc).toString();
  }

  receive(update: Uint8Array, from: Connection): object | Refusal {
    return this.stage(update, from, ({ changed, doc }) => ({
      strayed: [...changed].some(
        ([type, keys]) => type !== doc.share.get("text") || [...keys].some((key) => key !== null),
      ),
    }));
  }

  replace(text: string): void {
    const held = textIn(this.doc);
    this.doc.transact(() => {
      held.delete(0, held.length);
      held.insert(0, text);
    });
  }

  protected define(doc: Y.Doc): void {
    textIn(doc);
  }

  protected holds({ content }: Y.Item): boolean {
    return content instanceof Y.ContentString || content instanceof Y.ContentDeleted;
  }
}

/** The pages that are open for writing. Those who only read get the text in their views, without its history. */
export class Pages {
  private readonly open = new Map<string, PageDocument>();
  private readonly untold = new Map<string, TableChange>();
  private pause?: NodeJS.Timeout;

  constructor(
    private readonly table: Table,
    private readonly store: TableStore,
    private readonly tellReaders: (changes: TableChange[]) => void,
  ) {}

  /** Closes the connection if its seat may not write that page. */
  admits(connection: Connection, page: string): boolean {
    const writes = rightTo(this.table.get("pages", page), this.table.get("seats", connection.seatId)) === "write";
    if (!writes) connection.close(CLOSE.notOnScene, "That page has been deleted, or is no longer yours to write.");
    return writes;
  }

  join(connection: Connection, page: string): StoredDocument {
    const document = this.open.get(page) ?? this.load(page);
    this.open.set(page, document);
    return document.join(connection, () => this.open.delete(page));
  }

  edit(update: Uint8Array, from: Connection, page: string): Refusal | undefined {
    const document = this.open.get(page);
    if (!document) return undefined;
    try {
      const received = document.receive(update, from);
      if (isRefusal(received)) return received;
      if (!document.hasStaged) return undefined;
      const write = { collection: "pageTexts", id: page, after: { text: document.text } } as const;
      const refusal = checkText(this.table, page, write.after.text) ?? document.checkSize();
      if (refusal) return refusal;
      this.store.commit(() => {
        document.save();
        this.store.saveRecords([write]);
      });
      for (const change of this.table.apply([write])) this.untold.set(page, change);
      document.publish();
      if (!this.pause) this.tell();
      return undefined;
    } finally {
      document.discard();
    }
  }

  /** Shuts out whoever these changes leave without the right to write. */
  follow(changes: readonly TableChange[]): void {
    for (const { collection, id } of changes) {
      if (collection === "pages") for (const each of this.open.get(id)?.connections ?? []) this.admits(each, id);
    }
  }

  close(): void {
    clearTimeout(this.pause);
  }

  /** A page that a command or an import made has only its record so far. */
  private load(page: string): PageDocument {
    const document = new PageDocument(this.store, page);
    const text = textOf(this.table, page);
    if (document.text !== text) {
      document.replace(text);
      this.store.commit(() => document.save());
      document.publish();
    }
    return document;
  }

  private tell(): void {
    this.pause = undefined;
    if (this.untold.size === 0) return;
    this.tellReaders([...this.untold.values()]);
    this.untold.clear();
    this.pause = setTimeout(() => this.tell(), READERS_EVERY_MS);
  }
}
