import { ApiError } from "../../client/connection/http";
import type { Resaving } from "../../client/importing/map-import";
import { ALPHA_SAMPLE_SIDE, RESAVE, showsThrough, UPLOAD_LIMITS } from "../../sync/pictures";

/** The server holds a WebP's pixels twice over, which past this comes to over a gigabyte. */
const WEBP_PIXELS = 100_000_000;
const JPEG_QUALITY = 0.98;

function isTransparent(bitmap: ImageBitmap): boolean {
  const side = ALPHA_SAMPLE_SIDE;
  const context = new OffscreenCanvas(side, side).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, side, side);
  return context.getImageData(0, 0, side, side).data.some((value, i) => i % 4 === 3 && showsThrough(value));
}

/** In an encoding that the server reads a few rows at a time. The name stays, since it may give the grid. */
async function resaved(picture: File): Promise<File> {
  const bitmap = await createImageBitmap(picture);
  const type = isTransparent(bitmap) ? "image/png" : "image/jpeg";
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  (canvas.getContext("bitmaprenderer") as ImageBitmapRenderingContext).transferFromImageBitmap(bitmap);
  return new File([await canvas.convertToBlob({ type, quality: JPEG_QUALITY })], picture.name);
}

/** Only its header is read until it is drawn. It has no size if this browser can't read it. */
export async function imageOf(picture: File): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(picture) });
  await new Promise((resolve) => Object.assign(image, { onload: resolve, onerror: resolve }));
  URL.revokeObjectURL(image.src);
  return image;
}

async function sparingTheServer(picture: File): Promise<File> {
  if ((await picture.slice(8, 12).text()) !== "WEBP") return picture;
  const { naturalWidth, naturalHeight } = await imageOf(picture);
  const pixels = naturalWidth * naturalHeight;
  if (pixels <= WEBP_PIXELS || pixels > UPLOAD_LIMITS.wholePixels) return picture;
  const saved = await resaved(picture);
  return saved.size <= UPLOAD_LIMITS.pictureBytes ? saved : picture;
}

export const resaving: Resaving = async (picture, send) => {
  try {
    return await send(await sparingTheServer(picture).catch(() => picture));
  } catch (error) {
    if (!(error instanceof ApiError && error.code === RESAVE)) throw error;
    // If this browser can't do it, the server's refusal says what the GM can.
    return send(await resaved(picture).catch(() => Promise.reject(error)));
  }
};
