import type { Point } from "../map/units";
import type { ScenePlan } from "../table/scene-plan";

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
  /** What was guessed, mended or left out, as sentences for the GM. */
  readonly remarks: readonly string[];
}
