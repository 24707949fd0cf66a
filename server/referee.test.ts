import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { line, scenario, uvtt } from "../src/formats/formats.testkit";
import { filled } from "./pictures/pictures.testkit";
import { refereeFiles } from "./referee";

const folder = mkdtempSync(join(tmpdir(), "referee-"));
mkdirSync(join(folder, "maps"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, json) {
  writeFileSync(join(folder, name), JSON.stringify(json));
  return join(folder, name);
}

async function resultsOf(...paths) {
  const results = [];
  for await (const text of refereeFiles(paths)) results.push(JSON.parse(text).answers.map(({ result }) => result));
  return results;
}

const questions = [{ ask: "move", token: "a", to: [4, 4] }];
const onMap = (map) => scenario({ grid: undefined, walls: undefined, map, questions });

test("each file gets a line, and its map is found from its own folder", async () => {
  file("maps/split.dd2vtt", uvtt({ line_of_sight: [line(3, 0, 3, 5)] }));
  const paths = [file("open.json", scenario({ questions })), file("split.json", onMap("maps/split.dd2vtt"))];
  expect(await resultsOf(...paths)).toEqual([["allowed"], ["no-path"]]);
});

test("a plain picture serves as a map, with the grid that it imports with", async () => {
  await filled(160, 100).toFile(join(folder, "maps", "field 8x5.png"));
  const beyond = { ask: "move", token: "a", to: [8, 4] };
  const path = file("field.json", { ...onMap("maps/field 8x5.png"), questions: [...questions, beyond] });
  expect(await resultsOf(path)).toEqual([["allowed", "no-path"]]);
});

test("an error names the file at fault", async () => {
  await expect(resultsOf(file("lost.json", onMap("gone.dd2vtt")))).rejects.toThrow(
    "gone.dd2vtt: There is no such file.",
  );
  await expect(resultsOf(file("bare.json", {}))).rejects.toThrow(/bare\.json: .*grid is missing/);
  await expect(resultsOf(folder)).rejects.toThrow("is a folder");
});
