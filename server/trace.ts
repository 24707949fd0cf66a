import { readFile } from "node:fs/promises";
import { z } from "zod";
import { checked, list, refusingFaults } from "../src/formats/checking";
import { readJsonFile } from "../src/formats/json-file";
import { scenarioWallSchema } from "../src/formats/scenario/schema";
import { SCENE_LIMITS } from "../src/map/limits";
import type { GridKind, Wall } from "../src/map/scene";
import { isRefusal, type Refusal, refuse } from "../src/refusal";
import { refuseSize, UPLOAD_LIMITS } from "../src/sync/pictures";
import { Cells, type Placed, sampleSize } from "../src/tracing/cells";
import { findWalls } from "../src/tracing/find";
import { Planes } from "../src/tracing/planes";
import { accepted, refuseFile } from "./importing/named-file";
import { damaged, decode, type Probed, probe } from "./pictures/probe";

const examplesSchema = z.object({ walls: list(scenarioWallSchema, SCENE_LIMITS.walls, "walls") });

/** The walls of a picture besides the examples. A bad file throws an error whose one line names it and the cause. */
export async function traceFile(
  path: string,
  { examples, pixels }: { examples: string; pixels?: number },
): Promise<Wall[]> {
  for (const file of [path, examples]) accepted(file, await refuseFile(file));
  const bytes = await readFile(examples);
  const { walls } = accepted(
    examples,
    refusingFaults(() => checked(examplesSchema, readJsonFile(bytes).documents[0], "file of examples")),
  );
  const probed = accepted(path, await probe(path, (size) => refuseSize(size, UPLOAD_LIMITS.pictureBytes, "A picture")));
  const { picture, grid } = accepted(path, await place(path, probed, pixels));
  const sample = decode(path)
    .resize({ ...sampleSize(picture), fit: "fill" })
    .toColourspace("srgb")
    .ensureAlpha()
    .raw({ depth: "uchar" });
  const rgba = accepted(path, await sample.toBuffer().catch(() => damaged(probed.encoding)));
  const found = accepted(
    examples,
    refusingFaults(() => findWalls(new Planes(new Cells(picture), rgba), { walls, struck: [], grid })),
  );
  return found.walls.map((wall) => ({ ...wall, kind: "wall" }));
}

/** Without `pixels`, the picture lies as it would if it were imported. */
async function place(
  path: string,
  { width, height }: Probed,
  pixels?: number,
): Promise<{ picture: Placed; grid: GridKind } | Refusal> {
  if (pixels === undefined) {
    const imported = await (await import("./inspect")).inspectFile(path);
    if (isRefusal(imported)) return imported;
    const { picture, grid } = imported.plan;
    return picture ? { picture, grid: grid.kind } : refuse("damaged", "This file holds no picture.");
  }
  return Math.max(width, height) / pixels > SCENE_LIMITS.spacesAcross
    ? refuse("too-large", `At ${pixels} pixels a space, this is more than ${SCENE_LIMITS.spacesAcross} spaces across.`)
    : { picture: { width, height, pixels, origin: [0, 0] }, grid: "square" };
}
