import { z } from "zod";
import { TO_FIRST_FAULT } from "../../src/parsing";
import type { TableChange } from "../../src/table/table";
import { type Step, stepHeadSchema } from "../../src/table/undo-journal/step";
import { SERVER_LIMITS } from "../limits";
import { readLine, readRecord } from "./table-check";
import { damaged } from "./zip-reader";

const changeSchema = z.object({
  collection: z.string().refine((name) => name !== "drawings" && name !== "seats"),
  id: z.string(),
  before: z.unknown().optional(),
  after: z.unknown().optional(),
});
const stepSchema = stepHeadSchema.extend({ changes: z.array(changeSchema) });

/** A deleted scene doesn't travel, nor does a replaced picture, so no step before could be taken back. */
function losesScene({ changes }: Step): boolean {
  return changes.some(
    ({ collection, before, after }) =>
      collection === "scenes" && before && (!after || (before.picture && before.picture.id !== after.picture?.id)),
  );
}

/** The steps that go into an export, latest first. */
export function stepsToExport(latestFirst: Iterable<Step>): Step[] {
  const steps: Step[] = [];
  let bytes = 0;
  for (const step of latestFirst) {
    bytes += Buffer.byteLength(JSON.stringify(step)) + 1;
    if (bytes > SERVER_LIMITS.archiveJournalBytes || losesScene(step)) break;
    steps.push(step);
  }
  return steps;
}

/** A rewind writes a step's records to the table, so each is checked as the table's own are. */
export function readStep(line: unknown): Step {
  const { data } = stepSchema.safeParse(line, TO_FIRST_FAULT);
  if (!data) throw damaged("its journal holds something that isn't a step.");
  const changes = data.changes.map(({ collection, id, ...sides }) => {
    const [before, after] = [sides.before, sides.after].map((value) =>
      value === undefined ? undefined : readRecord(readLine([collection, id, value])).after,
    );
    const misnamed =
      collection !== "encounters" && [before, after].some((record) => record && "id" in record && record.id !== id);
    if (misnamed || !(before ?? after) || (collection === "settings" && !(before && after))) {
      throw damaged(`its journal's change to ${collection}/${id} can't be taken back.`);
    }
    return { collection, id, before, after } as TableChange;
  });
  return { ...data, changes };
}
