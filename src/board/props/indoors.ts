import type { StampId } from "../../map/props/stamps";
import { disc, type Pen, scatter } from "../draw/canvas";
import {
  type Art,
  boards,
  FINE,
  flames,
  IRON,
  inked,
  lines,
  placed,
  planks,
  polar,
  polygon,
  ring,
  rod,
  STONE,
  slab,
  solid,
  studs,
  times,
  tint,
  WOOD,
} from "./brushes";
import { sack } from "./outdoors";

const GOLD = "#e2b54a";
const CLOTH = "#a23b38";
const LINEN = "#f4ead0";
const SPINES = [CLOTH, "#3f6a8a", "#5d7d45", GOLD, "#6d4a7d", WOOD.light];

function plate(pen: Pen, x: number, y: number): void {
  inked(pen, disc(x, y, 14), LINEN, 2);
  lines(pen, disc(x, y, 8.5), STONE.dark, 1.2);
}

function mug(pen: Pen, x: number, y: number): void {
  lines(pen, `M${x + 5} ${y + 3}l7 4`, IRON, 4);
  inked(pen, disc(x, y, 7), STONE.middle, 2);
  tint(pen, disc(x, y, 4), "#7a4a1e");
}

function candle(pen: Pen, x: number, y: number): void {
  inked(pen, disc(x, y, 9), GOLD, 2);
  tint(pen, disc(x, y, 5), LINEN);
  tint(pen, disc(x, y, 2.2), "#f0762b");
}

/** Steps darken as they go down. */
function tread(share: number): string {
  return `hsl(42 ${20 - 8 * share}% ${84 - 52 * share}%)`;
}

export const INDOORS = {
  barrel(pen) {
    solid(pen, disc(0, 0, 40), WOOD.dark, () => {
      for (const [x, y] of ring(14, 42)) lines(pen, `M0 0L${x} ${y}`, WOOD.grain);
    });
    lines(pen, disc(0, 0, 32), IRON, 5);
    solid(pen, disc(0, 0, 28), WOOD.middle, () => planks(pen, 60, 60, 4, 3));
    inked(pen, disc(10, 7, 3.6), WOOD.grain, 1.2);
  },
  crate(pen) {
    inked(pen, slab(0, 0, 84, 84), WOOD.light);
    solid(pen, slab(0, 0, 62, 62, 0), WOOD.dark, () => {
      lines(pen, "M-31-15h62M-31 0h62M-31 15h62", WOOD.grain);
      rod(pen, "M-34 34L34-34", WOOD.light, 11);
    });
    studs(pen, [
      [-36, -36],
      [36, -36],
      [36, 36],
      [-36, 36],
    ]);
  },
  sacks(pen) {
    sack(pen, -18, -14, -25);
    sack(pen, 21, -10, 30);
    sack(pen, -1, 22, 100);
  },
  chest(pen) {
    solid(pen, slab(0, 0, 82, 56, 6), "#a9683a", () => {
      tint(pen, slab(0, -8, 82, 16, 0), "#c4854e");
      tint(pen, slab(0, 24, 82, 14, 0), "#7d4a28");
      lines(pen, "M-41-16h82M-41 0h82M-41 16h82", WOOD.grain, 1.3);
      for (const x of [-26, 26]) {
        inked(pen, slab(x, 0, 10, 60, 0), IRON, FINE);
        studs(
          pen,
          [
            [x, -18],
            [x, 0],
            [x, 18],
          ],
          GOLD,
        );
      }
    });
    inked(pen, slab(0, 26, 16, 16, 4), GOLD, 2.2);
    lines(pen, "M0 24v5", undefined, 2.6);
  },
  table(pen) {
    boards(pen, 188, 82, 4, 6);
    plate(pen, -52, 10);
    plate(pen, 56, -12);
    mug(pen, -22, -18);
    candle(pen, 12, 6);
  },
  "round-table"(pen) {
    solid(pen, disc(0, 0, 82), WOOD.middle, () => planks(pen, 168, 168, 7, 5));
    for (const [x, y] of ring(3, 52)) plate(pen, x, y);
    mug(pen, 22, 48);
    mug(pen, -54, -4);
    candle(pen, 0, 0);
  },
  chair(pen) {
    placed(pen, 0, 4, 90, () => boards(pen, 52, 52, 3, 8));
    rod(pen, "M-27-20Q0-34 27-20", WOOD.dark, 7);
    for (const x of [-27, 27]) inked(pen, disc(x, -20, 5.5), WOOD.light, 2.2);
  },
  bed(pen) {
    inked(pen, slab(0, 0, 88, 186), WOOD.dark);
    solid(pen, slab(0, 2, 76, 168, 6), LINEN, () => {
      inked(pen, slab(0, 34, 90, 124, 0), "#4f7396", 2.2);
      for (const y of [8, 36, 64]) lines(pen, `M-38 ${y}l19 12l19-12l19 12l19-12`, "#a9c3d8");
      inked(pen, slab(0, -26, 90, 16, 0), "#fffaea", 2.2);
    });
    inked(pen, slab(0, -60, 54, 28, 11), "#fffaea", 2.2);
    for (const x of [-41, 41]) for (const y of [-90, 90]) inked(pen, disc(x, y, 6), WOOD.light, 2.2);
  },
  bookcase(pen) {
    inked(pen, slab(0, 0, 194, 80), WOOD.dark);
    for (const y of [-18, 18]) {
      solid(pen, slab(0, y, 180, 29, 0), "#43301f", () =>
        times(15, (i) => {
          const luck = scatter(i, y);
          if (luck > 0.1)
            inked(
              pen,
              slab(12 * i - 84, y + 4 + 5 * scatter(i, y, 1), 11, 30, 1),
              SPINES[(i + Math.floor(luck * 40)) % SPINES.length],
              1.3,
            );
        }),
      );
    }
  },
  rug(pen) {
    times(20, (i) => lines(pen, `M-144 ${8 * i - 76}H144`, "#bfa97c", 2.6));
    inked(pen, slab(0, 0, 264, 168), CLOTH, 2.2);
    lines(pen, slab(0, 0, 238, 142, 0), "#2f4468", 14);
    for (const inset of [0, 28]) lines(pen, slab(0, 0, 252 - inset, 156 - inset, 0), GOLD, 2);
    for (const [x, size, color] of [
      [0, 50, GOLD],
      [0, 43, "#2f4468"],
      [0, 24, LINEN],
      [0, 12, CLOTH],
      [-86, 14, GOLD],
      [86, 14, GOLD],
    ] as const) {
      tint(pen, `M${x - 1.3 * size} 0L${x} ${-size}L${x + 1.3 * size} 0L${x} ${size}Z`, color);
    }
  },
  brazier(pen) {
    for (const [x, y] of ring(3, 42)) rod(pen, `M0 0L${y} ${x}`, IRON, 5);
    inked(pen, disc(0, 0, 34), "#7c7d85");
    inked(pen, disc(0, 0, 27), "#40261c", FINE);
    studs(pen, ring(9, 21, 0.15, 2), "#b8401f", 3.5);
    flames(pen, 22);
  },
  pillar(pen) {
    inked(pen, slab(0, 0, 90, 90), STONE.dark);
    solid(pen, disc(0, 0, 40), STONE.middle, () => {
      for (const [x, y] of ring(20, 42)) lines(pen, `M0 0L${x} ${y}`, STONE.crack, 1.3);
    });
    inked(pen, disc(0, 0, 30), STONE.light, FINE);
    lines(pen, "M-28-9l14 5l5 11M-14-4l9-6", STONE.dark, 1.3);
  },
  altar(pen) {
    inked(pen, slab(0, 0, 190, 88), STONE.dark);
    inked(pen, slab(0, 0, 170, 68), STONE.light, 2.2);
    inked(pen, slab(0, 0, 62, 92, 1), CLOTH, 2.2);
    lines(pen, "M-24-44v88M24-44v88", GOLD, 2.2);
    tint(pen, polygon(times(16, (i) => polar(i / 16, i % 2 ? 9 : 18))), GOLD);
    for (const x of [-60, 60]) candle(pen, x, 0);
  },
  tomb(pen) {
    inked(pen, "M-30-94H30L45-52L32 94H-32L-45-52Z", STONE.dark);
    inked(pen, "M-24-85H24L36-51L25 85H-25L-36-51Z", STONE.light, FINE);
    inked(pen, "M-6-28H6V48L0 62L-6 48Z", STONE.middle, FINE);
    inked(pen, "M-3-58h6v22h17v8h-40v-8h17z", STONE.middle, FINE);
    inked(pen, disc(0, -62, 6), STONE.middle, FINE);
    lines(pen, "M29 30l-12 8l-3 14", STONE.crack, 1.3);
  },
  stairs(pen) {
    solid(pen, slab(0, 0, 94, 194, 1), STONE.dark, () =>
      times(9, (i) => inked(pen, slab(0, 21.5 * i - 86, 76, 21.5, 0), tread(i / 8), FINE)),
    );
  },
  "spiral-stairs"(pen) {
    inked(pen, disc(0, 0, 95), STONE.dark);
    solid(pen, disc(0, 0, 85), "#2b241d", () =>
      times(13, (i) =>
        inked(pen, polygon([[0, 0], polar(i / 14, 100), polar((i + 1) / 14, 100)]), tread(i / 12), FINE),
      ),
    );
    inked(pen, disc(0, 0, 15), STONE.light);
  },
  trapdoor(pen) {
    inked(pen, slab(0, 0, 86, 86), WOOD.grain);
    placed(pen, 0, 0, 90, () => boards(pen, 72, 72, 4, 1));
    for (const y of [-20, 20]) inked(pen, `M-41 ${y - 4}h40l7 4l-7 4h-40z`, IRON, FINE);
    rod(pen, disc(21, 0, 7), "#9a9ba3", 1.5);
  },
} satisfies Partial<Record<StampId, Art>>;
