import equal from "fast-deep-equal";
import { z } from "zod";
import { TO_FIRST_FAULT } from "../../src/parsing";
import { isRefusal } from "../../src/refusal";
import { gameById } from "../../src/rules/registry";
import { LAYOUT, SKETCH, type SketchRecords } from "../../src/sync/documents";
import { choiceOfFile } from "../../src/table/commands/change-game";
import { passedLimit } from "../../src/table/limits";
import { isLayoutCollection } from "../../src/table/records/layout";
import { ONLY, type Settings } from "../../src/table/records/play";
import type { Write } from "../../src/table/records/records";
import { Table, type TableRecords, type TableWrite, tableSchemas } from "../../src/table/table";
import { viewFor } from "../../src/table/view/view-for";
import { firstFault } from "../errors";
import { convertRecords, type StoredRecord } from "../storage/conversion";
import { FORMAT_VERSION } from "../storage/migrations";
import { ArchiveError, damaged } from "./zip-reader";

export type ArchivedRecord = TableWrite | Write<SketchRecords>;

const lineSchema = z.tuple([z.string().max(64), z.string().regex(/^[ -~]{1,200}$/), z.unknown()]);

export function readLine(line: unknown): StoredRecord {
  const [collection, id, after] = lineSchema.safeParse(line).data ?? [];
  if (collection === undefined || id === undefined) throw damaged("a line holds no record.");
  return { collection, id, after };
}

/** An export's records, in the present version's shapes. */
export function converted(records: readonly StoredRecord[], version: number): readonly StoredRecord[] {
  try {
    return convertRecords(records, version, FORMAT_VERSION);
  } catch {
    throw damaged(`its records aren't those of version ${version}.`);
  }
}

export function readRecord({ collection, id, after: value }: StoredRecord): ArchivedRecord {
  const shape = collection === "drawings" ? SKETCH : isLayoutCollection(collection) && LAYOUT;
  if (shape) {
    const { record, fault } = shape.parse({ collection, id }, value);
    if (fault) throw damaged(`${collection}/${id}: ${fault}.`);
    return { collection, id, after: record } as ArchivedRecord;
  }
  if (!Object.hasOwn(tableSchemas, collection)) throw damaged(`there are no "${collection}" at a table.`);
  const { data, error } = tableSchemas[collection as keyof TableRecords].safeParse(value, TO_FIRST_FAULT);
  if (error) throw damaged(`${collection}/${id}: ${firstFault(error)}`);
  return { collection, id, after: data } as ArchivedRecord;
}

function checkLimits(table: Table): void {
  // A template that follows its token onto a full scene is one too many there, yet must come back.
  const counted = [...table.everything()].filter(({ collection }) => collection !== "templates");
  const refusal = passedLimit(table, counted);
  if (refusal) throw new ArchiveError(refusal.message, "too-large");
}

function parsedOrNothing(json = ""): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

function checkGame({ game, gameFile }: Settings): void {
  if (!gameFile && !gameById(game)) throw new ArchiveError(`This server has no game called "${game}".`);
  if (!gameFile) return;
  const choice = choiceOfFile(gameFile.text ?? "");
  if (isRefusal(choice)) throw damaged(`its game file can't be read. ${choice.message}`);
  const dataIn = (file: Settings["gameFile"]): unknown =>
    [file?.rules, file?.monsters].map((json) => parsedOrNothing(json));
  if (choice.game !== game || !equal(dataIn(choice.gameFile), dataIn(gameFile))) {
    throw damaged("its rules aren't those of its game file.");
  }
}

/** Throws unless records that are each valid also make a table that can be shown. */
export function checkTable(records: readonly TableWrite[]): void {
  const settings = records.findLast((record) => record.collection === "settings" && record.id === ONLY)?.after;
  if (!settings) throw damaged("it has no settings.");
  for (const record of records) if (record.collection === "settings" && record.after) checkGame(record.after);
  const table = new Table(records);
  checkLimits(table);
  for (const collection of ["seats", "characters", "tokens"] as const) {
    for (const [id, record] of table.all(collection)) {
      if (record.id !== id) throw damaged(`${collection}/${id} has another id inside.`);
    }
  }
  for (const [id, { scene }] of table.all("tokens")) {
    if (!table.get("characters", id) || !table.get("scenes", scene)) throw damaged(`tokens/${id} belongs to nothing.`);
  }
  for (const id of table.all("pageTexts").keys()) {
    if (!table.get("pages", id)) throw damaged(`pageTexts/${id} belongs to nothing.`);
  }
  try {
    for (const role of ["gm", "player"] as const) {
      table.set("seats", "", { id: "", name: role, role, color: "#000000" });
      viewFor(table, "");
    }
  } catch {
    throw damaged("its records don't fit together.");
  }
}
