import { z } from "zod";
import type { MapFormat } from "../formats/map-file";
import { SCENE_LIMITS } from "../map/limits";
import type { PictureGrid } from "../map/picture-grid";
import { GRID_KINDS, type GridSpec, gridSpecSchema } from "../map/scene";
import { idSchema } from "../map/units";
import { MB } from "../numbers";
import { type Refusal, refuse } from "../refusal";
import type { ScenePlan } from "../table/records/scene-plan";

/** What may be uploaded. `docs/reference/limits.md` states these. */
export const UPLOAD_LIMITS = {
  /** Room for the largest picture as base64, inside a Universal VTT file. */
  mapFileBytes: 280 * MB,
  pictureBytes: 200 * MB,
  pictureSide: 20_000,
  /** For an encoding that must be decoded whole. */
  wholePixels: 150_000_000,
  /** What the server decodes itself. Its AVIF decoder takes over twice the memory of any other, and twice that again for more than 8 bits. */
  avifPixels: 50_000_000,
  /** For a token's picture or a handout. */
  smallBytes: 25 * MB,
  smallPixels: 50_000_000,
  /** An upload travels in pieces of this size, which gives progress, and passes a proxy's limit on bodies. */
  pieceBytes: 4 * MB,
  tableBytes: 20 * 1024 * MB,
  playerPicturesAnHour: 30,
} as const;

/** The code of a refusal that asks the sender's browser to decode the picture, and send it in another encoding. */
export const RESAVE = "resave";

/** Many maps have an alpha channel and nothing transparent in it. A copy this many pixels across tells which. */
export const ALPHA_SAMPLE_SIDE = 512;

export function showsThrough(alpha: number): boolean {
  return alpha < 240;
}

export function refuseSize(bytes: number, most: number, what: string): Refusal | undefined {
  if (bytes <= most) return undefined;
  return refuse("too-large", `This file is ${Math.ceil(bytes / MB)} MB. ${what} can be at most ${most / MB} MB.`);
}

export function refuseMapSize(bytes: number): Refusal | undefined {
  return refuseSize(bytes, UPLOAD_LIMITS.mapFileBytes, "A map file");
}

export const PICTURE_USES = ["token", "prop", "handout"] as const;
export type PictureUse = (typeof PICTURE_USES)[number];

export const PICTURE_NAMES: Readonly<Record<PictureUse, string>> = {
  token: "A token's picture",
  prop: "A prop's picture",
  handout: "A handout",
};

export const importRequestSchema = z.object({
  upload: idSchema,
  /** A second upload: the picture of a map file that holds none. */
  picture: idSchema.optional(),
  /** Which scene, of a file with several. */
  scene: z.string().max(1_000).optional(),
  /** For a plain picture, in place of finding its grid. */
  grid: z.object({ kind: z.enum(GRID_KINDS), columns: z.number().min(1).max(SCENE_LIMITS.spacesAcross) }).optional(),
  /** For a plain picture. */
  feet: gridSpecSchema.shape.feet.optional(),
  unit: gridSpecSchema.shape.unit,
});
export type ImportRequest = z.infer<typeof importRequestSchema>;

/** What came in: the dialog shows it, and `sightline inspect` prints it. */
export interface ImportSummary {
  readonly format: MapFormat | "picture";
  /** `sure` is for a plain picture: whether its grid was found beyond doubt. */
  readonly grid: GridSpec & { readonly pixels: number | null; readonly sure?: boolean };
  readonly walls: number;
  readonly doors: number;
  readonly windows: number;
  readonly lights: number;
  /** What was guessed or left out. */
  readonly notes: readonly string[];
  /** The text of the notes pinned for the GM. */
  readonly pinned: readonly string[];
}

/** The grid of a plain picture, as far as it can be told. */
export interface FoundGrid {
  readonly ok: true;
  readonly grid: PictureGrid;
  /** Whether it rests on lines in the picture. */
  readonly printed: boolean;
  readonly sure: boolean;
  /** If unsure, the few likeliest grids, starting with `grid`. */
  readonly guesses?: readonly PictureGrid[];
  readonly remarks: readonly string[];
}

export interface Imported {
  readonly ok: true;
  readonly plan: ScenePlan;
  readonly summary: ImportSummary;
  /** The name of a picture that the file needs and doesn't hold; empty if it names none. */
  readonly wantsPicture?: string;
  /** The scenes of a file that has several. */
  readonly scenes?: readonly string[];
  /** The scenes that are this one's other floors. */
  readonly otherLevels?: readonly string[];
  /** Whether the grid is a guess that the GM should check. */
  readonly unsure?: boolean;
  readonly guesses?: FoundGrid["guesses"];
}
