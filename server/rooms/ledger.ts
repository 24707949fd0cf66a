import { randomInt } from "node:crypto";
import equal from "fast-deep-equal";
import type { Refusal } from "../../src/refusal";
import type { Dice } from "../../src/rules/dice/term";
import { LAYOUT } from "../../src/sync/documents";
import { SYNC_LIMITS } from "../../src/sync/limits";
import { newId } from "../../src/sync/new-id";
import type { Context, Decision } from "../../src/table/decision";
import { isLayoutCollection, type LayoutRecords } from "../../src/table/records/layout";
import type { Write } from "../../src/table/records/records";
import { Table } from "../../src/table/table";
import { bundledGame } from "../games";
import type { CommandHistory } from "../storage/command-history";
import type { TableStore } from "../storage/table-store";
import { EditedDocument, type Staged } from "./edited-document";

const FAIR_DICE: Dice = { roll: (sides) => randomInt(sides) + 1 };

export function layoutDocument(store: TableStore): EditedDocument<LayoutRecords> {
  return new EditedDocument(store, "layout", LAYOUT, SYNC_LIMITS.layoutBytes);
}

/** A table in memory and its file, kept the same. */
export class Ledger {
  readonly table: Table;
  readonly layout: EditedDocument<LayoutRecords>;
  readonly history: CommandHistory;
  private now: number;

  constructor(readonly store: TableStore) {
    this.layout = layoutDocument(store);
    this.table = new Table([...this.layout.records(), ...store.records()]);
    this.history = store.commandHistory();
    this.now = Math.max(store.latestTime(), store.journal.latestTime());
  }

  context(id = newId()): Context {
    this.now = Math.max(Date.now(), this.now + 1);
    return {
      id,
      now: this.now,
      dice: FAIR_DICE,
      newId,
      bundledGame,
      journal: this.store.journal,
    };
  }

  /** Saves a decision and what `alsoSave` writes in one transaction, or else takes its changes off the table again. */
  commit(
    { changes, log }: Pick<Decision, "changes" | "log">,
    alsoSave?: () => void,
    stageSketches: () => readonly Staged[] = () => [],
  ): Refusal | undefined {
    const { layout, store } = this;
    const documents: Staged[] = [layout];
    let saved = false;
    try {
      documents.push(...stageSketches());
      const drawn = changes.filter(({ collection }) => isLayoutCollection(collection)) as Write<LayoutRecords>[];
      const held = layout.read(drawn);
      // A GM's edit is in the document already. Written again, it would race that GM's next one.
      layout.write(drawn.filter(({ after }, i) => !equal(held[i].after, after)));
      const refusal = documents.map((document) => document.checkSize()).find(Boolean);
      if (refusal) return refusal;
      store.commit(() => {
        store.saveRecords(changes.filter(({ collection }) => !isLayoutCollection(collection)));
        for (const entry of log) store.addLogEntry(entry);
        for (const document of documents) document.save();
        alsoSave?.();
      });
      saved = true;
      for (const document of documents) document.publish();
      return undefined;
    } finally {
      if (!saved) this.table.revert(changes);
      for (const document of documents) document.discard();
    }
  }
}
