import fc from "fast-check";
import { expect, test } from "vitest";
import { GRID_KINDS } from "../map/scene";
import { isOnMap } from "../tokens/footprint";
import { commandSchema } from "./commands/schema";
import { decide } from "./decide";
import { Records } from "./records/records";
import { sightSchemas } from "./sight/records";
import { tableSchemas } from "./table";
import { divided, hero, monster, planOf, TestTable } from "./table.testkit";
import { viewFor, viewPatch } from "./view/view-for";

const NAMES = ["ann", "bob", "cat", "orc", "rat", "lurker"];

/** Each makes a seat and a command from a table and two random numbers. */
const PLAYS = [
  (t, a, b) => {
    const name = NAMES[a % 2];
    const [column, row] = t.token(name)?.at ?? [0, 0];
    const path = [1, 2, 3].map((i) => [column + i * ((b % 3) - 1), row + (b % 3 === 1 ? i : 0)]);
    return [t[name], { type: "move", token: pick(t, a % 2), from: [column, row], path }];
  },
  (t, a, b) => [t.gm, { type: "place-tokens", places: [{ token: pick(t, a), at: [b % 16, b % 7] }] }],
  (t, a, b) => [t.gm, { type: "edit-characters", characters: [pick(t, a)], patch: {}, hidden: b % 2 === 0 }],
  (t, a, b) => [
    t.gm,
    { type: "edit-characters", characters: [pick(t, a)], patch: {}, seat: [null, t.ann, t.bob][b % 3] },
  ],
  (t, a, b) => [
    t.gm,
    {
      type: "edit-characters",
      characters: [pick(t, a)],
      patch: { side: ["party", "rivals"][b % 2], hero: b % 3 === 0 },
    },
  ],
  (t, a, b) => [t.gm, { type: "act", token: pick(t, a), action: "magic", choices: {}, target: pick(t, b) }],
  (t, a) => [t.gm, { type: "set-door", door: t.door, open: a % 2 === 0 }],
  (t, a) => [t.gm, { type: ["start-encounter", "next-turn", "next-turn", "end-encounter"][a % 4], scene: t.scene }],
  (t, a, b) => [t.gm, { type: "send-to-scene", scene: t.scenes[b % 2], ...(b % 3 && { characters: [pick(t, a)] }) }],
  (t, a) => [t.gm, { type: "remove-tokens", tokens: [pick(t, a)] }],
  (t, a) => [t.gm, { type: "call-check", characters: [pick(t, a)], action: "check", choices: {} }],
  (t, a) => [t.gm, { type: "configure", options: { showNumbers: a % 2 === 0, organizedSides: ["rivals"] } }],
  (t, a) => [t.gm, { type: "reset-fog", scene: t.scene, to: ["sight", "covered", "uncovered"][a % 3] }],
  (t, a) => [t.gm, { type: "delete-scene", scene: t.scenes[a % 2] }],
  (t, a, b) => [t.gm, { type: "reorder-turn", token: pick(t, a), index: b % 5 }],
  (t, a, b) => [t.gm, { type: b % 2 ? "join-encounter" : "leave-encounter", tokens: [pick(t, a)] }],
  (t, a) => [t.gm, { type: "delete-character", character: pick(t, a) }],
  (t, a, b) => [
    t.gm,
    { type: "add-tokens", scene: t.scenes[b % 2], tokens: [{ at: [a % 16, 3], profile: { name: NAMES[a % 6] } }] },
  ],
  (t, a, b) => [
    t.gm,
    { type: "regrid-scene", scene: t.scene, grid: { kind: GRID_KINDS[a % 4], columns: 8 + (b % 9), rows: 8, feet: 5 } },
  ],
];

const UNDOS = [
  (t) => [t.gm, { type: "undo", command: t.lastCommand }],
  (t, a) => [t.gm, { type: "undo", command: t.steps[a % t.steps.length].id }],
  (t, a) => [t.gm, { type: "rewind", line: t.log[a % t.log.length].order, scene: t.scene }],
  (t) => [t.gm, { type: "previous-turn", scene: t.scene }],
];

const pick = (t, n) => t.id(NAMES[n % NAMES.length]) ?? "gone";
const some = (kinds) =>
  fc.array(fc.tuple(fc.constantFrom(...kinds), fc.nat(1000), fc.nat(1000)), { minLength: 10, maxLength: 30 });
const plays = some([...PLAYS, ...UNDOS, ...UNDOS]);

function dungeon() {
  const tokens = [
    hero("ann", [6, 2]),
    hero("bob", [3, 5]),
    hero("cat", [0, 0]),
    monster("orc", [5, 1]),
    monster("rat", [11, 2]),
    monster("lurker", [7, 4], { hidden: true }),
  ];
  const t = new TestTable({ walls: divided("door"), tokens }, { fog: "sight" });
  t.door = t.wall("door");
  t.scenes = [t.scene, t.do(t.gm, { type: "add-scene", plan: planOf({ walls: divided("window") }) }).ids[0]];
  return t;
}

const contents = (writes) =>
  Object.fromEntries([...writes].map(({ collection, id, after }) => [`${collection}/${id}`, after]));

test("views kept up by patches equal views built afresh", () => {
  fc.assert(
    fc.property(plays, (steps) => {
      const t = dungeon();
      const views = [t.gm, t.ann, t.bob].map((seat) => ({ seat, records: new Records() }));
      for (const { seat, records } of views) records.apply(viewFor(t.table, seat));
      t.onDecision = ({ changes }) => {
        for (const view of views) {
          const patch = viewPatch(t.table, view.seat, changes);
          if (patch === "everything") view.records = new Records();
          view.records.apply(patch === "everything" ? viewFor(t.table, view.seat) : patch);
          expect(contents(view.records.everything())).toEqual(contents(viewFor(t.table, view.seat)));
        }
      };
      for (const [play, a, b] of steps) t.try(...play(t, a, b));
    }),
    { numRuns: 60 },
  );
});

test("a refusal or a revert leaves the table as it was, and every record that it writes is plain JSON that fits its schema", () => {
  fc.assert(
    fc.property(plays, (steps) => {
      const t = dungeon();
      for (const [play, a, b] of steps) {
        const [seat, command] = play(t, a, b);
        const before = t.snapshot();
        const decision = decide(t.table, seat, commandSchema.parse(command), t.context());
        if (decision.ok) t.table.revert(decision.changes);
        expect(t.snapshot()).toEqual(before);
        for (const { collection, after } of decision.changes?.filter((change) => change.after) ?? []) {
          expect(tableSchemas[collection].parse(JSON.parse(JSON.stringify(after)))).toStrictEqual(after);
        }
        t.try(seat, command);
        for (const token of t.table.all("tokens").values()) {
          expect(t.table.get("characters", token.id) && t.table.get("scenes", token.scene)).toBeDefined();
          const { size } = t.table.get("characters", token.id);
          expect(isOnMap(t.table.ground(token.scene).grid, { ...token, size })).toBe(true);
        }
        for (const { scene, order } of t.table.all("encounters").values()) {
          for (const { token } of order) expect(t.table.get("tokens", token)?.scene).toBe(scene);
        }
      }
    }),
    { numRuns: 60 },
  );
});

test("whatever is done can be undone to the start, and redone to the end", () => {
  const lasting = new Set([...Object.keys(sightSchemas), "revelations"]);
  const state = (t) =>
    contents(
      [...t.table.everything()]
        .filter(({ collection }) => !lasting.has(collection))
        .map((write) => ({ ...write, after: { ...write.after, trail: undefined } })),
    );
  const reverseAll = (t, commands) =>
    commands.toReversed().map((command) => {
      expect(t.undo(t.gm, command)).toMatchObject({ ok: true });
      return t.lastCommand;
    });
  fc.assert(
    fc.property(some(PLAYS), (steps) => {
      const t = dungeon();
      const start = state(t);
      const done = steps.flatMap(([play, a, b]) => (t.try(...play(t, a, b)).undoable ? [t.lastCommand] : []));
      const end = state(t);
      const undone = reverseAll(t, done);
      expect(state(t)).toEqual(start);
      reverseAll(t, undone);
      expect(state(t)).toEqual(end);
    }),
    { numRuns: 40 },
  );
});
