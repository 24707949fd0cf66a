import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { foundry } from "../src/formats/formats.testkit";
import { inspectFile } from "./inspect";

test("each level of a Foundry scene is summed up", async () => {
  const folder = await mkdtemp(join(tmpdir(), "sightline-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const levels = ["cellar", "attic"].map((_id) => ({ _id, name: _id }));
  const walls = [
    { c: [100, 100, 100, 200], levels: ["cellar"], door: 1 },
    { c: [300, 100, 300, 200], levels: ["attic"] },
  ];
  const path = join(folder, "mill.json");
  await writeFile(path, JSON.stringify(foundry({ name: "Mill", levels, initialLevel: "attic", walls })));
  expect((await inspectFile(path)).summary).toMatchObject({
    name: "Mill: attic",
    walls: 1,
    doors: 0,
    otherLevels: [{ name: "Mill: cellar", walls: 0, doors: 1 }],
  });
});
