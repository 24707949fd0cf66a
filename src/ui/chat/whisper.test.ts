import { expect, test } from "vitest";
import { completeWhisper, whisperIn } from "./whisper";

const NAMES = ["GM", "Ada", "Ada Lee", "Bo", "Bo"];
const texts = (typed) => completeWhisper(typed, NAMES).map(({ text }) => text);

test("offers everyone once, before a name is begun", () => {
  expect(texts("/w ")).toEqual(["/w GM ", "/w Ada: ", "/w Ada Lee: ", "/w Bo "]);
});

test("finishes a name in any case, across its spaces", () => {
  expect(texts("/W ada l")).toEqual(["/W Ada Lee: "]);
  expect(texts("/whisper b")).toEqual(["/whisper Bo "]);
});

test.each(["/w Bo ", "/w Bo hello", "/w", "/wave ", "so /w A"])("offers nothing for %j", (typed) => {
  expect(texts(typed)).toEqual([]);
});

test("a reply is for the seat being answered, and needs one", () => {
  expect(whisperIn("/Reply yes", [], "me", "ada")).toEqual({ to: { gm: false, seats: ["ada"] }, message: "yes" });
  expect(whisperIn("/reply yes", [], "me", undefined).code).toBe("no-whisper");
});
