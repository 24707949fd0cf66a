import { z } from "zod";

/** An exported table is a zip of these files. `docs/storage.md` describes them. */
export const ARCHIVE = {
  manifest: "sightline.json",
  records: "records.jsonl",
  log: "log.jsonl",
  journal: "journal.jsonl",
  pictures: "pictures/",
} as const;

export const manifestSchema = z.object({ format: z.literal("sightline-table"), version: z.int().min(1) });
