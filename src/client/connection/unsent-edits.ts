import { newId } from "../../sync/new-id";

/**
 * The edits to one document that the server has yet to save, with a copy in the browser's storage that outlives the tab.
 * Each tab has an entry of its own there.
 */
export class UnsentEdits<Edit> {
  private edits: { readonly changes: readonly Edit[]; readonly flush: number }[] = [];
  private readonly prefix: string;
  private readonly entry: string;

  constructor(
    private readonly storage: Storage | undefined,
    document: string,
  ) {
    this.prefix = `sightline/unsent/${document}/`;
    this.entry = this.prefix + newId();
  }

  get isEmpty(): boolean {
    return this.edits.length === 0;
  }

  /** In the order made. */
  get changes(): Edit[] {
    return this.edits.flatMap(({ changes }) => changes);
  }

  add(changes: readonly Edit[], flush: number): void {
    this.edits.push({ changes, flush });
    this.store();
  }

  /** Forgets the edits up to that flush. */
  settle(flushed: number): void {
    this.edits = this.edits.filter(({ flush }) => flush > flushed);
    this.store();
  }

  /** Takes out of storage what other tabs have left there. */
  takeLeftovers(): Edit[] {
    const { storage } = this;
    if (!storage) return [];
    const entries = Object.keys(storage).filter((name) => name.startsWith(this.prefix) && name !== this.entry);
    return entries.flatMap((name) => {
      const json = storage.getItem(name);
      storage.removeItem(name);
      return JSON.parse(json ?? "[]");
    });
  }

  private store(): void {
    try {
      if (this.isEmpty) this.storage?.removeItem(this.entry);
      else this.storage?.setItem(this.entry, JSON.stringify(this.changes));
    } catch {
      // Storage is full. The tab still has the edits, and asks before it is closed.
    }
  }
}
