import { describe, expect, it } from "vitest";
import * as Y from "yjs";
import { Records } from "../table/records";
import { followView, PatchEncoder, ViewWriter } from "./view-document";

const seat = (id, name) => ({ collection: "seats", id, after: name && { id, name } });

/** A browser's end, whose link can be cut. */
class Reader {
  doc = new Y.Doc();
  records = new Records();
  sent = [];

  constructor(writer) {
    this.writer = writer;
    followView(this.doc, this.records);
  }

  take = (update) => {
    this.sent.push(Buffer.from(update).toString());
    Y.applyUpdate(this.doc, update);
  };

  connect() {
    const { writer } = this;
    this.sent = [];
    writer.prepareFor(Y.encodeStateVector(this.doc));
    this.take(Y.encodeStateAsUpdate(writer.doc, Y.encodeStateVector(this.doc)));
    writer.doc.on("update", this.take);
    return this;
  }

  leave() {
    this.writer.doc.off("update", this.take);
  }

  get names() {
    return [...this.records.all("seats").values()].map(({ name }) => name);
  }
}

function started() {
  const writer = new ViewWriter();
  writer.replace([seat("a", "Ann"), seat("b", "Bob")]);
  return { writer, reader: new Reader(writer).connect() };
}

it("stays small however often its records change, and a reader that follows it stays equal", () => {
  const { writer, reader } = started();
  for (let i = 0; i < 6_000; i++) writer.write([seat(`s${i}`, `Seat ${i}`), seat(`s${i - 2}`)]);
  expect(reader.names).toEqual(["Ann", "Bob", "Seat 5998", "Seat 5999"]);
  // All its patches come to over 300 kB.
  for (const doc of [writer.doc, reader.doc]) expect(Y.encodeStateAsUpdate(doc).length).toBeLessThan(50_000);
});

it("sends nothing for writes that change nothing", () => {
  const { writer, reader } = started();
  writer.replace([seat("a", "Ann"), seat("b", "Bob")]);
  writer.write([seat("nobody")]);
  expect(reader.sent).toHaveLength(1);
});

it("gives each seat its own patch, however like the last one it is", () => {
  const [one, other] = [started(), started()];
  const encoder = new PatchEncoder();
  one.writer.write([seat("a", "Amy")], encoder);
  other.writer.write([seat("a", "Ava")], encoder);
  expect([one.reader.names[0], other.reader.names[0]]).toEqual(["Amy", "Ava"]);
});

describe("a reader that comes back", () => {
  it("is sent only what it missed, and takes it in one step", () => {
    const { writer, reader } = started();
    reader.leave();
    for (const name of ["Bea", "Ben"]) writer.write([seat("b", name)]);
    const steps = [];
    reader.records.subscribe((changes) => steps.push(changes.map(({ after }) => after.name)));
    expect([reader.connect().names, steps]).toEqual([["Ann", "Ben"], [["Ben"]]]);
    expect(reader.sent.join()).not.toContain("Ann");
  });

  it("is sent the whole view, and none of its past, if what it missed is forgotten", () => {
    const { writer, reader } = started();
    const ann = reader.records.get("seats", "a");
    reader.leave();
    writer.write([seat("b", "Secret")]);
    writer.write([seat("b")]);
    writer.forget();
    writer.write([seat("c", "Cy")]);
    expect(reader.connect().names).toEqual(["Ann", "Cy"]);
    expect(reader.sent.join()).not.toContain("Secret");
    expect(reader.records.get("seats", "a")).toBe(ann);
  });
});

it("gives a new reader none of the view's past, and leaves the others as they were", () => {
  const { writer, reader } = started();
  writer.write([seat("b", "Ben")]);
  const version = reader.records.version("seats");
  const newcomer = new Reader(writer).connect();
  expect([newcomer.names, reader.records.version("seats")]).toEqual([["Ann", "Ben"], version]);
  expect(newcomer.sent.join()).not.toContain("Bob");
});
