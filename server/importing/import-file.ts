import { rm, stat } from "node:fs/promises";
import { deserialize } from "node:v8";
import { BUNDLED, ZIPPED } from "../../src/formats/file-kind";
import { sceneName } from "../../src/formats/map-file";
import { SCENE_LIMITS } from "../../src/map/limits";
import { fitToPicture, gridOfColumns } from "../../src/map/picture-grid";
import { scaleFrom } from "../../src/map/scale";
import type { Picture, WallKind } from "../../src/map/scene";
import { type Refusal, refuse } from "../../src/refusal";
import {
  type FoundGrid,
  type Imported,
  type ImportRequest,
  type ImportSummary,
  refuseMapSize,
  UPLOAD_LIMITS,
} from "../../src/sync/pictures";
import { blankPlan, type ScenePlan } from "../../src/table/records/scene-plan";
import { kindAt } from "../pictures/probe";
import { onDisk } from "../pictures/refusals";
import type { PictureStore, Stored } from "../pictures/store";
import type { ReadMapFile } from "../pictures/worker";

export interface FileImport extends Pick<ImportRequest, "scene" | "grid" | "feet" | "unit"> {
  readonly tableId: string;
  readonly path: string;
  readonly fileName?: string;
  /** For a map file that holds no picture. */
  readonly picture?: { readonly path: string; readonly name: string };
  /** Whether the sender has stopped waiting, and so will never learn the picture's id. */
  readonly abandoned?: () => boolean;
}

const CANCELLED = refuse("cancelled", "The import was cancelled.");

function imported(
  format: ImportSummary["format"],
  plan: ScenePlan,
  pixels: number | undefined,
  notes: readonly string[],
): Imported {
  const count = (...kinds: WallKind[]): number => plan.walls.filter((wall) => kinds.includes(wall.kind)).length;
  const [doors, windows] = [count("door", "secret-door"), count("window")];
  const counts = { walls: plan.walls.length - doors - windows, doors, windows, lights: plan.lights.length };
  const pinned = plan.notes.map((note) => note.text);
  const grid = { ...plan.grid, pixels: pixels === undefined ? null : Number(pixels.toFixed(3)) };
  return { ok: true, plan, summary: { format, grid, ...counts, notes, pinned } };
}

function placed({ id, width, height }: Stored, pixels: number, origin: Picture["origin"]): Picture | Refusal {
  if (pixels >= 1 && pixels <= UPLOAD_LIMITS.pictureSide) return { id, width, height, pixels, origin };
  return refuse("damaged", `A picture of ${width} × ${height} pixels doesn't fit this map's grid.`);
}

async function importPicture(
  pictures: PictureStore,
  { tableId, path, fileName = "", grid, feet = 5, unit }: FileImport,
): Promise<Imported | Refusal> {
  const stored = await pictures.addMap(tableId, path);
  if (!stored.ok) return stored;
  const found: FoundGrid | Refusal = grid
    ? { ok: true, grid: gridOfColumns(grid.kind, grid.columns, stored.width), printed: false, sure: true, remarks: [] }
    : await pictures.maps.run("findGrid", { path: stored.path, fileName });
  if (!found.ok) return pictures.takeBack(stored, found);

  const { columns, rows, pixels, origin } = fitToPicture(found.grid, stored);
  const picture =
    Math.max(columns, rows) > SCENE_LIMITS.spacesAcross
      ? refuse(
          "too-large",
          `That makes ${columns} by ${rows} spaces. A grid is at most ${SCENE_LIMITS.spacesAcross} across.`,
        )
      : placed(stored, pixels, origin);
  if ("ok" in picture) return pictures.takeBack(stored, picture);
  const spaces = { kind: found.grid.kind, columns, rows, ...scaleFrom({ feet, unit }) };
  const plan: ScenePlan = { ...blankPlan(sceneName(undefined, fileName), spaces), fog: "covered", picture };
  const notes = [...found.remarks, "A picture has no walls, so it starts covered by fog."];
  const { summary } = imported("picture", plan, pixels, notes);
  const { sure, guesses } = found;
  return { ok: true, plan, summary: { ...summary, grid: { ...summary.grid, sure } }, unsure: !sure, guesses };
}

async function importMap(pictures: PictureStore, file: FileImport, imagePath: string): Promise<Imported | Refusal> {
  const { tableId, path, fileName = "", scene, picture: given } = file;
  const read = await pictures.maps.run("readMapFile", { path, fileName, imagePath, wanted: scene ?? given?.name });
  if (!read.ok) return read;
  const map: ReadMapFile = deserialize(read.map);
  const { format, plan, frame, remarks, scenes, otherLevels, wantsPicture } = map;
  const from = map.hasImage ? imagePath : given?.path;
  if (!frame || !from) return { ...imported(format, plan, frame?.pixels, remarks), scenes, otherLevels, wantsPicture };

  const stored = await pictures.addMap(tableId, from, frame.size[0] / frame.size[1]);
  if (!stored.ok)
    return map.hasImage ? refuse(stored.code, `The picture inside this file can't be used. ${stored.message}`) : stored;
  const picture = placed(stored, stored.width / frame.size[0], frame.origin);
  if ("ok" in picture) return pictures.takeBack(stored, picture);
  const stretched = stored.stretched ? ["The picture has another shape than the map, so it was stretched to fit."] : [];
  return { ...imported(format, { ...plan, picture }, picture.pixels, [...remarks, ...stretched]), scenes, otherLevels };
}

/** Turns any map file into a scene's plan, and stores its picture. A refused file leaves nothing behind. */
export function readFileAsScene(pictures: PictureStore, file: FileImport): Promise<Imported | Refusal> {
  return onDisk(async () => {
    const told = await kindAt(file.path, file.fileName);
    if (!told.ok) return told;
    if (told.kind === "zip") return ZIPPED;
    if (told.kind === "bundle") return BUNDLED;
    if (told.kind === "picture") return importPicture(pictures, file);
    const tooLarge = refuseMapSize((await stat(file.path)).size);
    const imagePath = pictures.scratchFile();
    return tooLarge ?? importMap(pictures, file, imagePath).finally(() => rm(imagePath, { force: true }));
  });
}

/** As `readFileAsScene`, and starts cutting the picture's tiles. */
export async function importFile(pictures: PictureStore, file: FileImport): Promise<Imported | Refusal> {
  const result = await readFileAsScene(pictures, file);
  const pyramid = result.ok && result.plan.picture && (await pictures.pyramid(file.tableId, result.plan.picture.id));
  if (!pyramid) return result;
  if (file.abandoned?.()) return pictures.takeBack({ path: pyramid.source }, CANCELLED);
  await pictures.cutter.progress(pyramid);
  return result;
}
