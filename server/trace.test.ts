import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sharp from "sharp";
import { afterAll, expect, test } from "vitest";
import { CRYPT, paintCrypt, shareOn } from "../src/tracing/tracing.testkit";
import { traceFile } from "./trace";

const folder = mkdtempSync(join(tmpdir(), "trace-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const png = await paintCrypt();
const picture = file("crypt.png", png);
const examples = file(
  "examples.json",
  `\ufeff${JSON.stringify({ walls: CRYPT.examples.map(({ from, to }) => ({ from, to })) })}`,
);
const grey = file("grey.png", await sharp(png).toColourspace("grey16").png().toBuffer());

test.each([
  ["with its grid given", picture, 50],
  ["with its grid found", picture, undefined],
  ["in 16-bit grey", grey, 50],
])("a picture's walls are found %s", async (_, path, pixels) => {
  const walls = await traceFile(path, { examples, pixels });
  expect(shareOn(CRYPT.walls, [...walls, ...CRYPT.examples])).toBeGreaterThan(0.95);
  expect(shareOn(walls, CRYPT.walls)).toBeGreaterThan(0.95);
});

test.each([
  [picture, file("none.json", '{"walls": []}'), 50, /none\.json: Draw along/],
  [picture, file("bare.json", "{}"), 50, /bare\.json: .*walls is missing/],
  [join(folder, "lost.png"), examples, 50, /lost\.png: There is no such file/],
  [file("cut.png", png.subarray(0, 2000)), examples, 50, /cut\.png: .*cut short/],
  [picture, examples, 1, /more than 500 spaces/],
])("an error names the file and the cause (%#)", async (path, examples, pixels, cause) => {
  await expect(traceFile(path, { examples, pixels })).rejects.toThrow(cause);
});
