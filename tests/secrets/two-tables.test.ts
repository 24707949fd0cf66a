import fc from "fast-check";
import { expect, it } from "vitest";
import { browserOf } from "../../src/client/fog/fog.testkit";
import { knownTo } from "../../src/client/play/known";
import { previewMove } from "../../src/client/play/moving/move-preview";
import { Planner } from "../../src/client/play/moving/planner";
import { pack } from "../../src/table/bundles/pack";
import { rectangle, SightTable } from "../../src/table/sight/sight.testkit";
import { hero } from "../../src/table/table.testkit";
import { aimAction } from "../../src/table/verdicts/aiming";
import { ambush, pointedAt, ROAM, secrets, settings, space, stir, tableWith } from "./two-tables.testkit";

const RUNS = Number(process.env.SIGHTLINE_RUNS ?? 80);

function routeTo(t, name, to) {
  const client = browserOf(t, t[name]);
  const token = client.records.get("tokens", t.id(name));
  const plan = { token: token.id, waypoints: [], to, elevation: 0 };
  return previewMove(knownTo(client), new Planner(client, knownTo(client), token), token, plan);
}

/** All that a player is shown and told in one turn of trying things. */
function play(t, turn, { name, to, far, fight }) {
  const seat = t[name];
  const token = t.id(name);
  t.count = 2_000 * (turn + 1);
  stir(t);
  t.count = 2_000 * (turn + 1) + 1_000;
  if (turn === 2) ambush(t);
  if (fight) t.try(t.gm, { type: "start-encounter", scene: t.scene, tokens: [token, t.orc] });

  const client = browserOf(t, seat);
  const aim = aimAction(knownTo(client), client.records.get("tokens", token), { target: t.orc });
  const [near, distant] = [routeTo(t, name, to), routeTo(t, name, far)];
  const attack = (target) => ({ type: "act", token, action: aim.spec?.id ?? "attack", choices: {}, target });
  const roams = near.path.every(([column]) => column <= ROAM);
  const commands = [
    attack([t.id("Wight"), t.id("Lurker")].find((id) => id && id !== t.ambusher) ?? "nobody"),
    attack(t.orc),
    ...[token, t.id("Lurker") ?? "nobody"].flatMap((id) => [
      { type: "add-condition", characters: [id], condition: { name: "Blessed" } },
      { type: "change-health", characters: [id], kind: "heal", amount: "1d4" },
      { type: "change-track", character: id, track: "hp", value: 1, relative: true },
    ]),
    ...["wall0", "wall0-b", "wall5-b", "unseen0"].map((door) => ({ type: "set-door", door, open: true })),
    ...["note", "plot", "letter"].flatMap((page) => [
      { type: "edit-page", page, everyone: "write" },
      { type: "delete-page", page },
    ]),
    ...["trapdoor", "unseen-stairs0"].map((stairs) => ({ type: "take-stairs", token, stairs })),
    { type: "move", token, from: t.token(name).at, path: roams ? near.path : [] },
  ];
  const replies = commands.map((command) => t.try(seat, command));
  t.try(t.gm, { type: "end-encounter", scene: t.scene });
  const sources = [
    ...[token, t.orc, t.id("Lurker") ?? "nobody"].map((id) => ({ from: "characters", id })),
    { from: "scenes", id: t.scene },
  ];
  const exports = sources.map((source) => pack(t.table, t.table.get("seats", seat), source));
  return {
    exports,
    aim,
    near,
    distant,
    replies,
    pointing: pointedAt(t, seat),
    view: t.view(seat),
    lines: t.lines(seat),
  };
}

it("gives a player the same view, previews and refusals at two tables that differ only in secrets", () => {
  const turn = fc.record({
    name: fc.constantFrom("ann", "bob"),
    to: space(0, ROAM),
    far: space(0, 25),
    fight: fc.boolean(),
  });
  const seen = { moves: 0, refusals: 0, walls: 0, props: 0, heights: 0, stairs: 0 };
  let sprung = 0;
  fc.assert(
    fc.property(
      settings,
      secrets,
      secrets,
      fc.array(turn, { minLength: 3, maxLength: 3 }),
      (shared, one, other, turns) => {
        const [a, b] = [tableWith(shared, one), tableWith(shared, other)];
        for (const [i, step] of turns.entries()) {
          const from = a.token(step.name).at;
          const told = play(a, i, step);
          expect(play(b, i, step)).toEqual(told);
          seen.moves += Number(a.token(step.name).at !== from);
          seen.refusals += told.replies.filter(({ ok }) => !ok).length;
          seen.props += Object.keys(told.view.props ?? {}).length;
          seen.heights += Object.values(told.view.terrain ?? {}).filter(({ height }) => height).length;
          seen.stairs += Object.keys(told.view.stairs ?? {}).length;
          sprung += Object.keys(told.view.prompts ?? {}).length;
          seen.walls += Object.keys(told.view.walls ?? {}).length;
        }
      },
    ),
    { numRuns: RUNS, endOnFailure: true },
  );
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(RUNS);
  expect(sprung).toBeGreaterThan(0);
});

it("routes a player down the long corridor that they know, whether or not there is a short one", () => {
  const twoRooms = (passage) => {
    const across = (x) =>
      (passage
        ? [
            [1, 2],
            [3, 7],
          ]
        : [[1, 7]]
      ).map(([top, bottom]) => ({ from: [x, top - Number(top === 1)], to: [x, bottom] }));
    const t = new SightTable(
      { walls: [...across(6), ...across(10)], tokens: [hero("ann", [2, 2])] },
      { fog: "covered" },
    );
    for (const shape of [rectangle(0, 0, 4, 8), rectangle(0, 7, 16, 8), rectangle(12, 0, 16, 8)]) t.paint(true, shape);
    return routeTo(t, "ann", [13, 2]);
  };
  expect(twoRooms(true).path).toContainEqual([8, 7]);
  expect(twoRooms(true).path).toEqual(twoRooms(false).path);
});
