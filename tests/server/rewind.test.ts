import fc from "fast-check";
import { afterAll, beforeAll, expect, it } from "vitest";
import { seededRandom } from "../../bench/scenes/random";
import { TableApi } from "../../src/client/api";
import { BUNDLED_FILES, GAMES } from "../../src/rules/registry";
import { commandSchema } from "../../src/table/commands/schema";
import { actorOf, gameOf } from "../../src/table/game";
import { timeOf } from "../../src/table/log";
import { divided, hero, monster } from "../../src/table/table.testkit";
import { accepted } from "./people";
import { dueTo, heldBy, linesOf, plain, TestApp, UNLIMITED } from "./server.testkit";

const server = new TestApp({ rates: UNLIMITED });
beforeAll(() => server.start());
afterAll(() => server.remove());

const STEPS = 40;
const PLAY = ["characters", "tokens", "doors", "encounters", "prompts", "templates"];
const SCENARIO = {
  walls: divided("door", { open: true }),
  tokens: [hero("ann", [5, 2]), hero("bob", [5, 3]), monster("orc", [6, 2]), monster("rat", [6, 3])],
};

const playOf = ({ table }) =>
  plain(
    [...table.everything()]
      .filter(({ collection }) => PLAY.includes(collection))
      .map((write) => ({ ...write, after: { ...write.after, trail: undefined } })),
  );

/** A seat and a command that is likely to be accepted. */
function randomPlay({ table }, gm, scene, random, sent) {
  const pick = (items) => items[random(items.length)];
  const tokens = [...table.on("tokens", scene).keys()];
  const encounter = table.get("encounters", scene);
  if (!encounter) return [gm, { type: "start-encounter", scene, tokens }];
  const token = encounter.turn ?? tokens[0];
  const { seat = gm } = table.get("characters", token);
  const { at } = table.get("tokens", token);
  const target = pick(tokens.filter((other) => other !== token)) ?? token;
  const action = pick(gameOf(table).actions(actorOf(table.get("characters", token)), table.settings.gameOptions))?.id;
  const turn = [seat, { type: "next-turn", scene }];
  const act = [
    gm,
    { type: "act", token, action, choices: {}, target, aim: table.get("tokens", target).at, overrides: { gm: 10 } },
  ];
  return pick([
    ...[turn, turn, turn, turn, act, act, act, act, act],
    [seat, { type: "move", token, from: at, path: [[at[0] + random(3) - 1, at[1] + random(3) - 1]] }],
    [gm, { type: "add-condition", characters: [target], condition: { name: "Dazed", rounds: 1 + random(2) } }],
    [
      gm,
      {
        type: "set-door",
        door: [...table.all("walls")].find(([, { kind }]) => kind === "door")[0],
        open: random(2) > 0,
      },
    ],
    [gm, { type: "add-tokens", scene, tokens: [{ at, hidden: random(2) > 0, profile: { name: "Imp" } }] }],
    [gm, { type: tokens.length > 3 ? pick(["remove-tokens", "join-encounter"]) : "join-encounter", tokens: [target] }],
    [gm, { type: "reorder-turn", token: target, index: random(4) }],
    [gm, random(3) ? { type: "previous-turn", scene } : { type: "end-encounter", scene }],
    [gm, { type: "undo", command: pick(sent.slice(-3))?.id ?? "none" }],
  ]);
}

/** Runs a command with dice and new ids that follow from its seed alone. */
function run(room, id, { seat, command, seed }) {
  const { ledger } = room;
  const random = seededRandom(seed);
  const fixed = { dice: { roll: (sides) => 1 + random(sides) }, newId: () => `made${random(1e9)}` };
  ledger.context = () => ({ ...Object.getPrototypeOf(ledger).context.call(ledger, id), ...fixed });
  const { reply } = room.run(seat, id, () => commandSchema.parse(command));
  delete ledger.context;
  return reply;
}

/** An encounter is named by the command that started it, and a replay's commands have ids of their own. */
const unnamed = (play) => JSON.parse(JSON.stringify(play).replace(/"(again|first)-/g, '"'));

const CARRIED = {
  "as it is": async ({ id }) => id,
  "after a restart": async ({ id }) => server.restart().then(() => id),
  "after export and import": async ({ gm }) =>
    (await server.host.createTable({}, await TableApi.of(gm).exportFile())).id,
};

it.for([...GAMES, ...BUNDLED_FILES].flatMap(({ id }) => Object.keys(CARRIED).map((way) => [id, way])))(
  "a rewind to any line gives the play that stood there, and the same dice then give the same end (%s, %s)",
  async ([game, way]) => {
    await fc.assert(
      fc.asyncProperty(fc.nat(), async (seed) => {
        const random = seededRandom(seed);
        const table = await server.table(SCENARIO);
        const { gm, scene } = table;
        await accepted(gm, { type: "configure", game });
        const sent = [];
        const stood = [];
        while (sent.length < STEPS) {
          const room = table.room();
          const [seat, command] = randomPlay(room, gm.seat, scene, random, sent);
          const each = { id: `first-${sent.length}-${random(1e9)}`, seat, command, seed: random(1e9) + 1 };
          if (!commandSchema.safeParse(command).success || !run(room, each.id, each).ok) continue;
          sent.push(each);
          const [line] = room.store.logBefore(Number.MAX_SAFE_INTEGER);
          const isNew = line.versions[0].line.command === each.id;
          if (isNew) stood.push({ line: line.order, play: playOf(room), count: sent.length });
        }
        const end = playOf(table.room());
        const room = server.room(await CARRIED[way](table));
        let count = 0;
        const rewind = ({ line, play }) => {
          const { reply } = room.run(gm.seat, `rewind${++count}`, () => ({ type: "rewind", line, scene }));
          expect([undefined, "nothing-since"]).toContain(reply.code);
          expect(playOf(room)).toEqual(play);
          return reply.ok;
        };

        for (const then of stood) {
          if (!rewind(then)) continue;
          const later = [...room.store.logBefore(Number.MAX_SAFE_INTEGER)].filter(
            ({ order, versions }) => timeOf(order) > timeOf(then.line) && versions[0].line.takesBack === undefined,
          );
          expect(later.filter(({ struck }) => !struck)).toEqual([]);
          expect(room.run(gm.seat, `redo${count}`, () => ({ type: "undo", command: `rewind${count}` })).reply.ok).toBe(
            true,
          );
          expect(playOf(room)).toEqual(end);
        }
        for (let jumps = 0; jumps < 5; jumps++) rewind(stood[random(stood.length)]);

        const from = stood[random(stood.length)];
        rewind(from);
        const again = new Map(sent.slice(from.count).map(({ id }) => [id, id.replace("first", "again")]));
        for (const each of sent.slice(from.count)) {
          const undone = again.get(each.command.command);
          const command = undone ? { ...each.command, command: undone } : each.command;
          expect(run(room, again.get(each.id), { ...each, command })).toMatchObject({ ok: true });
        }
        expect(unnamed(playOf(room))).toEqual(unnamed(end));
        expect(server.errors).toEqual([]);
        for (const close of server.closers.splice(0).reverse()) close();
      }),
      { numRuns: Number(process.env.SIGHTLINE_RUNS ?? 1), endOnFailure: true },
    );
  },
);

it("strikes a line through on every screen, for good, and a redo takes the stroke off", async () => {
  const { gm, ann, bob, token, room } = await server.table();
  const move = bob.send({ type: "move", token: token("bob"), from: [2, 4], path: [[3, 4]] });
  await move.reply;
  const undoing = gm.send({ type: "undo", command: move.id });
  await undoing.reply;
  const struck = () => [gm, ann].map((link) => linesOf(link, "bob moves")[0].struck);
  await expect.poll(struck).toEqual([true, true]);
  await server.restart();
  await accepted(gm, { type: "chat", text: "back" });
  expect(heldBy(gm)).toEqual(dueTo(room(), gm.seat));
  expect(linesOf(gm, "bob moves")[0].struck).toBe(true);
  await accepted(gm, { type: "undo", command: undoing.id });
  await expect.poll(struck, { timeout: 20_000 }).toEqual([undefined, undefined]);
});
