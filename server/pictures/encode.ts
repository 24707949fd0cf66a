import type { JpegOptions, PngOptions, Sharp } from "sharp";
import type { Size } from "../../src/map/tiles";
import { clamp } from "../../src/numbers";
import type { Refusal } from "../../src/refusal";
import {
  ALPHA_SAMPLE_SIDE,
  PICTURE_NAMES,
  type PictureUse,
  refuseSize,
  showsThrough,
  UPLOAD_LIMITS,
} from "../../src/sync/pictures";
import { damaged, decode, type Probed, probe, refusePixels } from "./probe";
import { diskRefusal } from "./refusals";

/** A stored map is `jpg` or `png`; a token's picture or a handout is `webp`. */
export type Extension = "jpg" | "png" | "webp";

export interface Encoded extends Size {
  readonly ok: true;
  readonly extension: Extension;
  readonly stretched?: boolean;
}

/** Without chroma subsampling, each 8 × 8 block depends on its own pixels alone. Unoptimised coding streams. */
export const STORED_JPEG: JpegOptions = { quality: 92, chromaSubsampling: "4:4:4", optimiseCoding: false };
export const STORED_PNG: PngOptions = { compressionLevel: 2, adaptiveFiltering: true };

/** Up to here a map is kept without loss: it costs little, and its spaces may be smaller than a JPEG's blocks. */
const LOSSLESS_PIXELS = 1_500_000;
const TOKEN_SIDE = 256;
const THUMBNAIL_SIDE = 128;
const HANDOUT_SIDE = 2560;

/** libjpeg only warns when part of a file is missing, and fills the rest of the picture with rubbish. */
const LOST_DATA = /premature end of data|bad Huffman code/i;

async function written(picture: Probed, extension: Extension, image: Sharp, to: string): Promise<Encoded | Refusal> {
  const warnings: string[] = [];
  try {
    const { width, height } = await image.on("warning", (warning) => warnings.push(warning)).toFile(to);
    return LOST_DATA.test(warnings.join()) ? damaged(picture.encoding) : { ok: true, extension, width, height };
  } catch (error) {
    return diskRefusal(error) ?? damaged(picture.encoding);
  }
}

async function isTransparent(path: string): Promise<boolean> {
  const alpha = decode(path)
    .resize(ALPHA_SAMPLE_SIDE, ALPHA_SAMPLE_SIDE, { fit: "inside" })
    .extractChannel("alpha")
    .raw();
  return (await alpha.toBuffer().catch(() => Buffer.alloc(0))).some(showsThrough);
}

/** The nearest smaller size of this shape, unless the picture is within a pixel of it already. */
function stretchedTo({ width, height }: Size, aspect: number): Size | undefined {
  if (Math.abs(width / aspect - height) <= 1) return undefined;
  const shrunk = width / aspect < height ? { width, height: width / aspect } : { width: height * aspect, height };
  return { width: Math.max(1, Math.round(shrunk.width)), height: Math.max(1, Math.round(shrunk.height)) };
}

export interface MapEncoding {
  readonly from: string;
  readonly to: string;
  /** Width over height, where the map's file stretches its picture. */
  readonly aspect?: number;
  /** For a picture that was stored before: it keeps its kind, and may have outgrown the limit on bytes. */
  readonly keep?: "jpg" | "png";
}

/** Writes the pixels afresh, upright and in sRGB; nothing else of the upload survives. */
export async function encodeMap({ from, to, aspect, keep }: MapEncoding): Promise<Encoded | Refusal> {
  const picture = await probe(from, (bytes) =>
    keep ? undefined : refuseSize(bytes, UPLOAD_LIMITS.pictureBytes, "A picture"),
  );
  if (!picture.ok) return picture;
  const transparent = picture.hasAlpha && keep !== "jpg" && (await isTransparent(from));
  const extension = keep ?? (transparent || picture.width * picture.height <= LOSSLESS_PIXELS ? "png" : "jpg");
  const size = aspect ? stretchedTo(picture, aspect) : undefined;
  const image = size ? decode(from).resize({ ...size, fit: "fill" }) : decode(from);
  if (!transparent) image.removeAlpha();
  const encoded = await written(
    picture,
    extension,
    extension === "png" ? image.png(STORED_PNG) : image.jpeg(STORED_JPEG),
    to,
  );
  return encoded.ok ? { ...encoded, stretched: size !== undefined } : encoded;
}

function croppedRound(image: Sharp, { width, height }: Size): Sharp {
  const middle = TOKEN_SIDE / 2;
  const disc = Buffer.alloc(TOKEN_SIDE ** 2 * 4);
  for (let i = 0; i < TOKEN_SIDE ** 2; i++) {
    const inside = middle - Math.hypot((i % TOKEN_SIDE) + 0.5 - middle, Math.floor(i / TOKEN_SIDE) + 0.5 - middle);
    disc[4 * i + 3] = 255 * clamp(inside + 0.5, 0, 1);
  }
  // A tall picture is most often a portrait, with the face near its top.
  return image
    .resize(TOKEN_SIDE, TOKEN_SIDE, { position: height > width * 1.2 ? "top" : "centre" })
    .ensureAlpha()
    .composite([{ input: disc, raw: { width: TOKEN_SIDE, height: TOKEN_SIDE, channels: 4 }, blend: "dest-in" }]);
}

export async function encodeSmall({
  from,
  to,
  use,
}: {
  from: string;
  to: string;
  use: PictureUse;
}): Promise<Encoded | Refusal> {
  const what = PICTURE_NAMES[use];
  const picture = await probe(from, (bytes) => refuseSize(bytes, UPLOAD_LIMITS.smallBytes, what));
  if (!picture.ok) return picture;
  const tooMany = refusePixels(picture, UPLOAD_LIMITS.smallPixels, what);
  if (tooMany) return tooMany;
  const image =
    use === "token"
      ? croppedRound(decode(from), picture)
      : decode(from).resize(HANDOUT_SIDE, HANDOUT_SIDE, { fit: "inside", withoutEnlargement: true });
  return written(picture, "webp", image.webp({ quality: 88, effort: 2 }), to);
}

/** Of a stored picture, for a list. */
export async function encodeThumbnail({ from, to }: { from: string; to: string }): Promise<Encoded | Refusal> {
  const picture = await probe(from, () => undefined);
  if (!picture.ok) return picture;
  return written(picture, "webp", decode(from).resize(THUMBNAIL_SIDE, THUMBNAIL_SIDE, { fit: "inside" }).webp(), to);
}
