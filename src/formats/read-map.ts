import type { Refusal } from "../map/refusal";
import { scenePlanSchema } from "../table/scene-plan";
import { checked, isObject } from "./checking";
import { Fault, refusingFaults } from "./fault";
import { isFoundryScene, readFoundry } from "./foundry/read";
import { type JsonFile, readJsonFile } from "./json-file";
import type { MapFile } from "./map-file";
import { readOnePageDungeon } from "./one-page-dungeon/read";
import { readScenario } from "./scenario/read";
import { readUvtt } from "./uvtt/read";

/**
 * Reads any map file that isn't a plain picture, telling the formats apart by content.
 * In a file of several scenes, `wanted` picks one by its name or by its picture's file name.
 */
export function readMap(bytes: Uint8Array, fileName = "", wanted?: string): MapFile | Refusal {
  return refusingFaults(() => {
    const map = readByContent(readJsonFile(bytes), fileName, wanted);
    checked(scenePlanSchema, map.plan, "map");
    return map;
  });
}

function readByContent({ documents, image }: JsonFile, fileName: string, wanted?: string): MapFile {
  const [json] = documents;
  // A Foundry scene has a `grid` too, so it is looked for before a scenario.
  const scenes = documents.flat().filter(isObject);
  if (scenes.some(isFoundryScene)) return readFoundry(scenes, fileName, wanted);
  if (documents.length === 1 && isObject(json)) {
    const has = (...keys: string[]): boolean => keys.some((key) => key in json);
    if (has("resolution", "line_of_sight")) return readUvtt(json, image, fileName);
    if (has("rects")) return readOnePageDungeon(json, fileName);
    if (has("pixelsPerTile")) {
      throw new Fault("unknown-format", "This is Dungeon Alchemist's own JSON. Export it as Universal VTT instead.");
    }
    if (has("grid", "map", "walls", "tokens")) return readScenario(json, fileName);
  }
  throw new Fault(
    "unknown-format",
    "This JSON isn't a map that Sightline reads. Use a Universal VTT file, a Foundry scene, a One Page Dungeon or a scenario.",
  );
}
