import { open, stat } from "node:fs/promises";
import sharp, { type Metadata, type Sharp } from "sharp";
import { type Refusal, refuse } from "../../src/map/refusal";
import type { Size } from "../../src/map/tiles";
import { RESAVE, UPLOAD_LIMITS } from "../../src/sync/pictures";

export type Encoding = "png" | "jpeg" | "webp" | "avif" | "gif";

/** A picture that is within the limits, by its header. The size is as shown, after any EXIF rotation. */
export interface Probed extends Size {
  readonly ok: true;
  readonly encoding: Encoding;
  readonly hasAlpha: boolean;
}

const SIGNATURES: readonly (readonly [Encoding, RegExp])[] = [
  ["png", /^\x89PNG/],
  ["jpeg", /^\xff\xd8\xff/],
  ["webp", /^RIFF.{4}WEBP/s],
  ["avif", /^.{4}ftyp(.{4})*?avi[fs]/s],
  ["gif", /^GIF8[79]a/],
];

const UNSUPPORTED: readonly (readonly [string, RegExp])[] = [
  ["an SVG drawing", /^(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*<svg/i],
  ["a HEIC picture", /^.{4}ftyp(hei|hev|mif1)/s],
  ["a TIFF picture", /^(II\*\0|MM\0\*)/],
  ["a BMP picture", /^BM.{4}\0{4}/s],
  ["a PDF document", /^%PDF/],
  ["a Photoshop document", /^8BPS/],
];

const ZIPPED = refuse(
  "unknown-format",
  "This is a zip file. Unpack it first, or, if it is an exported table, open it from the host's page.",
);

const RESAVE_IT = " Save it upright, as a baseline JPEG or a plain PNG.";
const ACCEPTED = "PNG, JPEG, WebP, AVIF or GIF";
export const NOT_A_PICTURE = refuse("not-a-picture", `This file isn't a picture. Use ${ACCEPTED}.`);

/** Tells a picture by its first bytes, so that no other kind of file reaches a decoder. */
export async function sniff(path: string): Promise<Encoding | Refusal | undefined> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(1024)).finally(() => file.close());
  const head = buffer.toString("latin1", 0, bytesRead);
  if (head.startsWith("PK\x03\x04")) return ZIPPED;
  const encoding = SIGNATURES.find(([, signature]) => signature.test(head.slice(0, 64)))?.[0];
  const other = UNSUPPORTED.find(([, signature]) => signature.test(head))?.[0];
  if (encoding || !other) return encoding;
  return refuse("not-a-picture", `This file is ${other}. Save it as ${ACCEPTED}, then try again.`);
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
  const encoding = (await sniff(path)) ?? NOT_A_PICTURE;
  if (typeof encoding !== "string") return encoding;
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
