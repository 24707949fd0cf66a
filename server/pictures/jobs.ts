import { findGrid } from "../importing/grid/find-grid";
import { readMapFile } from "../importing/read-map-file";
import { encodeMap, encodeSmall } from "./encode";
import { drawForExport } from "./for-export";
import { cutPyramid } from "./pyramid";

/** All the work that is done in a child process. */
export const JOBS = { encodeMap, encodeSmall, drawForExport, cutPyramid, readMapFile, findGrid };
export type Jobs = typeof JOBS;

export type Report = { progress: number } | { result: unknown; bytes: number } | { error: unknown };
