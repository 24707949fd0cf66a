import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sharp from "sharp";
import { afterAll, describe, expect, it } from "vitest";
import { findGrid } from "./find-grid";
import { generatedMap, misplacement, STYLES } from "./maps.testkit";
import { sizeInName } from "./named-grid";

const folder = mkdtempSync(join(tmpdir(), "sightline-grid-"));
afterAll(() => rmSync(folder, { recursive: true }));

function find(picture, fileName = "map") {
  writeFileSync(join(folder, "map"), picture);
  return findGrid({ path: join(folder, "map"), fileName });
}

const plain = (width, height) =>
  sharp({ create: { width, height, channels: 3, background: "#987" } })
    .png()
    .toBuffer();

describe("a printed grid", () => {
  const cases = STYLES.filter((style) => style !== "none").flatMap((style) =>
    (["half-tiles", "heavy-fifths"].includes(style) ? ["square"] : ["square", "hex-pointy", "hex-flat"]).map((kind) => [
      style,
      kind,
    ]),
  );
  it.each(cases.map((pair, seed) => [...pair, seed]))("is found: %s, %s", async (style, kind, seed) => {
    const map = await generatedMap(seed, style, kind, 700);
    const { grid } = await find(map.picture);
    expect(grid.kind).toBe(kind);
    expect(Math.abs(grid.pixels / map.truth.pixels - 1)).toBeLessThan(0.005);
    expect(misplacement(grid, map)).toBeLessThan(0.04);
  });

  it("is exact when the picture is cut along its lines", async () => {
    const lines = Array.from({ length: 13 }, (_, n) => `M${n * 70.4} 0V900M0 ${n * 70.4}H900`).join("");
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="704" height="352"><rect width="704" height="352" fill="#bbb"/><path d="${lines}" stroke="#555"/></svg>`;
    const found = await find(await sharp(Buffer.from(svg)).png().toBuffer());
    expect(found).toMatchObject({ sure: true, grid: { kind: "square", pixels: 70.4, centre: [35.2, 35.2] } });
  });

  it("outranks a name that disagrees, and says that it is unsure", async () => {
    const map = await generatedMap(1, "bold", "square", 700);
    const found = await find(map.picture, `cave ${Math.round(map.truth.pixels * 1.4)}px.jpg`);
    expect(found.grid.pixels).toBeCloseTo(map.truth.pixels, 0);
    expect(found.sure).toBe(false);
  });
});

describe("lines that may not be the grid", () => {
  /** Each set of lines is [pixels apart, opacity, the share of the picture's width that it crosses]. */
  function ruled(side, ...sets) {
    const paths = sets.map(([apart, opacity, share = 1]) => {
      const at = Array.from({ length: side / apart + 1 }, (_, n) => n * apart);
      const down = at.filter((x) => x <= side * share).map((x) => `M${x} 0V${side}`);
      return `<path d="${down.join("")}${at.map((y) => `M0 ${y}H${side * share}`).join("")}" stroke="#000" opacity="${opacity}"/>`;
    });
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}"><rect width="100%" height="100%" fill="#bbb"/>${paths.join("")}</svg>`;
    return sharp(Buffer.from(svg)).png().toBuffer();
  }
  const sizes = ({ guesses }) => guesses.map(({ pixels }) => Math.round(pixels));

  it("are unsure in part of the picture, where other sizes are offered too", async () => {
    const found = await find(await ruled(840, [56, 0.5, 0.55]));
    expect([found.sure, ...sizes(found).slice(0, 2)]).toEqual([false, 56, 28]);
  });

  it("give way to a plain guess at the size of compression's blocks", async () => {
    const found = await find(await ruled(1120, [16, 0.05]));
    expect([found.sure, found.grid.pixels]).toEqual([false, 140]);
  });

  it("give way to a size in the name that they are a multiple of", async () => {
    const found = await find(await ruled(840, [140, 0.5]), "inn 70ppi.png");
    expect([found.grid, sizes(found)[1]]).toEqual([{ kind: "square", pixels: 70, centre: [35, 35] }, 140]);
  });
});

describe("a picture with no grid", () => {
  it.each([1, 2, 3])("says that it is unsure (seed %i)", async (seed) => {
    const found = await find((await generatedMap(seed, "none", "square", 700)).picture);
    expect(found).toMatchObject({ sure: false, printed: false, remarks: [expect.stringContaining("Unsure")] });
  });

  it("takes the size in its name", async () => {
    expect(await find(await plain(440, 340), "Inn [22x17].png")).toMatchObject({ sure: true, grid: { pixels: 20 } });
  });

  it("gets no tiny spaces if it is small", async () => {
    expect((await find(await plain(361, 250))).grid.pixels).toBeGreaterThanOrEqual(24);
  });

  it("doubts a size in its name that doesn't divide it", async () => {
    expect(await find(await plain(440, 340), "Inn 72dpi.png")).toMatchObject({ sure: false, grid: { pixels: 72 } });
  });

  it.each([
    [1, 1],
    [3, 900],
    [900, 3],
  ])("gets a usable guess at %i × %i pixels", async (width, height) => {
    const { grid } = await find(await plain(width, height));
    expect(grid.pixels).toBeGreaterThanOrEqual(1);
    expect(Math.max(width, height) / grid.pixels).toBeLessThanOrEqual(60);
  });
});

it.each([
  ["Inn [22x17].jpg", 140],
  ["inn_17x22_night.jpg", 140],
  ["Inn 22 × 17.png", 140],
  ["inn_3080x2380_22x17.png", 140],
  ["inn-70ppi.webp", 70],
  ["Inn (140 DPI).png", 140],
  ["grid70-inn.png", 70],
  ["inn_3080x2380.png", undefined],
  ["inn 3080px.png", undefined],
  ["inn 10x10.png", undefined],
  ["inn grid2.png", undefined],
  ["inn 0x0.png", undefined],
])("the name %s gives %s pixels", (name, pixels) => {
  expect(sizeInName(name, { width: 3080, height: 2380 })).toBe(pixels);
});
