import { createReadStream } from "node:fs";
import { rm } from "node:fs/promises";
import { Readable } from "node:stream";
import { writeScenario } from "../../src/formats/scenario/write";
import { type UvttSheet, uvttSheet, writeUvtt } from "../../src/formats/uvtt/write";
import type { Picture, Scene } from "../../src/map/scene";
import { type Refusal, refuse } from "../../src/refusal";
import { importRequestSchema, UPLOAD_LIMITS } from "../../src/sync/pictures";
import { notesOf } from "../../src/table/pages/notes";
import type { ScenePlan } from "../../src/table/records/scene-plan";
import type { Table } from "../../src/table/table";
import { pathIdOf } from "../http/access";
import type { Services } from "../http/services";
import { NOT_FOUND } from "../pictures/refusals";
import { type Route, SeatQueues } from "../pictures/routing";
import type { PictureStore } from "../pictures/store";
import { withUpload } from "../pictures/uploads";
import { type FileImport, importFile } from "./import-file";

/** A scene as it stands now, with its doors as play has left them. */
function planOf(table: Table, { id, name, grid, lighting, picture }: Scene): ScenePlan {
  const walls = [...table.on("walls", id)].map(([wallId, wall]) => {
    const door = table.get("doors", wallId);
    if (!door) return wall;
    const kind = wall.kind === "secret-door" && door.revealed ? "door" : wall.kind;
    return { ...wall, kind, open: door.open || undefined, locked: door.locked || undefined };
  });
  const tokenIds = [...table.on("tokens", id).keys()];
  return {
    name,
    grid,
    lighting,
    picture,
    fog: table.get("sceneStates", id)?.fog ?? "sight",
    walls,
    terrain: [...table.on("terrain", id).values()],
    props: [...table.on("props", id).values()],
    lights: [...table.on("lights", id).values()],
    notes: notesOf(table, id),
    zones: [...table.on("zones", id).values()],
    stairs: Array.from(table.on("stairs", id), ([key, end]) => ({ ...end, id: key })),
    templates: Array.from(table.on("templates", id).values(), (template) => ({
      ...template,
      token: template.token === undefined ? undefined : tokenIds.indexOf(template.token),
    })),
    game: table.settings.game,
    diagonals: table.settings.options.diagonals,
    // The character's own values, and not a view's, which have what follows from the sheet added in.
    tokens: [...table.on("tokens", id).values()].flatMap(({ id, at, elevation, hidden }) => {
      const character = table.get("characters", id);
      return character ? { ...character, at, elevation, hidden } : [];
    }),
  };
}

const NO_SCENE = refuse("not-found", "There is no such scene.");

/** The picture is streamed into the gap that the writer leaves for it, so it is never held whole. */
async function* uvttText([head, tail]: readonly string[], picturePath: string): AsyncGenerator<string> {
  yield head;
  yield* createReadStream(picturePath, "base64");
  yield tail;
}

function fillsExactly({ width, height, pixels, origin }: Picture, sheet: UvttSheet): boolean {
  const misses = [width - sheet.columns * pixels, height - sheet.rows * pixels, ...origin.map((at) => at * pixels)];
  return pixels === sheet.pixels && misses.every((miss) => Math.abs(miss) < 0.5);
}

async function uvttOf(pictures: PictureStore, tableId: string, plan: ScenePlan): Promise<Readable | Refusal> {
  const path = plan.picture && (await pictures.pyramid(tableId, plan.picture.id))?.source;
  const picture = plan.picture && path ? { ...plan.picture, path } : undefined;
  const sheet = uvttSheet({ grid: plan.grid, picture }, UPLOAD_LIMITS.pictureSide);
  const text = writeUvtt(plan, sheet);
  if (picture && fillsExactly(picture, sheet)) return Readable.from(uvttText(text, picture.path));
  const to = pictures.scratchFile();
  const remove = (): Promise<void> => rm(to, { force: true }).catch(() => undefined);
  const drawn = await pictures.maps.run("drawForExport", { to, sheet, picture, walls: plan.walls });
  if (drawn.ok) return Readable.from(uvttText(text, to)).once("close", remove);
  await remove();
  return drawn;
}

export function importRoutes(route: Route, { pictures, uploads, aside }: Services): void {
  const queues = new SeatQueues(1, 4);

  route("POST", "/imports", "gms", ({ tableId, owner, request, reply }) => {
    const { upload, picture, ...choices } = importRequestSchema.parse(request.body);
    const abandoned = (): boolean => request.socket.destroyed;
    return withUpload(uploads, owner, upload, ({ path, name, bytes }) => {
      const file = { ...choices, tableId, path, fileName: name };
      const read = (given?: FileImport["picture"]): Promise<unknown> =>
        queues.run(owner, () => importFile(pictures, { ...file, picture: given, abandoned }));
      if (picture) return withUpload(uploads, owner, picture, read);
      // Any other kind of file is large for its picture, which a child process reads.
      if (!/\.json$/i.test(name)) return read();
      reply.type("application/json");
      return queues.run(owner, () => aside(bytes, (jobs) => jobs.importFile(file), tableId));
    });
  });

  route("GET", "/pictures/:id/grid", "gms", async ({ tableId, owner, request }) => {
    const pyramid = await pictures.pyramid(tableId, pathIdOf(request));
    return pyramid
      ? queues.run(owner, () => pictures.maps.run("findGrid", { path: pyramid.source, fileName: "" }))
      : NOT_FOUND;
  });

  route("GET", "/scenes/:id/scenario", "gms", async ({ table, request, reply }) => {
    const scene = table.get("scenes", pathIdOf(request));
    if (!scene) return NO_SCENE;
    reply.type("application/json");
    return writeScenario(planOf(table, scene));
  });

  route("GET", "/scenes/:id/uvtt", "gms", async ({ table, tableId, owner, request, reply }) => {
    const scene = table.get("scenes", pathIdOf(request));
    if (!scene) return NO_SCENE;
    reply.type("application/json");
    return queues.run(owner, () => uvttOf(pictures, tableId, planOf(table, scene)));
  });
}
