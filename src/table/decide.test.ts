import fc from "fast-check";
import { expect, test } from "vitest";
import { commandSchema } from "./commands/schema";
import { decide } from "./decide";
import { Records } from "./records";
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
  (t, a) => [
    t.gm,
    { type: ["start-encounter", "next-turn", "next-turn", "previous-turn", "end-encounter"][a % 5], scene: t.scene },
  ],
  (t, a, b) => [t.gm, { type: "send-to-scene", scene: t.scenes[b % 2], ...(b % 3 && { characters: [pick(t, a)] }) }],
  (t, a) => [t.gm, { type: "remove-tokens", tokens: [pick(t, a)] }],
  (t, a) => [t.gm, { type: "call-check", characters: [pick(t, a)], action: "check", choices: {} }],
  (t, a) => [t.gm, { type: "configure", options: { showNumbers: a % 2 === 0, organizedSides: ["rivals"] } }],
  (t, a) => [t.gm, { type: "reset-fog", scene: t.scene, to: ["sight", "covered", "uncovered"][a % 3] }],
  (t, a) => [t.gm, { type: "delete-scene", scene: t.scenes[a % 2] }],
  (t) => [t.gm, { type: "undo", command: t.lastCommand }],
  (t, a) => [t.gm, { type: "undo", command: [...t.deeds.keys()][a % t.deeds.size] }],
];

const pick = (t, n) => t.id(NAMES[n % NAMES.length]) ?? "gone";
const plays = fc.array(fc.tuple(fc.constantFrom(...PLAYS), fc.nat(1000), fc.nat(1000)), {
  minLength: 10,
  maxLength: 30,
});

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

test("deciding leaves the table as it was, and every record that it writes is plain JSON that fits its schema", () => {
  fc.assert(
    fc.property(plays, (steps) => {
      const t = dungeon();
      for (const [play, a, b] of steps) {
        const [seat, command] = play(t, a, b);
        const before = t.snapshot();
        const decision = decide(t.table, seat, commandSchema.parse(command), t.context());
        expect(t.snapshot()).toEqual(before);
        for (const { collection, after } of decision.changes?.filter((change) => change.after) ?? []) {
          expect(tableSchemas[collection].parse(JSON.parse(JSON.stringify(after)))).toStrictEqual(after);
        }
        t.try(seat, command);
        for (const token of t.table.all("tokens").values()) {
          expect(t.table.get("characters", token.id) && t.table.get("scenes", token.scene)).toBeDefined();
        }
        for (const { scene, order } of t.table.all("encounters").values()) {
          for (const { token } of order) expect(t.table.get("tokens", token)?.scene).toBe(scene);
        }
      }
    }),
    { numRuns: 60 },
  );
});
