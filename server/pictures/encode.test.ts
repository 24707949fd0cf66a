import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import sharp from "sharp";
import { afterAll, describe, expect, it } from "vitest";
import { UPLOAD_LIMITS } from "../../src/sync/pictures";
import { encodeMap, encodeSmall } from "./encode";
import { filled, near, opened, painted } from "./pictures.testkit";

// As in the worker: a cached decoder would outlive its file.
sharp.cache(false);

const folder = mkdtempSync(join(tmpdir(), "sightline-encode-"));
const [from, to] = [join(folder, "from"), join(folder, "to")];
afterAll(() => rmSync(folder, { recursive: true }));

const [RED, BLUE] = [
  [220, 20, 20],
  [20, 20, 220],
];
const halves = () => painted(64, 32, (x) => (x < 32 ? RED : BLUE));

function store(bytes, more = {}) {
  writeFileSync(from, bytes);
  return encodeMap({ from, to, ...more });
}

/** A tiny JPEG whose header claims another size. */
async function claiming(width, height, progressive) {
  const bytes = await filled(8, 8).jpeg({ progressive }).toBuffer();
  const frame = bytes.indexOf(Buffer.from([0xff, progressive ? 0xc2 : 0xc0]));
  bytes.writeUInt16BE(height, frame + 5);
  bytes.writeUInt16BE(width, frame + 7);
  return bytes;
}

describe("a map's picture", () => {
  it.each(["png", "jpeg", "webp", "avif", "gif"])(
    "is read from %s, and refused if that is cut short",
    async (format) => {
      const bytes = await halves().toFormat(format).toBuffer();
      expect(await store(bytes)).toMatchObject({ ok: true, width: 64, height: 32 });
      expect(near((await opened(readFileSync(to))).at(50, 10), BLUE)).toBe(true);
      expect(await store(bytes.subarray(0, bytes.length - 24))).toMatchObject({ code: "damaged" });
    },
  );

  it.each([
    ["grey", (image) => image.toColourspace("b-w").png()],
    ["16 bits", (image) => image.toColourspace("rgb16").png()],
    ["a palette", (image) => image.png({ palette: true })],
    ["CMYK", (image) => image.toColourspace("cmyk").jpeg()],
    ["an unused alpha channel", (image) => image.ensureAlpha().png()],
  ])("with %s is stored as plain RGB", async (_, save) => {
    expect((await store(await save(halves()).toBuffer())).ok).toBe(true);
    expect(await sharp(readFileSync(to)).metadata()).toMatchObject({ channels: 3, depth: "uchar", space: "srgb" });
  });

  it.each([
    ["8", (image) => image],
    ["16", (image) => image.toColourspace("rgb16")],
  ])("keeps real transparency, at %s bits", async (_, convert) => {
    await store(
      await convert(painted(64, 32, (x) => [...RED, x < 32 ? 255 : 0]))
        .png()
        .toBuffer(),
    );
    expect((await opened(readFileSync(to))).at(50, 10)[3]).toBe(0);
  });

  it("is refused if the middle of a JPEG is missing", async () => {
    const bytes = await painted(200, 200, (x, y) => [x * y, x + y, x])
      .jpeg()
      .toBuffer();
    expect(await store(Buffer.concat([bytes.subarray(0, 2000), bytes.subarray(4000)]))).toMatchObject({
      code: "damaged",
    });
  });

  it("is turned upright, and loses its metadata and anything appended", async () => {
    const sideways = halves()
      .withMetadata({ orientation: 6 })
      .withExifMerge({ IFD0: { Copyright: "SECRET" } });
    const stored = await store(Buffer.concat([await sideways.jpeg().toBuffer(), Buffer.from("<script>")]));
    expect(stored).toMatchObject({ width: 32, height: 64 });
    expect(near((await opened(readFileSync(to))).at(16, 8), RED)).toBe(true);
    expect(readFileSync(to, "latin1")).not.toMatch(/SECRET|<script>/);
  });

  it("is stretched to the shape that its map gives it", async () => {
    expect(await store(await halves().png().toBuffer(), { aspect: 1 })).toMatchObject({
      width: 32,
      height: 32,
      stretched: true,
    });
  });

  it.each([
    ["SVG", async () => '<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', /SVG/],
    ["TIFF", () => halves().tiff().toBuffer(), /TIFF/],
    ["text", async () => "hello", /isn't a picture/],
    ["too wide", () => claiming(20_001, 10), /20,001 × 10 pixels.*20,000 × 20,000/],
    ["too large to decode whole", () => claiming(13_000, 12_000, true), /156 megapixels.*progressive JPEG.*150/],
  ])("is refused by its header: %s", async (_, make, message) => {
    expect((await store(await make())).message).toMatch(message);
  });

  it("is refused past the limit on bytes", async () => {
    writeFileSync(from, await halves().png().toBuffer());
    truncateSync(from, UPLOAD_LIMITS.pictureBytes + 1);
    expect((await encodeMap({ from, to })).message).toMatch(/at most 200 MB/);
  });

  it("is stored or refused, whatever bytes are changed", async () => {
    const files = await Promise.all(
      ["png", "jpeg", "webp", "avif", "gif"].map((format) => halves().toFormat(format).toBuffer()),
    );
    const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
    const property = fc.asyncProperty(fc.constantFrom(...files), changes, async (file, edits) => {
      const bytes = Buffer.from(file);
      for (const [at, value] of edits) bytes[at % bytes.length] = value;
      const result = await store(bytes);
      expect(result.ok ? "stored" : result.code).toMatch(/^(stored|damaged|too-large|not-a-picture)$/);
    });
    await fc.assert(property, { numRuns: 60 });
  });
});

it("crops a token's picture round", async () => {
  writeFileSync(from, await halves().jpeg().toBuffer());
  expect(await encodeSmall({ from, to, use: "token" })).toMatchObject({ width: 256, height: 256 });
  const token = await opened(readFileSync(to));
  expect([token.at(20, 20)[3], token.at(128, 4)[3]]).toEqual([0, 255]);
  expect(near(token.at(40, 128), RED)).toBe(true);
});
