import { fromBase64, toBase64 } from "lib0/buffer";
import * as Y from "yjs";
import { textIn } from "../../sync/documents";
import { DocumentFeed } from "./document-feed";

/** One page's text. Its unsent edits are Yjs updates, which hold only what was typed here. */
export class PageFeed extends DocumentFeed<string> {
  /** A page that the server has yet to hear of starts blank, so it can be written at once. */
  get text(): Y.Text | undefined {
    return !this.ended && (this.caughtUp || (this.channel.wasHeld && !this.filled))
      ? textIn(this.channel.doc)
      : undefined;
  }

  /** Once the server has the page. */
  start(): void {
    this.channel.start();
  }

  protected watch(doc: Y.Doc): void {
    doc.on("update", (update, _origin, _doc, { local }) => local && this.keep([toBase64(update)]));
  }

  /** Sends what a closed tab never did. */
  protected catchUp(): void {
    const leftovers = this.unsaved.takeLeftovers();
    if (leftovers.length === 0) return;
    this.keep(leftovers, () => Y.applyUpdate(this.channel.doc, Y.mergeUpdates(leftovers.map(fromBase64))));
  }

  protected salvage(_: readonly string[], doc: Y.Doc): unknown[] {
    return [{ text: textIn(doc).toString() }];
  }
}
