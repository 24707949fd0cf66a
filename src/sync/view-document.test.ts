import { expect, it } from "vitest";
import * as Y from "yjs";
import { collectionsOf, ViewWriter } from "./view-document";

it("stays small however often its records change, and a reader that follows it stays equal", () => {
  const writer = new ViewWriter();
  const reader = new Y.Doc();
  Y.applyUpdate(reader, Y.encodeStateAsUpdate(writer.doc));
  writer.doc.on("update", (update) => Y.applyUpdate(reader, update));
  for (let i = 0; i < 6_000; i++) {
    writer.write([
      { collection: "tokens", id: `token${i % 7}`, after: { at: [i, 0] } },
      { collection: "log", id: String(i), after: { order: i } },
      { collection: "log", id: String(i - 10), after: undefined },
    ]);
  }
  expect(collectionsOf(reader).toJSON()).toEqual(collectionsOf(writer.doc).toJSON());
  expect(writer.ids("log")).toHaveLength(10);
  // Uncompacted, it is over 150 kB.
  for (const doc of [writer.doc, reader]) expect(Y.encodeStateAsUpdate(doc).length).toBeLessThan(20_000);
});

it("sends nothing for writes that change nothing", () => {
  const writer = new ViewWriter();
  const records = [{ collection: "tokens", id: "a", after: { at: [1, 2] } }];
  writer.replace(records);
  const updates = [];
  writer.doc.on("update", (update) => updates.push(update));
  writer.replace(structuredClone(records));
  expect(updates).toEqual([]);
});
