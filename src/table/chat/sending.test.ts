import { describe, expect, test } from "vitest";
import { hero, TestTable } from "../table.testkit";

function chatting() {
  const t = new TestTable({ tokens: [hero("Sir Bob", [0, 0])] });
  t.do(t.bob, { type: "claim-character", character: t.id("Sir Bob") });
  t.annMarie = t.join("Ann Marie");
  t.log = [];
  t.say = (text, seat = t.ann) => t.try(seat, { type: "chat", text });
  t.readers = (has = () => true) => ["gm", "ann", "bob", "annMarie"].filter((who) => t.lines(t[who]).some(has));
  return t;
}

const total = (line) => line.parts.find(({ kind }) => kind === "total")?.value;

describe("typed rolls", () => {
  test.each([
    ["/r 2d6+3", [2, 5], 10],
    ["/roll 2d20kh", [4, 17], 17],
    ["/R 2D20KL + 1", [4, 17], 5],
    ["/r 4d6dl", [1, 6, 5, 3], 14],
    ["/r 4d6kh3", [1, 6, 5, 3], 14],
    ["/r d6!", [6, 6, 2], 14],
    ["/r (1d4+1)*2", [3], 8],
    ["/r d20−2", [10], 8],
    ["d20+3", [10], 13],
    ["I hit for [[1d6]] damage", [4], 4],
    ["[[1d8[fire]+2]]", [4], 6],
    ["[[ 1d20\u00a0+ 5 ]]", [4], 9],
  ])("%s", (text, faces, sum) => {
    const t = chatting();
    t.faces = [...faces];
    t.say(text);
    const [line] = t.lines(t.bob);
    expect(total(line)).toBe(sum);
    expect(line.parts.filter(({ kind }) => kind === "die").map(({ value }) => value)).toEqual(faces);
  });

  test.each(["/r d20+2 sneaking past", "/r d20+2 # sneaking past", "d20+2 #sneaking past"])(
    "%s has a label",
    (text) => {
      const t = chatting();
      t.say(text);
      expect(t.lines(t.bob)[0].title).toBe("sneaking past: d20+2");
    },
  );

  test.each(["d20 is my favourite", "20", "d4rk", "<b>hi</b>"])("%s is only talk", (text) => {
    const t = chatting();
    t.say(text);
    expect(t.lines(t.bob)).toMatchObject([{ kind: "chat", parts: [{ kind: "text", text }] }]);
  });

  test.each([
    ["/gmrol d20", "unknown-command"],
    ["/r", "bad-formula"],
    ["/r d20 + str", "bad-formula"],
    ["/r 1d6/0", "bad-formula"],
    ["/r 1d0", "bad-formula"],
    ["/r 999d6!>0", "too-many-dice"],
    ["/r 9d6!>0", "too-many-dice"],
    ["3d6kh4", "bad-formula"],
    ["[[ [[1d4]]d6 ]]", "bad-formula"],
    ["I hit for [[1d6]", "bad-formula"],
    ["[[9^9^9]]", "bad-formula"],
    ["[[1d6]]".repeat(11), "limit"],
    ["/w Nobody hello", "no-such-name"],
    ["/w Bob", "empty"],
    ["/reply hello", "no-whisper"],
  ])("%s is refused and posts nothing", (text, code) => {
    const t = chatting();
    expect(t.say(text).code).toBe(code);
    expect(t.log).toEqual([]);
  });
});

describe("who reads", () => {
  test.each([
    ...["/gmroll", "/gmr", "/rgm"].map((word) => [word, ["gm", "ann"]]),
    ...["/blindroll", "/br", "/rsec"].map((word) => [word, ["gm"]]),
    ...["/selfroll", "/rme"].map((word) => [word, ["ann"]]),
  ])("the result of %s: %j", (word, readers) => {
    const t = chatting();
    t.say(`${word} d20`);
    expect(t.readers(total)).toEqual(readers);
    expect(t.lines(t.bob)).toEqual([]);
  });

  test.each([
    ["/w gm psst", ["gm", "ann"]],
    ["/w bob psst", ["ann", "bob"]],
    ["/w Sir Bob psst", ["ann", "bob"]],
    ["/w Ann Marie psst", ["ann", "annMarie"]],
    ['/w "Ann Marie" psst', ["ann", "annMarie"]],
  ])("%s: %j", (text, readers) => {
    const t = chatting();
    t.say(text);
    expect(t.readers()).toEqual(readers);
    expect(t.lines(t.ann)[0].parts).toEqual([{ kind: "text", text: "psst" }]);
  });

  test("a whisper to a seat by id goes there whoever whispered last, and its text is no command", () => {
    const t = chatting();
    t.say("/w Bob psst", t.annMarie);
    t.log = [];
    t.do(t.bob, { type: "chat", text: "/r what?", to: { gm: false, seats: [t.ann] } });
    expect(t.readers()).toEqual(["ann", "bob"]);
    expect(t.lines(t.ann)).toMatchObject([{ privacy: "Whisper to Ann", parts: [{ text: "/r what?" }] }]);
    expect(t.try(t.bob, { type: "chat", text: "hi", to: { gm: false, seats: ["gone"] } }).code).toBe("no-such-name");
  });

  test.each([
    ["/w Ann Marie is lying", "two-names"],
    ["/w Bob, Ann hi", "two-names"],
    ["/w Bob, Ann, and you: run", "two-names"],
    ["/w Ann: Marie is lying", ["gm", "ann"]],
    ["/w Ann Marie: hi", ["gm", "annMarie"]],
    ["/w Bob: Ann is lying", ["gm", "bob"]],
    ["/w Bob, Ann: hi", ["gm", "ann", "bob"]],
    ["/w [Bob,Ann Marie] hi", ["gm", "bob", "annMarie"]],
  ])("from the GM, %s: %j", (text, result) => {
    const t = chatting();
    expect(t.say(text, t.gm).code ?? t.readers()).toEqual(result);
  });

  test("a number after a name is not taken for a namesake's seat", () => {
    const t = chatting();
    t.join("ann");
    expect(t.say("/w Ann 2 gold for you", t.gm).code).toBe("two-names");
  });

  test.each([
    ["/me waves", "emote"],
    ["/em waves", "emote"],
    ["/ooc waves", "ooc"],
  ])("%s: everyone", (text, kind) => {
    const t = chatting();
    t.say(text);
    expect(t.readers((line) => line.kind === kind)).toHaveLength(4);
  });
});
