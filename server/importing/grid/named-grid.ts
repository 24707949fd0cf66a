import { withoutExtension } from "../../../src/formats/map-file";
import { SCENE_LIMITS } from "../../../src/map/limits";
import type { Size } from "../../../src/map/tiles";

const NUMBER = String.raw`(?<![\d.])(\d+(?:\.\d+)?)`;
const SPACES = new RegExp(String.raw`${NUMBER}[ _]?[x×][ _]?(?=(\d+(?:\.\d+)?))`, "g");
const PIXELS = [
  new RegExp(`${NUMBER}[ _-]?(?:px|pixels?|ppi|dpi|ppg|pps|ppc)(?![a-z])`, "g"),
  new RegExp(`(?<![a-z])(?:ppi|dpi|ppg|grid|cell|hex)[ _=-]?${NUMBER}(?![\\d.]|[ _]?[x×])`, "g"),
];
/** Anything smaller is more likely a count or a version. */
const LEAST_PIXELS = 10;

/** The size of a space that a file's name gives, as in `Inn [22x17].jpg` or `inn_140ppi.png`, if it suits the picture. */
export function sizeInName(fileName: string, { width, height }: Size): number | undefined {
  const name = withoutExtension(fileName).toLowerCase();
  const byCount = [...name.matchAll(SPACES)].flatMap(([, first, second]) =>
    // Some makers give the rows first. Counts of another shape than the picture are about something else.
    [
      [first, second],
      [second, first],
    ]
      .filter(([columns, rows]) => Math.abs(height / (width / Number(columns)) - Number(rows)) <= 0.02 * Number(rows))
      .map(([columns]) => width / Number(columns)),
  );
  const given = PIXELS.flatMap((pattern) => [...name.matchAll(pattern)].map(([, pixels]) => Number(pixels)));
  const least = Math.max(LEAST_PIXELS, (1.16 * Math.max(width, height)) / SCENE_LIMITS.spacesAcross);
  return [...byCount, ...given].find((pixels) => pixels >= least && pixels <= Math.min(width, height) / 2);
}
