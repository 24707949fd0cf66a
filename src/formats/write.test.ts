import fc from "fast-check";
import { expect, test } from "vitest";
import { FOG_STARTS, GRID_KINDS, SURFACES, TERRAIN_KINDS, tidyTerrain, WALL_KINDS } from "../map/scene";
import { described, read, scenario } from "./formats.testkit";
import { writeScenario } from "./scenario/write";
import { uvttSheet, writeUvtt } from "./uvtt/write";

const SIDE = 12;
const whole = fc.nat(SIDE - 1);
const space = fc.tuple(whole, whole);
/** Where the largest token here fits, on any grid. */
const inland = fc.integer({ min: 1, max: SIDE - 3 });
const coordinate = fc.integer({ min: 0, max: SIDE * 1000 }).map((step) => step / 1000);
const point = fc.tuple(coordinate, coordinate);
const name = fc.string({ unit: "grapheme", maxLength: 8 }).map((text) => `"${text}.`);
const color = fc.nat(0xffffff).map((value) => `#${value.toString(16).padStart(6, "0")}`);
const record = (keys, optional = {}) =>
  fc.record({ ...keys, ...optional }, { requiredKeys: Object.keys(keys), noNullPrototype: true });
const light = { at: point, radius: fc.integer({ min: 1, max: 99 }).map((tenths) => tenths / 10) };
const flag = fc.boolean();

const plans = record({
  name,
  grid: record({
    kind: fc.constantFrom(...GRID_KINDS),
    columns: fc.constant(SIDE),
    rows: fc.constant(SIDE),
    feet: fc.constantFrom(5, 6, 10),
  }),
  lighting: fc.constantFrom("lit", "dim", "dark"),
  fog: fc.constantFrom(...FOG_STARTS),
  walls: fc.array(
    record(
      { from: point, to: point, kind: fc.constantFrom(...WALL_KINDS) },
      { open: flag, locked: flag, cover: fc.integer({ min: 1, max: 20 }) },
    ).filter(({ from, to }) => String(from) !== String(to)),
  ),
  terrain: fc.uniqueArray(
    record(
      { at: space },
      {
        kind: fc.constantFrom(...TERRAIN_KINDS),
        surface: fc.constantFrom(...SURFACES),
        height: fc.constantFrom(-2, 1, 3),
      },
    ).filter(tidyTerrain),
    { selector: ({ at }) => String(at) },
  ),
  lights: fc.array(record(light, { color, off: flag })),
  notes: fc.array(record({ at: point, text: fc.string({ unit: "binary" }) })),
  tokens: fc.array(
    record(
      {
        ...{ name, at: fc.tuple(inland, inland), side: name, size: fc.integer({ min: 1, max: 3 }) },
        ...{ elevation: fc.integer({ min: -3, max: 3 }), rateBonus: fc.integer({ min: -3, max: 3 }) },
        ...{ small: flag, heavyArmor: flag, flying: flag, down: flag, hidden: flag },
      },
      { alias: name },
    ),
  ),
});

test("a scene written as a scenario reads back equal", () => {
  const ordered = (plan) => ({
    ...plan,
    terrain: plan.terrain.toSorted((a, b) => a.at[0] - b.at[0] || a.at[1] - b.at[1]),
  });
  fc.assert(
    fc.property(plans, (plan) => {
      const back = read(writeScenario(plan));
      expect([ordered(back.plan), back.remarks]).toEqual([ordered(plan), []]);
    }),
  );
});

test("a scene written as Universal VTT reads back with its walls, doors, windows, lights and picture", () => {
  // On different edges of the grid, so that the clean-up has nothing to mend.
  const edges = fc.uniqueArray(fc.tuple(whole, whole, fc.nat(1), fc.constantFrom("wall", "door", "window")), {
    selector: (edge) => String(edge.slice(0, 3)),
  });
  const lights = fc.array(record({ ...light, color }), { minLength: 1 });
  fc.assert(
    fc.property(plans, edges, lights, fc.uint8Array({ minLength: 1 }), (some, drawn, lights, image) => {
      const walls = drawn.map(([x, y, down, kind]) => ({ from: [x, y], to: [x + 1 - down, y + down], kind }));
      const grid = { kind: "square", columns: SIDE, rows: SIDE, feet: 5 };
      const picture = { id: "p", width: 625, height: 625, pixels: 50.3, origin: [-0.25, -0.25] };
      const back = read(
        writeUvtt({ ...some, grid, walls, lights, picture }, uvttSheet({ grid, picture }, 20_000)).join(
          Buffer.from(image).toString("base64"),
        ),
      );
      expect(described(back.plan.walls)).toEqual(described(walls));
      expect(back.plan).toMatchObject({ grid, lights, lighting: some.lighting });
      expect([back.image, back.frame]).toEqual([image, { origin: [0, 0], size: [SIDE, SIDE], pixels: 50 }]);
    }),
  );
});

test("kinds that Universal VTT lacks become the nearest that it has", () => {
  const walls = WALL_KINDS.map((kind, x) => ({ from: [x, 0], to: [x, 1], kind }));
  const back = read(writeUvtt(read(scenario({ walls })).plan, { columns: 8, rows: 5, pixels: 70 }).join(""));
  expect(WALL_KINDS.map((kind, x) => [kind, back.plan.walls.find(({ from }) => from[0] === x)?.kind])).toEqual([
    ["wall", "wall"],
    ["door", "door"],
    ["secret-door", "door"],
    ["window", "window"],
    ["fence", undefined],
    ["curtain", "wall"],
    ["barrier", "window"],
  ]);
});

test("walls that meet are written as one line", () => {
  const corners = ["1,1 4,1", "4,3 1,3", "4,3 4,1", "1,1 1,3", "6,1 6,2", "6,0 6,1"];
  const walls = corners.map((ends) => ends.split(" ").map((end) => end.split(",").map(Number)));
  const { plan } = read(scenario({ walls: walls.map(([from, to]) => ({ from, to })) }));
  const { line_of_sight } = JSON.parse(writeUvtt(plan, uvttSheet(plan, 20_000)).join(""));
  expect(line_of_sight.map((points) => points.map(({ x, y }) => `${x},${y}`).join(" "))).toEqual([
    "1,1 4,1 4,3 1,3 1,1",
    "6,0 6,1 6,2",
  ]);
});

test("a scenario keeps its traps and stairs", () => {
  const zones = [{ name: "Pit", spaces: [[1, 1]], failure: [{ kind: "harm", amount: "2d6" }], once: true }];
  const stairs = [
    { id: "a", at: [0, 0], other: "b" },
    { id: "b", at: [3, 3], name: "Chute", arrivalOnly: true },
  ];
  const { plan, remarks } = read({ grid: { kind: "square", columns: 4, rows: 4 }, zones, stairs });
  expect([remarks, plan.zones, plan.stairs]).toMatchObject([[], zones, [{ name: "Stairs" }, { other: "a" }]]);
  expect(read(JSON.parse(writeScenario(plan))).plan).toEqual(plan);
});

test("a scenario says which stairs lead nowhere", () => {
  const withEnds = (...ends) => read(scenario({ stairs: ends.map((end, row) => ({ at: [0, row], ...end })) }));
  expect(withEnds({ id: "a", other: "typo" }, { id: "b" }).remarks).toEqual([
    'Stairs lead nowhere until two ends name each other as "other": "a", "b".',
  ]);
  expect(() => withEnds({ id: "a", other: "a" })).toThrow('The end of stairs "a" names itself as the "other" end.');
});

test("a scenario keeps how a prop differs from its stamp, and leaves out a picture", () => {
  const fire = { stamp: "campfire", at: [2, 2], size: [2, 2], turn: 30, cover: true, difficult: false, hidden: true };
  const { plan } = read(scenario({ props: [{ stamp: " Cart", at: [4, 3] }] }));
  expect(plan.props).toEqual([{ stamp: "cart", at: [4, 3], size: [3, 2], cover: true, blocksWay: true }]);
  const written = writeScenario({ ...plan, props: [...plan.props, fire, { picture: "p", at: [1, 1], size: [1, 1] }] });
  expect(read(written).plan.props).toEqual([...plan.props, fire]);
});
