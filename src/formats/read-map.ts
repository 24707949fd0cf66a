import { isObject } from "../collections";
import type { Refusal } from "../refusal";
import { scenePlanSchema } from "../table/records/scene-plan";
import { checked, refusingFaults } from "./checking";
import { kindOfFile, kindOfJson } from "./file-kind";
import { readFoundry } from "./foundry/read";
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
  const file = kindOfFile(bytes, fileName);
  if (!file.ok) return file;
  return refusingFaults(() => {
    const map = readByContent(readJsonFile(bytes), fileName, wanted);
    if (map.ok) checked(scenePlanSchema, map.plan, "map");
    return map;
  });
}

function readByContent({ documents, image }: JsonFile, fileName: string, wanted?: string): MapFile | Refusal {
  const kind = kindOfJson(documents);
  const entries = documents.flat().filter(isObject);
  if (kind === "foundry") return readFoundry(entries, fileName, wanted);
  if (kind === "uvtt") return readUvtt(entries[0], image, fileName);
  if (kind === "one-page-dungeon") return readOnePageDungeon(entries[0], fileName);
  return kind === "scenario" ? readScenario(entries[0], fileName) : kind;
}
