import fc from "fast-check";
import { expect, test } from "vitest";
import * as Y from "yjs";
import { terrainId } from "../table/records/layout";
import { Records } from "../table/records/records";
import { followView, ViewDocument } from "./view-document";

const write = (id, value, collection = "tokens") => ({ collection, id, after: value && { value } });
const writes = fc.array(
  fc
    .tuple(fc.constantFrom("a", "b", "__proto__"), fc.option(fc.integer({ min: 1, max: 3 }), { nil: undefined }))
    .chain(([id, value]) => fc.constantFrom(write(id, value), write(id, value, "walls"))),
  { maxLength: 4 },
);
const contents = (doc) => ["tokens", "walls"].map((name) => new Map(doc.getMap(name)));

test("a reader that keeps one document is right after any epochs and any absence", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(writes, fc.boolean(), fc.boolean())), (steps) => {
      let view = new ViewDocument(1_800_000_000_000);
      const reader = new Y.Doc();
      for (const [some, renews, reads] of steps) {
        view.write(some);
        if (renews) view = view.next(view.epoch + 1);
        if (!reads) continue;
        Y.applyUpdate(reader, view.updateFor(Y.encodeStateVector(reader)));
        expect(contents(reader)).toEqual(contents(view.doc));
      }
    }),
  );
});

test("a page's records follow each update, and a new epoch changes only what differs", () => {
  const records = new Records();
  const open = (view) => {
    const doc = new Y.Doc();
    followView(doc, records);
    Y.applyUpdate(doc, Y.encodeStateAsUpdate(view.doc));
    return doc;
  };
  const view = new ViewDocument(1, [write("kept", 1), write("gone", 1), write("late", 1)]);
  Y.applyUpdate(open(view), view.write([write("gone", undefined), write("wall", 2, "walls")]));
  expect([...records.everything()]).toEqual([write("kept", 1), write("late", 1), write("wall", 2, "walls")]);

  const heard = [];
  records.subscribe((changes) => heard.push(...changes.map(({ id, after }) => [id, after])));
  view.write([write("late", undefined)]);
  open(view.next(2));
  expect(heard).toEqual([["late", undefined]]);
});

test("a write that changes nothing sends nothing", () => {
  expect(new ViewDocument(1, [write("a", 1)]).write([write("a", 1), write("b", undefined)])).toBeUndefined();
});

test("terrain reaches a page space by space, though the document holds it in blocks", () => {
  const paints = fc.constantFrom(undefined, { kind: "rubble" }, { kind: "water", height: -1 }, { surface: "road" });
  const painting = fc.tuple(fc.constantFrom("a_1", "b"), fc.nat(17), fc.nat(9), paints).map(([scene, x, y, paint]) => {
    return { collection: "terrain", id: terrainId(scene, [x, y]), after: paint && { scene, at: [x, y], ...paint } };
  });
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.array(painting, { maxLength: 80 }), fc.boolean())), (steps) => {
      const [view, doc, due, held] = [new ViewDocument(1), new Y.Doc(), new Records(), new Records()];
      followView(doc, held);
      for (const [some, whole] of steps) {
        due.apply(some);
        const update = whole ? view.replace([...due.everything()]) : view.write(some);
        if (update) Y.applyUpdate(doc, update);
        expect(held.all("terrain")).toEqual(due.all("terrain"));
        expect(doc.getMap("terrain").size).toBeLessThanOrEqual(12);
      }
    }),
  );
});
