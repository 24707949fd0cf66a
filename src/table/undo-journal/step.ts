import equal from "fast-deep-equal";
import { z } from "zod";
import { without } from "../../collections";
import { idSchema } from "../../map/units";
import { scenesInPlayWith } from "../commands/turns/span";
import { audienceSchema, type LogEntry } from "../log";
import { isLayoutCollection } from "../records/layout";
import { playSchemas } from "../records/play";
import { sightSchemas } from "../sight/records";
import type { Table, TableChange } from "../table";

/** The steps, each by its time, that an undo or a rewind took back, and those that it made stand again. */
const reversalSchema = z.object({ struck: z.array(z.int()), restored: z.array(z.int()) });
export type Reversal = z.infer<typeof reversalSchema>;

/** All of a step but its changes, which are checked by their collections' own schemas. */
export const stepHeadSchema = z.object({
  /** The command's id and time. */
  id: idSchema,
  at: z.int().min(1),
  seat: idSchema,
  /** Such as "a move". */
  what: z.string(),
  /** The title of its first line in the log, for each audience. */
  titles: z.array(z.object({ audience: audienceSchema, title: z.string() })),
  /** Where it changed play. */
  scenes: z.array(idSchema),
  /** The tokens that its lines name: a miss needs its target, yet doesn't change it. */
  named: z.array(idSchema),
  reversal: reversalSchema.optional(),
});

/** One command, with all that followed from it, as the undo journal keeps it. */
export type Step = z.infer<typeof stepHeadSchema> & { readonly changes: readonly TableChange[] };

/** A table's latest steps. It only grows: taking a step back is a step too. */
export interface UndoJournal {
  timeOf(commandId: string): number | undefined;
  latestFirst(): Iterable<Step>;
}

/** A trail is only how the last move was shown; going back along it would be wrong. */
export function trailless<Value>(record: Value): Value {
  if (typeof record !== "object" || record === null || !("trail" in record)) return record;
  return without(record, "trail") as Value;
}

/** Whether a change leaves anything to take back. */
export function matters({ before, after }: TableChange): boolean {
  return !equal(trailless(before), trailless(after));
}

/** Whether it is of what has been built, fogged or explored on a scene, rather than of its play. */
export function isOfGround({ collection }: TableChange): boolean {
  return isLayoutCollection(collection) || collection in sightSchemas || collection === "sceneStates";
}

/** The scenes whose play a change is part of. Fog, the library and the settings belong to none. */
function scenesOf(table: Table, change: TableChange): (string | undefined)[] {
  switch (change.collection) {
    case "scenes":
      return [change.id];
    case "characters":
      return [table.get("tokens", change.id)?.scene];
    case "prompts":
      return [table.get("tokens", (change.before ?? change.after)?.character ?? "")?.scene];
    case "sceneStates":
      return [];
    default:
      if (!(change.collection in playSchemas)) return [];
      return [change.before, change.after].map((record) => (record && "scene" in record ? record.scene : undefined));
  }
}

/** The step of a command that has just made these changes and lines. */
export function stepOf(
  table: Table,
  head: Pick<Step, "id" | "at" | "seat" | "what" | "reversal"> & Partial<Pick<Step, "titles" | "named">>,
  changes: readonly TableChange[],
  entries: readonly LogEntry[],
): Step {
  const lines = entries.map(({ versions }) => versions[0].line);
  const named = head.named ?? lines.flatMap(({ actor, target }) => [actor ?? [], target ?? []].flat());
  const scenes = [
    ...changes.flatMap((change) => scenesOf(table, change)),
    ...named.map((id) => table.get("tokens", id)?.scene),
  ];
  return {
    ...head,
    titles: head.titles ?? (entries[0]?.versions ?? []).map(({ audience, line }) => ({ audience, title: line.title })),
    scenes: [
      ...new Set(
        [...new Set(scenes.filter((scene) => scene !== undefined))].flatMap((scene) => scenesInPlayWith(table, scene)),
      ),
    ],
    named: [...new Set(named)],
    changes,
  };
}
