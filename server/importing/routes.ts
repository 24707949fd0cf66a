import { createReadStream } from "node:fs";
import { Readable } from "node:stream";
import { z } from "zod";
import { writeScenario } from "../../src/formats/write-scenario";
import { writeUvtt } from "../../src/formats/write-uvtt";
import { refuse } from "../../src/map/refusal";
import { idSchema } from "../../src/map/units";
import { importRequestSchema } from "../../src/sync/pictures";
import type { ScenePlan } from "../../src/table/scene-plan";
import { NOT_FOUND } from "../pictures/refusals";
import type { Route } from "../pictures/routing";
import { SeatQueues } from "../pictures/seat-queues";
import type { PictureStore } from "../pictures/store";
import type { Uploads } from "../pictures/uploads";
import { type FileImport, importFile } from "./import-file";
import { planOf } from "./plan-of";

const idParams = z.object({ id: idSchema });
const NO_SCENE = refuse("not-found", "There is no such scene.");
/** For a scene with no picture, since the format asks for a number. */
const NOMINAL_PIXELS = 70;

/** The picture is streamed into the gap that the writer leaves for it, so it is never held whole. */
async function* uvttText(plan: ScenePlan, picturePath: string | undefined): AsyncGenerator<string> {
  const [head, tail] = writeUvtt(plan, { pixels: plan.picture?.pixels ?? NOMINAL_PIXELS });
  yield head;
  if (picturePath) yield* createReadStream(picturePath, "base64");
  yield tail;
}

export function importRoutes(route: Route, pictures: PictureStore, uploads: Uploads): void {
  const queues = new SeatQueues(1, 4);

  route("POST", "/imports", "gms", ({ tableId, owner, request }) => {
    const { upload, picture, ...choices } = importRequestSchema.parse(request.body);
    const abandoned = (): boolean => request.socket.destroyed;
    return uploads.use(owner, upload, ({ path, name }) => {
      const read = (given?: FileImport["picture"]): Promise<unknown> =>
        queues.run(owner, () =>
          importFile(pictures, { ...choices, tableId, path, fileName: name, picture: given, abandoned }),
        );
      return picture ? uploads.use(owner, picture, read) : read();
    });
  });

  route("GET", "/pictures/:id/grid", "gms", async ({ tableId, owner, request }) => {
    const pyramid = await pictures.pyramid(tableId, idParams.parse(request.params).id);
    return pyramid
      ? queues.run(owner, () => pictures.maps.run("findGrid", { path: pyramid.source, fileName: "" }))
      : NOT_FOUND;
  });

  route("GET", "/scenes/:id/scenario", "gms", async ({ table, request, reply }) => {
    const scene = table.get("scenes", idParams.parse(request.params).id);
    if (!scene) return NO_SCENE;
    reply.type("application/json");
    return writeScenario(planOf(table, scene));
  });

  route("GET", "/scenes/:id/uvtt", "gms", async ({ table, tableId, request, reply }) => {
    const scene = table.get("scenes", idParams.parse(request.params).id);
    if (!scene) return NO_SCENE;
    const plan = planOf(table, scene);
    const pyramid = plan.picture && (await pictures.pyramid(tableId, plan.picture.id));
    reply.type("application/json");
    return Readable.from(uvttText(plan, pyramid?.source));
  });
}
