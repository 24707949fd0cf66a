import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scenePlanSchema } from "../table/records/scene-plan";
import { bytesOf, dungeon, foundry, line, read, refusalOf, scenario, uvtt } from "./formats.testkit";
import { readMap } from "./read-map";
import { readInquiry } from "./scenario/answer";

const SAMPLES = {
  scenario: scenario({
    questions: [
      { ask: "move", token: "a", to: [4, 4] },
      { ask: "attack", token: "a", target: "b", band: "long" },
    ],
  }),
  uvtt: uvtt({
    software: "Arkenforge",
    line_of_sight: [line(1, 1, 6, 1, 6, 4)],
    portals: [{ bounds: line(2, 1, 3, 1), closed: true }],
    lights: [{ position: { x: 2, y: 2 }, range: 3, color: "ffffad58" }],
    environment: { ambient_light: "ff333333" },
    image: "iVBORw0KGgo=",
  }),
  foundry: foundry({
    shiftX: 5,
    levels: [{ _id: "a" }],
    walls: [{ c: [100, 100, 100, 300], move: 20, sight: 10, door: 1, ds: 2 }],
    lights: [{ x: 200, y: 200, config: { dim: 20, color: "#ffad58" } }],
    notes: [{ x: 50, y: 50, text: "Trap" }],
  }),
  "one-page-dungeon": dungeon({ columns: [{ x: -2, y: 0 }], water: [{ x: -3, y: 0 }] }),
};

/** Every place in a JSON value, as a path. */
const placesIn = (value) => [
  [],
  ...Object.entries(typeof value === "object" ? (value ?? {}) : {}).flatMap(([key, inner]) =>
    placesIn(inner).map((path) => [key, ...path]),
  ),
];

function replaced(value, [key, ...rest], put) {
  if (key === undefined) return put;
  if (typeof value !== "object" || value === null) return value;
  return Object.assign(structuredClone(value), { [key]: replaced(value[key], rest, put) });
}

function expectPlanOrRefusal(bytes) {
  const map = readMap(bytes);
  if (map.ok) expect(scenePlanSchema.safeParse(map.plan).error).toBeUndefined();
  else expect(map.message).toMatch(/^(?!.*(Invalid |received|Too (big|small)|Unexpected))\S.{8,400}$/);
  const inquiry = readInquiry(bytes);
  const answers = inquiry.ok ? inquiry.answer() : inquiry;
  expect(Array.isArray(answers) || answers.ok === false).toBe(true);
}

describe.each(Object.entries(SAMPLES))("a %s file", (format, sample) => {
  const text = JSON.stringify(sample, null, 2);

  test("is told by its content, whatever its name", () => {
    expect(read(sample, "map.png").format).toBe(format);
  });

  test("reads the same with a byte-order mark and Windows line ends", () => {
    expect(read(`\ufeff${text.replaceAll("\n", "\r\n")}\r\n`)).toEqual(read(sample));
  });

  test("saved as UTF-16, says so", () => {
    for (const mark of ["\ufeff", ""]) expect(refusalOf(Buffer.from(mark + text, "utf16le"))).toContain("UTF-16");
  });

  test("cut short anywhere, says so", () => {
    for (let length = 1; length < text.length; length += 7)
      expect(refusalOf(text.slice(0, length))).toContain("cut short");
  });

  test("with any values changed, gives a sound scene or a refusal", () => {
    const odd = fc.constantFrom(
      undefined,
      null,
      0,
      -1,
      0.5,
      499,
      1e-300,
      1e6,
      1e308,
      "",
      "7",
      "__proto__",
      [],
      {},
      [[]],
      true,
    );
    const change = fc.tuple(
      fc.constantFrom(...placesIn(sample).slice(1)),
      fc.oneof(odd, odd, fc.jsonValue({ maxDepth: 2 })),
    );
    fc.assert(
      fc.property(fc.array(change, { minLength: 1, maxLength: 3 }), (changes) => {
        expectPlanOrRefusal(bytesOf(changes.reduce((value, [path, put]) => replaced(value, path, put), sample)));
      }),
      { numRuns: 400 },
    );
  });

  test("with any bytes changed, gives a sound scene or a refusal", () => {
    const clean = bytesOf(sample);
    const byte = fc.oneof(fc.nat(255), fc.constantFrom(...bytesOf('"\\{}[]:,-.e09\n')));
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(clean.length - 1), byte), { minLength: 1, maxLength: 3 }), (changes) => {
        const bytes = clean.slice();
        for (const [at, value] of changes) bytes[at] = value;
        expectPlanOrRefusal(bytes);
      }),
      { numRuns: 400 },
    );
  });
});

test.each([
  ["", "is empty"],
  ["<html></html>", "starts with {"],
  ['{\n"grid": {},\n}', "on line 3"],
  ['{"name": "Goblin"}', "isn't a map that Sightline reads"],
  ['{"pixelsPerTile": 150, "walls": [{"wallSection": 1}]}', "Dungeon Alchemist"],
  [`${"[".repeat(100_000)}${"]".repeat(100_000)}`, "isn't a map that Sightline reads"],
])("unknown file %# gets a message that names the cause", (text, cause) => {
  expect(refusalOf(text)).toContain(cause);
});

test("text past the limit is refused before it is parsed", () => {
  expect(refusalOf(new Uint8Array(33 * 2 ** 20).fill(32))).toContain("at most 32 MB");
  expect(refusalOf("[".repeat(2_000_001))).toContain("at most 2000000 values");
});

test.each([
  ["cave.mp4", "\0\0\0 ftypisom\0\0\x02\0", /a video.*still/],
  ["cave", "\x1aE\xdf\xa3\x9fB\x86", /a video/],
  ["000005.ldb", "\xc1\x9f\x02\xf0", /LevelDB.*Export Data/],
  ["scenes", '\x9a\x11\x07\xc2\x80\x01\x01\x01\0\0\0\0\0\0\0\x01\0\0\0\x01\x18!scenes!a1{"name"', /LevelDB/],
  ["CURRENT", "MANIFEST-000002\n", /LevelDB/],
  ["dungeon.ds", "PK\x03\x04\x14\0", /Dungeon Scrawl.*Universal VTT/],
  ["map", '{"version": 1, "state": {"document": {}}, "data": {}}', /Dungeon Scrawl/],
  ["inn.dungeondraft_map", '{"header": {}, "world": {"levels": {}}}', /Dungeondraft.*Universal VTT/],
  ["empty.json", '{"actors": [], "scenes": []}', /Adventure holds no scenes/],
  ["noise", "\x93\0\x07\xfe", /neither a picture nor a map that Sightline reads/],
  ["ansi.json", '{"name": "Caf\xe9"}', /save it as UTF-8/],
])("%s is named, with what to use instead", (name, bytes, cause) => {
  expect(readMap(Buffer.from(bytes, "latin1"), name).message).toMatch(cause);
});

test.each([
  ['{\n"name": "A long enough name",\n"grid": square,\n"walls": []}', "on line 3, just before “square,”"],
  ['{"grid": x}', "a mistake just before “x}”"],
  [scenario({ grid: { kind: "round", columns: 1, rows: 1 } }), 'at grid.kind, expected "square" or "hex-pointy"'],
  [scenario({ grid: { kind: "square", columns: 0, rows: 1 } }), "at grid.columns, expected at least 1."],
  [scenario({ walls: [{ from: "a", to: [1, 1] }] }), "at walls[0].from, expected a list in [ ]."],
])("mistake %# is told in plain words", (file, cause) => {
  expect(refusalOf(file)).toContain(cause);
});
