import { SCENE_LIMITS } from "../map/limits";
import type { Point } from "../map/units";
import { MB } from "../numbers";
import type { ScenePlan } from "../table/records/scene-plan";
import { counted } from "../words";

/** What one map file may hold, before clean-up. `docs/reference/limits.md` states these. */
export const MAP_FILE_LIMITS = {
  /** All but the picture. */
  textBytes: 32 * MB,
  /** Numbers, strings, lists and objects: each takes far more memory than its text. */
  values: 2_000_000,
  /** A cropped export keeps the whole map's walls, so this is well above what a scene holds. */
  segments: 100_000,
  lights: 10_000,
  floorRectangles: 1_000,
  questions: 10_000,
  /** Pairs of walls that lie close enough together to need comparing. */
  wallPairs: 2_000_000,
} as const;

export type MapFormat = "scenario" | "uvtt" | "foundry" | "one-page-dungeon";

/** The rectangle of the map that a picture covers. */
export interface Frame {
  readonly origin: Point;
  readonly size: Point;
}

/** What a map file imports as. */
export interface MapFile {
  readonly ok: true;
  readonly format: MapFormat;
  /** It has no `picture`: that comes from `frame`, once the picture is stored. */
  readonly plan: ScenePlan;
  /** `pixels` is what the file says of its picture, from centre to centre. The real picture is stretched to fit. */
  readonly frame?: Frame & { readonly pixels: number };
  readonly image?: Uint8Array;
  /** The file name of a picture that must come separately, or "" if the file names none. */
  readonly wantsPicture?: string;
  /** The names of all the scenes, for a file with several. */
  readonly scenes?: readonly string[];
  /** The names of the scenes that are this one's other floors, and come in with it. */
  readonly otherLevels?: readonly string[];
  /** What was guessed, mended or left out, as sentences for the GM. */
  readonly remarks: readonly string[];
}

/** A remark about some things, or no remark if there were none. */
export function remarkOn(count: number, noun: string, sentence: (things: string) => string): string[] {
  return count > 0 ? [sentence(counted(count, noun))] : [];
}

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}

export function withoutExtension(fileName: string): string {
  return baseName(fileName).replace(/\.\w+$/, "");
}

/** The name that a file gives its scene, cut to fit, or else the file's own. */
export function sceneName(given: string | null | undefined, fileName: string): string {
  const name = given?.trim() || withoutExtension(fileName).trim() || "Imported map";
  return name.slice(0, SCENE_LIMITS.nameLength).trim();
}
