import { expect, test } from "vitest";
import { Records } from "./records";

test.each([
  ["one record", (records) => records.get("tokens", "ann"), [false, false, true]],
  ["a collection", (records) => records.all("tokens"), [false, true, true]],
  ["a scene's part of one", (records) => records.on("tokens", "crypt"), [false, true, true]],
])("a reading of %s goes stale only when that changes", (_, read, expected) => {
  const records = new Records();
  const { isStale } = records.track(() => read(records));
  const stale = [
    ["walls", "ann"],
    ["tokens", "bob"],
    ["tokens", "ann"],
  ].map(([collection, id]) => {
    records.get(collection, id);
    records.set(collection, id, { scene: "crypt" });
    return isStale();
  });
  expect(stale).toEqual(expected);
});
