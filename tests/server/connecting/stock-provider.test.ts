import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { afterAll, afterEach, beforeAll, expect, it, vi } from "vitest";
import { tableUrl } from "../../../src/sync/addresses";
import { accepted } from "../people";
import { dueTo, heldBy, TestApp, UNLIMITED } from "../server.testkit";

const server = new TestApp({ rates: UNLIMITED });
beforeAll(() => server.start());
afterAll(() => server.remove());
afterEach(() => vi.useRealTimers());

const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 10 });

/** Runs the manual's example as it stands. */
function runExample(link) {
  const [, code] = /```js\n(.*?)```/s.exec(readFileSync("docs/reference/interface.md", "utf8"));
  const child = spawn(process.execPath, ["--input-type=module", "-e", code], { env: { SEAT_LINK: link } });
  server.closers.push(() => child.kill());
  const printed = { tokens: {}, errors: "" };
  createInterface(child.stdout).on("line", (line) => {
    printed.tokens = Object.fromEntries(
      Object.values(JSON.parse(line)).map(({ name, at, side }) => [name, { at, side }]),
    );
  });
  child.stderr.on("data", (text) => {
    printed.errors += text;
  });
  return printed;
}

it("keeps the manual's example and a page right through new epochs, a restart and a clock put back", async () => {
  const { id, gm, ann, token, room } = await server.table();
  const printed = runExample(tableUrl(ann.wire.origin, id, ann.key));
  const place = (at) => ({ type: "place-tokens", places: [{ token: token("bob"), at }] });
  await eventually(() => printed.tokens.orc).toEqual({ at: [3, 2], side: "monsters" });

  const statuses = new Set();
  const stop = ann.state.subscribe(({ status }) => statuses.add(status));
  const epochs = () => ["provider", "page"].map((reader) => room().views.of(ann.seat, reader).document.epoch);
  for (let first = epochs(), i = 0; epochs().some((epoch, j) => epoch === first[j]); i++) {
    expect(i).toBeLessThan(2_000);
    room().run(gm.seat, `move${i}`, () => place([i % 2, 6]));
  }
  await accepted(gm, place([5, 5]));
  await eventually(() => printed.tokens.bob.at).toEqual([5, 5]);
  await eventually(() => heldBy(ann)).toEqual(dueTo(room(), ann.seat));
  expect([...statuses]).not.toContain("offline");
  const { document, groundEpoch } = room().views.of(ann.seat);
  expect([...ann.view.channel.doc.store.clients.keys()]).toEqual([document.epoch, groundEpoch]);
  stop();

  ann.wire.silence();
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() - 3_600_000, shouldAdvanceTime: true });
  await server.restart();
  await accepted(gm, { type: "edit-characters", characters: [token("orc")], patch: {}, hidden: true });
  await accepted(gm, place([6, 6]));
  ann.wire.mend();
  ann.wire.cut();
  await eventually(() => printed.tokens).toEqual({
    ann: { at: [2, 2], side: "party" },
    bob: { at: [6, 6], side: "party" },
  });
  await eventually(() => heldBy(ann)).toEqual(dueTo(room(), ann.seat));
  expect(printed.errors).toBe("");
});
