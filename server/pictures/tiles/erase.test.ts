import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, it } from "vitest";
import { TILE, tileBox, tilesIn, topLevel } from "../../../src/map/tiles";
import { tileFog } from "../../../src/table/sight/fog/tiles";
import { TestTable } from "../../../src/table/table.testkit";
import { encodeMap } from "../encode";
import { near, opened, painted } from "../pictures.testkit";
import { TilePainter } from "./painter";
import { cutPyramid } from "./pyramid";

const scratch = mkdtempSync(join(tmpdir(), "sightline-erase-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const SIZE = { width: 1101, height: 603 };
const GROUND = [40, 200, 90];
const eighths = (min, max) => fc.integer({ min: min * 8, max: max * 8 }).map((n) => n / 8);
const fraction = (min, max) => fc.double({ min, max, noNaN: true });

async function pyramidOf(image, keep, channels) {
  const folder = mkdtempSync(join(scratch, "map-"));
  const [from, source] = [join(folder, "upload.png"), join(folder, "stored")];
  await image.png({ compressionLevel: 0 }).toFile(from);
  await encodeMap({ from, to: source, keep });
  const pyramid = { ...SIZE, source, folder, lossless: keep === "png", channels };
  await cutPyramid(pyramid, () => {});
  return pyramid;
}

it.each([
  ["a JPEG", "jpg", 3],
  ["a PNG", "png", 3],
  ["a PNG with transparency", "png", 4],
])("at every level of %s, what lies over half a space from shown ground changes no byte", async (_, keep, channels) => {
  const placing = fc.record({ pixels: fraction(45, 68), origin: fc.tuple(fraction(-0.5, 0.5), fraction(-0.5, 0.5)) });
  const corners = fc.tuple(fc.tuple(eighths(1, 6), eighths(1, 3)), fc.tuple(eighths(9, 14), eighths(5, 7)));
  const property = fc.asyncProperty(placing, corners, async ({ pixels, origin }, [from, to]) => {
    const game = new TestTable({}, { fog: "covered" });
    game.do(game.gm, { type: "paint-fog", scene: game.scene, reveal: true, shape: { kind: "rectangle", from, to } });
    const picture = { id: "map", ...SIZE, pixels, origin };
    const beyond = (pixel, axis) => {
      const at = origin[axis] + (pixel + 0.5) / pixels;
      return Math.max(0, from[axis] - at, at - to[axis]);
    };
    const hiding = (secret) => {
      const [hidden, shown] = [secret, [...GROUND, 255]].map((colour) => colour.slice(0, channels));
      return painted(SIZE.width, SIZE.height, (x, y) =>
        Math.hypot(beyond(x, 0), beyond(y, 1)) > 0.5 ? hidden : shown,
      );
    };
    const pyramids = [
      await pyramidOf(hiding([255, 0, 255, 200]), keep, channels),
      await pyramidOf(hiding([0, 30, 0, 90]), keep, channels),
    ];

    const painter = new TilePainter();
    const middle = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
    let middles = 0;
    for (let level = 0; level <= topLevel(SIZE); level++) {
      for (const tile of tilesIn(picture, level, { left: -1, top: -1, right: 99, bottom: 99 })) {
        const { cells, stamp } = tileFog(game.table, game.scene, picture, tile);
        const [one, other] = await Promise.all(
          pyramids.map((pyramid) => painter.tile(pyramid, tile, stamp, { picture, cells })),
        );
        expect(one.equals(other)).toBe(true);

        const { left, top } = tileBox(picture, tile);
        const [x, y] = [middle[0] - left, middle[1] - top].map((spaces) => (spaces * pixels) / 2 ** level);
        if (Math.min(x, y) >= 0 && Math.max(x, y) < TILE && near((await opened(one)).at(x, y), GROUND)) middles++;
      }
    }
    expect(middles).toBe(topLevel(SIZE) + 1);
  });
  await fc.assert(property, { numRuns: 2, endOnFailure: true });
});
