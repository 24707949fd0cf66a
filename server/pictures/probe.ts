import { open, stat } from "node:fs/promises";
import sharp, { type Metadata, type Sharp } from "sharp";
import { type Encoding, type FileKind, HEAD_BYTES, kindOfFile, NOT_A_PICTURE } from "../../src/formats/file-kind";
import type { Size } from "../../src/map/tiles";
import { type Refusal, refuse } from "../../src/refusal";
import { RESAVE, UPLOAD_LIMITS } from "../../src/sync/pictures";

/** A picture that is within the limits, by its header. The size is as shown, after any EXIF rotation. */
export interface Probed extends Size {
  readonly ok: true;
  readonly encoding: Encoding;
  readonly hasAlpha: boolean;
}

const RESAVE_IT = " Save it upright, as a baseline JPEG or a plain PNG.";

export async function kindAt(path: string, fileName?: string): Promise<FileKind | Refusal> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES)).finally(() => file.close());
  return kindOfFile(buffer.subarray(0, bytesRead), fileName);
}

/** Upright, and the first frame of an animation. Harmless warnings pass; a file that is cut short doesn't. */
export function decode(path: string): Sharp {
  return sharp(path, { autoOrient: true, failOn: "error", limitInputPixels: UPLOAD_LIMITS.pictureSide ** 2 });
}

export function damaged(encoding: Encoding): Refusal {
  const name = encoding === "webp" ? "WebP" : encoding.toUpperCase();
  return refuse("damaged", `This ${name} picture is damaged or cut short. Save or download it again.`);
}

/** What a picture is, if it can't be read a few rows at a time. */
function decodedWhole(encoding: Encoding, header: Metadata): string | undefined {
  if (encoding === "avif") return "An AVIF";
  if (encoding === "webp" || encoding === "gif") return encoding === "gif" ? "A GIF" : "A WebP";
  if (header.isProgressive) return encoding === "jpeg" ? "A progressive JPEG" : "An interlaced PNG";
  return (header.orientation ?? 1) > 2 ? "A picture stored on its side or upside down" : undefined;
}

function refuseLargeAvif(header: Metadata): Refusal | undefined {
  const { avifPixels } = UPLOAD_LIMITS;
  const [most, what] =
    header.depth === "uchar" ? [avifPixels, "An AVIF"] : [avifPixels / 2, "An AVIF of more than 8 bits"];
  const refusal = refusePixels(header, most, `${what} that the server must decode`, RESAVE_IT);
  return refusal && refuse(RESAVE, refusal.message);
}

export function refusePixels({ width, height }: Size, most: number, what: string, advice = ""): Refusal | undefined {
  if (width * height <= most) return undefined;
  const has = Math.ceil((width * height) / 1e6);
  return refuse("too-large", `This picture has ${has} megapixels. ${what} can have at most ${most / 1e6}.${advice}`);
}

/** Reads the header alone, so a picture past a limit is refused at once. */
export async function probe(
  path: string,
  refuseBytes: (bytes: number) => Refusal | undefined,
): Promise<Probed | Refusal> {
  // No other kind of file may reach a decoder.
  const file = await kindAt(path);
  if (!file.ok) return file;
  if (file.kind !== "picture") return NOT_A_PICTURE;
  const { encoding } = file;
  const tooLong = refuseBytes((await stat(path)).size);
  if (tooLong) return tooLong;
  const header = await sharp(path, { failOn: "error", limitInputPixels: false })
    .metadata()
    .catch(() => undefined);
  if (!header) return damaged(encoding);

  const { width, height } = header.autoOrient;
  const { pictureSide } = UPLOAD_LIMITS;
  if (Math.max(width, height) > pictureSide) {
    const [has, most] = [
      [width, height],
      [pictureSide, pictureSide],
    ].map((size) => size.map((side) => side.toLocaleString("en")).join(" × "));
    return refuse("too-large", `This picture is ${has} pixels. A picture can be at most ${most}.`);
  }
  const whole = decodedWhole(encoding, header);
  const tooMany =
    (whole && refusePixels(header, UPLOAD_LIMITS.wholePixels, whole, RESAVE_IT)) ||
    (encoding === "avif" && refuseLargeAvif(header));
  return tooMany || { ok: true, encoding, width, height, hasAlpha: header.hasAlpha };
}
