import { expect, it } from "vitest";
import { refuse } from "../../../refusal";
import { CRYPT, paintCrypt, shareOn, tracerOf } from "../../../tracing/tracing.testkit";
import { wallTool } from "../walls/tool";
import { workshop } from "../workshop.testkit";

const crypt = await tracerOf(await paintCrypt());
const EXAMPLES = CRYPT.examples.map(({ from, to }) => [...from, ...to]);

/** The wall tool on the crypt, with the worker's part done in place. */
function tracing({ walls = EXAMPLES, propose = (question) => crypt.propose(question) } = {}) {
  const worker = { open: false };
  const open = () => {
    worker.open = true;
    return {
      propose: async (question) => propose(question),
      follow: async (stroke) => crypt.follow(stroke),
      close: () => Object.assign(worker, { open: false }),
    };
  };
  const gm = workshop(
    (client) => {
      client.records.set("scenes", "s", { ...client.scene, picture: CRYPT.picture });
      return wallTool(client, open);
    },
    { walls },
  );
  const answered = () => new Promise((resolve) => setTimeout(resolve));
  return {
    ...gm,
    worker,
    answered,
    find: () => {
      gm.tool.tracing.find();
      return answered();
    },
    review: () => gm.tool.tracing.review,
    said: () =>
      gm.client.ui
        .getState()
        .toasts.map(({ text }) => text)
        .join(),
  };
}

it("accepts the walls and the taken door as one step, and leaves the drawn ones alone", async () => {
  const gm = tracing();
  const drawn = gm.all("walls");
  await gm.find();
  expect(gm.marks().filter(({ filled }) => filled)).toHaveLength(4);
  gm.click([7, 2.5]);
  await gm.answered();
  expect(gm.all("walls")).toEqual(drawn);
  gm.tool.tracing.accept();
  expect(shareOn(CRYPT.walls, gm.all("walls"))).toBeGreaterThan(0.99);
  expect(gm.all("walls").filter(({ kind }) => kind === "door")).toHaveLength(1);
  expect(gm.all("walls")).toEqual(expect.arrayContaining(drawn));
  await gm.answered();
  expect([gm.review(), gm.worker.open]).toEqual([undefined, false]);
  await gm.undo();
  expect(gm.all("walls")).toEqual(drawn);
});

it("strikes out with a click or a drag, and brings back with a click", async () => {
  const gm = tracing();
  const proposed = () => shareOn([{ from: [8, 9], to: [10, 9] }], gm.review().proposal.walls);
  await gm.find();
  gm.click([9, 9]);
  await gm.answered();
  expect(proposed()).toBe(0);
  gm.click([9, 9]);
  await gm.answered();
  expect(proposed()).toBe(1);
  gm.set({ striking: true });
  gm.drag([
    [9, 8.5],
    [9, 9.5],
  ]);
  await gm.answered();
  expect(proposed()).toBe(0);
});

it("keeps up with a wall drawn meanwhile, and can't be accepted until it has", async () => {
  const gm = tracing();
  await gm.find();
  gm.set({ mode: "line" });
  gm.drag([
    [7, 9],
    [11, 9],
  ]);
  gm.tool.tracing.accept();
  expect(gm.all("walls")).toHaveLength(4);
  await gm.answered();
  expect(shareOn([{ from: [8, 9], to: [10, 9] }], gm.review().proposal.walls)).toBe(0);
});

it("draws a freehand stroke as one step", async () => {
  const gm = tracing({ walls: [] });
  gm.set({ mode: "freehand", kind: "curtain" });
  gm.drag([
    [3.5, 6.2],
    [4.4, 6.6],
    [4.8, 7.5],
    [4.4, 8.4],
    [3.5, 8.8],
  ]);
  await gm.answered();
  expect(shareOn(gm.all("walls"), CRYPT.wellEdge)).toBeGreaterThan(0.9);
  expect(new Set(gm.all("walls").map(({ kind }) => kind))).toEqual(new Set(["curtain"]));
  await gm.undo();
  expect(gm.all("walls")).toEqual([]);
});

it.each([
  [{ walls: [] }, "Draw along a few"],
  [{ propose: () => ({ ok: true, walls: [] }) }, "No more walls"],
  [{ propose: () => refuse("unreadable", "It couldn't be read.") }, "couldn't be read"],
])("says why there is no proposal (%#)", async (setting, cause) => {
  const gm = tracing(setting);
  await gm.find();
  expect(gm.said()).toContain(cause);
  expect([gm.review(), gm.worker.open]).toEqual([undefined, false]);
});

it("drops the answer to a cancelled search, and a proposal whose picture has moved", async () => {
  const gm = tracing();
  gm.tool.tracing.find();
  gm.tool.tracing.discard();
  await gm.answered();
  expect(gm.review()).toBeUndefined();
  await gm.find();
  gm.records.apply([
    { collection: "scenes", id: "s", after: { ...gm.client.scene, picture: { ...CRYPT.picture, origin: [1, 0] } } },
  ]);
  expect([gm.review(), gm.worker.open]).toEqual([undefined, false]);
});
