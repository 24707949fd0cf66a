import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { planOf } from "../../../src/table/table.testkit";
import { wiretap } from "../messages";
import { accepted } from "../people";
import { dueTo, heldBy, SKIRMISH, TestApp, UNLIMITED } from "../server.testkit";

const server = new TestApp({ rates: UNLIMITED });
beforeAll(() => server.start());
afterAll(() => server.remove());

const caughtUp = (room, ...links) =>
  vi.waitFor(
    () => {
      for (const link of links) expect(heldBy(link)).toEqual(dueTo(room(), link.seat));
    },
    { timeout: 60_000 },
  );

it("sends a player nothing of the ground of a scene that only another is on", async () => {
  const { gm, ann, playerUrl, token, room } = await server.table();
  const { Tapped, heard } = wiretap();
  const cy = await server.join(playerUrl, "Cy", Tapped);
  const plan = planOf({ walls: [{ from: [5, 0], to: [5, 4], kind: "window" }], tokens: [] });
  const [cellar] = (await accepted(gm, { type: "add-scene", plan })).ids;
  await accepted(gm, { type: "send-to-scene", scene: cellar, characters: [token("ann")], at: [1, 1] });
  await accepted(gm, { type: "place-tokens", places: [{ token: token("ann"), at: [3, 3] }] });
  await accepted(gm, { type: "chat", text: "all said" });
  await caughtUp(room, ann, cy);
  expect([...ann.records.all("walls").values()].map(({ kind }) => kind)).toEqual(["window"]);
  expect(heard()).toContain("all said");
  expect(heard()).not.toContain("window");

  await accepted(gm, { type: "send-to-scene", scene: cellar, at: [1, 1] });
  await caughtUp(room, ann, cy);
  expect(heard()).toContain("window");
});

it("keeps pages right through the ground's new epochs, whether or not they were connected", async () => {
  const { gm, ann, bob, scene, room } = await server.table();
  const epoch = () => room().views.grounds.of(room().table.get("seats", ann.seat)).document.epoch;
  const reset = (id, i) =>
    room().run(gm.seat, id, () => ({ type: "reset-fog", scene, to: i % 2 ? "sight" : "covered" }));
  for (const wears of [false, true]) {
    bob.wire.silence();
    bob.wire.cut();
    await vi.waitFor(() => expect(room().views.of(bob.seat).connections.size).toBe(0), { timeout: 60_000 });
    const first = epoch();
    for (let i = 0; wears ? epoch() === first : i < 1; i++) {
      expect(i).toBeLessThan(2_000);
      reset(`reset-${wears}-${i}`, i);
    }
    bob.wire.mend();
    bob.wire.cut();
    await caughtUp(room, ann, bob);
  }
});

it("tells a latecomer nothing of ground that was shown by mistake and hidden again", async () => {
  const grid = { kind: "square", columns: 48, rows: 8, feet: 5 };
  const { gm, ann, bob, playerUrl, scene, room } = await server.table({ ...SKIRMISH, grid });
  const chunk = `${scene}_5_0`;
  await accepted(gm, { type: "reset-fog", scene, to: "sight" });
  await vi.waitFor(() => expect(ann.records.get("fog", chunk)).toBeDefined(), { timeout: 60_000 });
  await accepted(gm, { type: "reset-fog", scene, to: "covered" });

  const { Tapped, heard } = wiretap();
  const cy = await server.join(playerUrl, "Cy", Tapped);
  expect(heard()).toContain(scene);
  expect(heard()).not.toContain(chunk);
  await accepted(gm, { type: "reset-fog", scene, to: "sight" });
  await caughtUp(room, ann, bob, cy);
});

it("sends GMs the fog of the stage and of the scenes that they look at, when there is too much of it", async () => {
  const { gm, gmUrl, scene, room } = await server.table();
  await accepted(gm, { type: "reset-fog", scene, to: "sight" });
  const [other, scenes] = [await server.join(gmUrl, "Other GM"), [scene]];
  const chunks = room().table.on("fog", scene).size;
  room().views.gmsGrounds.gmsFog.room = 3 * chunks;
  const { grid } = room().table.get("scenes", scene);
  const plan = { ...planOf({ grid, tokens: SKIRMISH.tokens.slice(0, 1) }), fog: "sight" };
  for (let i = 0; i < 4; i++) scenes.push((await accepted(gm, { type: "add-scene", plan })).ids[0]);
  const bothHold = (...places) =>
    vi.waitFor(
      () => {
        const due = scenes.map((id, i) => (places.includes(i) ? room().table.on("fog", id) : new Map()));
        for (const { records } of [gm, other]) expect(scenes.map((id) => records.on("fog", id))).toEqual(due);
      },
      { timeout: 60_000 },
    );
  expect(chunks).toBeGreaterThan(0);
  await bothHold(0, 1, 2);
  gm.publish({ scene: scenes[4] });
  await bothHold(0, 1, 4);
  other.publish({ scene: scenes[3] });
  await bothHold(0, 3, 4);
  (await server.open(gm.tableId, gm.key)).publish({ scene: scenes[2] });
  await bothHold(0, 2, 3, 4);
  for (const id of scenes.slice(3)) await accepted(gm, { type: "delete-scene", scene: id });
  await bothHold(0, 1, 2);
});
