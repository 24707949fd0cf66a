import { expect, test } from "vitest";
import { TestTable } from "../table.testkit";
import { parseChat, readInlineRolls } from "./parse";

test.each(["d11+", "11+", "d1d1+", "( ", " "])("a long line of %j that is no roll is read without a hang", (term) => {
  const line = `d11+${term.repeat(350)}?`;
  expect(parseChat(line).kind).toBe("chat");
  expect(parseChat(`/r ${line}`).code).toBe("bad-formula");
});

test.each(["/r 4d6 kh3", "/r 2d20 kl", "/r 2d6 x 2", "/r d20 d4", "/r d6 !", "/r d20 + 2 +"])(
  "%s is refused, not rolled in part",
  (line) => expect(parseChat(line).code).toBe("bad-formula"),
);

test.each([
  ["/r 2d6 × 2", "2d6 * 2", ""],
  ["/r d20 — 1 dagger — thrown", "d20 - 1", "dagger — thrown"],
  ["/r d20 khopesh", "d20", "khopesh"],
  ["/r d20 # kh", "d20", "kh"],
])("%s", (line, formula, label) => expect(parseChat(line)).toMatchObject({ formula, label }));

test("an inline roll takes a typeset minus", () => {
  expect(readInlineRolls("I get [[d20−2]]")).toMatchObject(["I get ", { formula: "d20-2" }]);
});

test("a # further on doesn't turn talk into a roll", () => {
  expect(parseChat("d20 is my #1 die").kind).toBe("chat");
});

test.each(["\\w gm he lies", "\\gmroll d20", "／w gm he lies"])("%s is not posted", (line) => {
  expect(parseChat(line).code).toBe("unknown-command");
});

test.each([
  ["/w Bob: psst", "bob"],
  ["/w bob, psst", "bob"],
  ["/w @Bob psst", "bob"],
  ["/w “İpek O’Hara” psst", "ipek"],
  ["/w gm psst", "gm"],
])("%s reaches just the one meant", (text, reader) => {
  const t = new TestTable({});
  t.ipek = t.join("İpek O'Hara");
  t.impostor = t.join("GM psst");
  t.log = [];
  t.do(t.ann, { type: "chat", text });
  expect(["gm", "bob", "ipek", "impostor"].filter((who) => t.lines(t[who]).length)).toEqual([reader]);
  expect(t.lines(t.ann)[0].parts).toEqual([{ kind: "text", text: "psst" }]);
});
