import type { Page } from "@playwright/test";
import { createDecoder, readVarString, readVarUint, readVarUint8Array } from "lib0/decoding";
import * as Y from "yjs";
import { MESSAGE } from "../../src/sync/protocol";
import { followView } from "../../src/sync/view-document";
import { Records } from "../../src/table/records/records";
import type { ViewRecords } from "../../src/table/view/records";
import { wholeMessages } from "../server/messages";

/** Records all that the server sends a page, and builds the page's view from it. */
export class Spectator {
  readonly traffic: Buffer[] = [];
  private readonly records = new Records<ViewRecords>();
  private doc = new Y.Doc();

  constructor(page: Page) {
    page.on("websocket", (socket) => {
      const isView = new URL(socket.url()).pathname.endsWith("/view");
      const hear = wholeMessages((message) => {
        this.traffic.push(message);
        if (isView) this.follow(new Uint8Array(message));
      });
      socket.on("framereceived", ({ payload }) => hear(payload));
    });
    page.on("response", async (response) => {
      if (!response.url().includes("/api/")) return;
      this.traffic.push(Buffer.from(response.url()), await response.body().catch(() => Buffer.of()));
    });
  }

  /** Each record, by `COLLECTION/ID`. */
  get view(): Record<string, unknown> {
    return Object.fromEntries(
      Array.from(this.records.everything(), ({ collection, id, after }) => [`${collection}/${id}`, after]),
    );
  }

  private follow(frame: Uint8Array): void {
    const decoder = createDecoder(frame);
    const kind = readVarUint(decoder);
    if (kind === MESSAGE.sync) {
      readVarUint(decoder);
      Y.applyUpdate(this.doc, readVarUint8Array(decoder));
      return;
    }
    if (kind !== MESSAGE.json || JSON.parse(readVarString(decoder)).type !== "epoch") return;
    this.doc = new Y.Doc();
    followView(this.doc, this.records);
  }
}
