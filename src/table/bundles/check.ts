import type { z } from "zod";
import { createGrid } from "../../map/grid";
import { type SharedDrawing, sharedDrawingSchema } from "../../map/scene";
import { TO_FIRST_FAULT } from "../../parsing";
import { type Refusal, refuse } from "../../refusal";
import { isOnMap } from "../../tokens/footprint";
import { passedLimit } from "../limits";
import { Records, type Write } from "../records/records";
import { type TableRecords, tableSchemas } from "../table";
import type { Bundle, BundleKind } from "./bundle";
import { TRAVELLING } from "./pack";

export type BundleRecords = TableRecords & { drawings: SharedDrawing };

const SCHEMAS = new Map<string, z.ZodType<object>>([
  ...TRAVELLING.map((name) => [name, tableSchemas[name]] as const),
  ["drawings", sharedDrawingSchema],
]);

/** The collection of each kind's first record. */
const FIRST: Readonly<Record<BundleKind, string | undefined>> = {
  monster: "characters",
  character: "characters",
  prop: "props",
  scene: "scenes",
  game: undefined,
};

function damaged(what: string): Refusal {
  return refuse("damaged", `This export is damaged: ${what}.`);
}

function checkScene(records: Records<BundleRecords>, id: string): Refusal | undefined {
  const [scene, ...others] = records.all("scenes").values();
  if (others.length > 0 || !records.get("sceneStates", id)) return damaged("it doesn't hold one whole scene");
  const tooMany = passedLimit(records, records.everything());
  if (tooMany) return tooMany;
  for (const { collection, id: key, after = {} } of records.everything()) {
    if ("scene" in after && after.scene !== id) return damaged(`${collection}/${key} is on another scene`);
  }
  if ([...records.all("pageTexts").keys()].some((page) => !records.get("pages", page))) {
    return damaged("it holds the text of no page");
  }
  const grid = createGrid(scene.grid);
  const placed = [...records.all("characters").values()].every(({ id, size }) => {
    const at = records.get("tokens", id)?.at;
    return at && isOnMap(grid, { at, size });
  });
  const paired = placed && records.all("tokens").size === records.all("characters").size;
  return paired ? undefined : damaged("its tokens aren't all on the map, each with its character");
}

/** A bundle's records, if each is valid and they make one whole thing of its kind. */
export function checkedRecords({ kind, records: given, gameFile }: Bundle): Records<BundleRecords> | Refusal {
  const records = new Records<BundleRecords>();
  const [[first, firstId] = []] = given;
  const whole = kind === "game" ? gameFile !== undefined : kind === "scene" || given.length === 1;
  if (first !== FIRST[kind] || !whole) return damaged(`it holds no single ${kind}`);
  for (const [collection, id, value] of given) {
    const parsed = SCHEMAS.get(collection)?.safeParse(value, TO_FIRST_FAULT);
    if (!parsed) return damaged(`no "${collection}" travel with a ${kind}`);
    if (parsed.error) {
      const [{ path, message }] = parsed.error.issues;
      return damaged(`${collection}/${id}: ${message} (${path.join(".").slice(0, 100)})`);
    }
    if ("id" in parsed.data && parsed.data.id !== id) return damaged(`${collection}/${id} has another id inside`);
    records.apply([{ collection, id, after: parsed.data } as Write<BundleRecords>]);
  }
  return (kind === "scene" && firstId && checkScene(records, firstId)) || records;
}
