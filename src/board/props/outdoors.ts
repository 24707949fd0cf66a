import type { StampId } from "../../map/props/stamps";
import { disc, type Pen, scatter } from "../draw/canvas";
import {
  type Art,
  boards,
  cloud,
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
  stone,
  studs,
  times,
  tint,
  WOOD,
} from "./brushes";

const LEAF = { deep: "#4c7339", middle: "#6a9346", light: "#8cb157", glint: "#b1cc74", line: "#2f4d26" };
const CANVAS = { light: "#f4ead0", middle: "#e0d0a8", dark: "#bfa97c", seam: "#8d7850" };
const BARK = "#7d5a38";

/** Clumps of leaves, heaped towards the light. */
function foliage(pen: Pen, radius: number, clumps: number, seed: number): void {
  solid(pen, cloud(2 * clumps + 3, radius, seed), LEAF.deep, () => {
    const clump = (x: number, y: number, size: number, salt: number): void =>
      placed(pen, x, y, 0, () => {
        const [base, top] = x + y > 0.2 * radius ? [LEAF.middle, LEAF.light] : [LEAF.light, LEAF.glint];
        tint(pen, cloud(8, size, salt), base);
        lines(pen, cloud(8, size, salt), `${LEAF.line}b0`, 1.5);
        placed(pen, -0.18 * size, -0.2 * size, 0, () => tint(pen, cloud(6, 0.5 * size, salt + 1), `${top}c0`));
      });
    const round = ring(clumps, 0.6 * radius, 0.12, seed).sort((a, b) => b[0] + b[1] - a[0] - a[1]);
    for (const [i, [x, y]] of round.entries()) clump(x - 0.05 * radius, y - 0.06 * radius, 0.36 * radius, seed + i);
    clump(-0.08 * radius, -0.1 * radius, 0.4 * radius, seed + 20);
  });
}

function pine(pen: Pen): void {
  for (const [tier, color] of ["#35593f", "#44704a", "#578753", "#73a262"].entries()) {
    const [radius, count] = [140 - 33 * tier, 30 - 4 * tier];
    const needles = times(count, (i) =>
      polar((i + tier / 2) / count, radius * (i % 2 ? 0.7 : 0.9 + 0.1 * scatter(i, tier))),
    );
    placed(pen, -2 * tier, -2 * tier, 0, () => {
      if (tier > 0) placed(pen, 5, 6, 0, () => tint(pen, polygon(needles), "#1d33254d"));
      inked(pen, polygon(needles), color, tier === 0 ? undefined : FINE);
      for (const [x, y] of needles.filter((_, i) => i % 2 === 0)) {
        lines(pen, `M${0.55 * x} ${0.55 * y}L${0.86 * x} ${0.86 * y}`, "#c3dc9a55", 1.5);
      }
    });
  }
}

function deadTree(pen: Pen): void {
  const limbs: [path: string, width: number][] = [];
  const grow = (x: number, y: number, heading: number, depth: number, seed: number): void => {
    const [dx, dy] = polar(heading, [58, 44, 30][depth] * (0.8 + 0.3 * scatter(seed, depth)));
    limbs.push([`M${x} ${y}q${dx / 2 - dy / 7} ${dy / 2 + dx / 7} ${dx} ${dy}`, [15, 8, 3][depth]]);
    if (depth === 2) return;
    for (const side of [-1, 1])
      grow(x + dx, y + dy, heading + side * (0.04 + 0.06 * scatter(seed, side)), depth + 1, 3 * seed + side);
  };
  times(5, (i) => grow(0, 0, (i + 0.4 * scatter(i, 9)) / 5, 0, 7 * i + 2));
  for (const [path, width] of limbs) rod(pen, path, BARK, width);
  for (const [path, width] of limbs) lines(pen, path, "#94775a", width);
  inked(pen, polygon(ring(9, 19, 0.15, 3)), "#ab9070", FINE);
  lines(pen, "M-7-5l6 5l-2 8M-1 0l9-3", WOOD.grain);
}

function wheels(pen: Pen, xs: readonly number[], apart: number, length: number): void {
  for (const x of xs) {
    rod(pen, `M${x} ${-apart - 12}V${apart + 12}`, WOOD.dark, 7);
    for (const y of [-apart, apart]) {
      inked(pen, slab(x, y, length, 14, 5), IRON);
      lines(pen, `M${x - length / 2 + 10} ${y - 2}h${length - 20}`, "#9a9ba3", 2);
    }
  }
}

export function sack(pen: Pen, x: number, y: number, degrees: number): void {
  placed(pen, x, y, degrees, () => {
    inked(pen, "M0-18l-8-12q8 3 16 0z", CANVAS.dark, 2.2);
    solid(pen, "M0-20C14-18 21-4 19 12Q17 24 0 23Q-17 24-19 12C-21-4-14-18 0-20Z", CANVAS.middle, () => {
      tint(pen, "M8-20Q18 18-20 18V30H30V-20Z", CANVAS.dark);
      lines(pen, "M-2-18l-5 12M2-18l4 10", CANVAS.seam);
    });
  });
}

function cart(pen: Pen): void {
  wheels(pen, [-45], 80, 104);
  for (const side of [-1, 1]) rod(pen, `M40 ${52 * side}Q100 ${50 * side} 142 ${34 * side}`, WOOD.middle, 7);
  rod(pen, "M84-56V56", WOOD.dark, 6);
  placed(pen, -40, 0, 0, () => {
    inked(pen, slab(0, 0, 204, 138, 5), WOOD.dark);
    boards(pen, 182, 116, 5, 1);
    tint(pen, "M-91-58H91v9H-82V58h-9z", "#2b241d38");
    studs(
      pen,
      [-96, -32, 32, 96].flatMap((x) => [[x, -63.5] as const, [x, 63.5] as const]),
    );
    sack(pen, -56, -22, -60);
    sack(pen, -52, 24, -110);
    sack(pen, -18, -4, 70);
    placed(pen, 50, 14, 12, () => {
      boards(pen, 52, 52, 3);
      rod(pen, "M-20-20L20 20", WOOD.light, 6);
    });
  });
}

function wagon(pen: Pen): void {
  wheels(pen, [-125, 55], 82, 84);
  rod(pen, "M120 0H192M170-34V34", WOOD.middle, 7);
  placed(pen, 118, 0, 90, () => boards(pen, 128, 56, 3));
  const hoops = [-188, -116, -44, 28, 100];
  const side = (y: number, xs: number[]): string =>
    xs
      .slice(1)
      .map((x, i) => `Q${(x + xs[i]) / 2} ${y * 0.88} ${x} ${y}`)
      .join("");
  solid(
    pen,
    `M-188-74${side(-74, hoops)}Q114 0 100 74${side(74, hoops.toReversed())}Q-200 0-188-74Z`,
    CANVAS.middle,
    () => {
      tint(pen, slab(-40, -18, 330, 66, 0), CANVAS.light);
      tint(pen, slab(-40, 62, 330, 40, 0), CANVAS.dark);
      for (const x of hoops.slice(1, -1)) lines(pen, `M${x}-74q9 74 0 148`, CANVAS.seam, 3);
      placed(pen, -76, 16, 8, () => {
        tint(pen, slab(0, 0, 30, 24), "#cfa878");
        lines(pen, "M-9-15v6M0-15v6M9-15v6M-9 9v6M0 9v6M9 9v6", CANVAS.seam);
      });
    },
  );
}

function tent(pen: Pen): void {
  for (const x of [-1, 0, 1]) {
    for (const y of [-1, 1]) {
      lines(pen, `M${112 * x} ${74 * y}L${138 * x} ${93 * y}`, CANVAS.seam, 2.2);
      inked(pen, disc(138 * x, 93 * y, 3.5), WOOD.dark, FINE);
    }
  }
  inked(pen, "M110-70L142-30L116 0L142 30L110 70Z", CANVAS.dark);
  tint(pen, "M114 0L138-22V22Z", "#3a2f24");
  solid(pen, "M-116-78Q-58-68 0-78Q58-68 116-78L112 0L116 78Q58 68 0 78Q-58 68-116 78L-130 0Z", CANVAS.light, () => {
    for (const x of [-88, -30, 28, 86]) tint(pen, slab(x, 0, 22, 170, 0), "#b5533f");
    tint(pen, slab(0, 45, 280, 90, 0), "#4a352040");
    inked(pen, "M-116-78L-102 0L-116 78L-132 0Z", CANVAS.middle, FINE);
  });
  rod(pen, "M-104 0H120", WOOD.dark, 3.5);
}

function well(pen: Pen): void {
  solid(pen, disc(0, 0, 80), STONE.middle, () =>
    times(12, (i) => {
      const block = polygon([[0, 0], polar(i / 12, 95), polar((i + 1) / 12, 95)]);
      inked(pen, block, [STONE.light, STONE.middle, "#cdc6b4"][i % 3], FINE);
    }),
  );
  solid(pen, disc(0, 0, 53), "#1f333f", () => {
    tint(pen, disc(9, 10, 47), "#3f6f88");
    lines(pen, "M8 30q14-2 22-14M18 38q12-4 19-13", "#a3cddb", 2);
  });
  rod(pen, "M-84 0H90v18", WOOD.middle, 9);
  for (const x of [-68, 68]) inked(pen, slab(x, 0, 18, 30), WOOD.dark);
  inked(pen, slab(0, 0, 34, 19, 4), CANVAS.middle, 2.2);
  lines(pen, "M-10-9l2 18M-3-9l2 18M4-9l2 18M11-9l1 18", CANVAS.seam);
}

export const OUTDOORS = {
  tree: (pen) => foliage(pen, 128, 7, 4),
  pine,
  "dead-tree": deadTree,
  bush(pen) {
    foliage(pen, 40, 4, 11);
    studs(pen, ring(6, 27, 0.4, 5), "#c2403a", 2.8);
  },
  stump(pen) {
    inked(pen, polygon(times(15, (i) => polar(i / 15, i % 3 ? 30 : 40 + 6 * scatter(i, 2)))), BARK);
    inked(pen, polygon(ring(14, 26, 0.06, 1)), "#e3c38c", 2.2);
    for (const radius of [5, 11, 18]) lines(pen, polygon(ring(12, radius, 0.08, radius)), WOOD.dark, 1.2);
    lines(pen, "M3 2l19 10", WOOD.grain, 2);
  },
  log(pen) {
    rod(pen, "M-20-14L8-40M66 16l20 22", BARK, 10);
    solid(pen, "M-136-27Q0-21 128-26V26Q0 30-136 25l8-13l-14-8l12-9l-11-9z", BARK, () => {
      tint(pen, slab(0, -14, 300, 14, 0), "#9a7449");
      tint(pen, slab(0, 24, 300, 18, 0), "#5d4128");
      lines(pen, "M-118-6h60q10 6 26 0h40M-90 9h74M22 6h80M36-11h64M-104-17h44", "#47301c");
      placed(pen, -52, -18, 0, () => tint(pen, cloud(7, 17, 2), LEAF.light));
    });
    inked(pen, "M128-26a12 26 0 0 1 0 52a12 26 0 0 1 0-52", "#e3c38c");
    lines(pen, "M128-13a5 13 0 0 1 0 26a5 13 0 0 1 0-26", WOOD.dark, 1.3);
  },
  boulder(pen) {
    stone(pen, 97, 8);
    lines(pen, "M-34-40l14 20l-6 16M-20-20l20 4", STONE.crack);
    placed(pen, 18, 12, 0, () => tint(pen, cloud(6, 11, 4), `${LEAF.light}b0`));
  },
  rocks(pen) {
    placed(pen, -12, -12, 0, () => stone(pen, 32, 2));
    placed(pen, 24, 10, 0, () => stone(pen, 22, 5));
    placed(pen, -12, 28, 0, () => stone(pen, 17, 9));
  },
  mushrooms(pen) {
    for (const [x, y, radius] of [
      [16, 20, 14],
      [-12, -10, 23],
      [25, -20, 11],
      [-22, 28, 9],
    ]) {
      placed(pen, x, y, 9 * x, () =>
        solid(pen, disc(0, 0, radius), "#c8503d", () =>
          studs(pen, [[0, 0], ...ring(5, 0.7 * radius, 0.2, x)], CANVAS.light, radius / 6),
        ),
      );
    }
  },
  cart,
  wagon,
  boat(pen) {
    inked(pen, "M-138-30Q20-66 144 0Q20 66-138 30Z", WOOD.dark);
    solid(pen, "M-129-23Q16-54 124 0Q16 54-129 23Z", WOOD.middle, () => {
      planks(pen, 280, 84, 6);
      for (const x of [-112, -30, 58]) inked(pen, slab(x, 0, 24, 100, 0), WOOD.light, 2.2);
    });
    rod(pen, "M-70 20L36-14", WOOD.light, 4);
    placed(pen, -82, 24, -18, () => inked(pen, slab(0, 0, 42, 13, 6), WOOD.light, 2.2));
  },
  bridge(pen) {
    placed(pen, 0, 0, 90, () => boards(pen, 180, 388, 14));
    for (const y of [-86, 86]) {
      rod(pen, `M-188 ${y}H188`, WOOD.dark, 8);
      for (const x of [-184, -62, 62, 184]) inked(pen, slab(x, y, 18, 18), WOOD.light, 2.6);
    }
  },
  tent,
  campfire(pen) {
    tint(pen, disc(0, 0, 36), "#4a3d33");
    for (const [i, [x, y]] of ring(10, 37).entries()) {
      placed(pen, x, y, 0, () => inked(pen, polygon(ring(6, 11, 0.2, i)), i % 2 ? STONE.middle : STONE.light, 2.2));
    }
    rod(pen, "M-22-14L22 14M-18 19L18-19", BARK, 6);
    flames(pen, 25);
  },
  bedroll(pen) {
    solid(pen, slab(0, 4, 66, 168, 12), "#6f8a8f", () => {
      for (const y of [46, 60]) tint(pen, slab(0, y, 70, 6, 0), CANVAS.middle);
      inked(pen, "M-36-34L36-46v20L-36-16z", "#a9bfc0", FINE);
      lines(pen, "M14-4q8 18 2 36", "#4d6569");
    });
    inked(pen, slab(0, -68, 72, 34, 15), CANVAS.middle);
    lines(pen, "M-18-84v32M18-84v32", WOOD.grain, 4);
  },
  haystack(pen) {
    for (const [tier, color] of ["#c9a24a", "#dfbc5e", "#efd681"].entries()) {
      const radius = 92 - 27 * tier;
      placed(pen, -3 * tier, -3 * tier, 0, () => {
        const straws = times(56 - 14 * tier, (i) =>
          polar(i / (56 - 14 * tier), radius * (i % 2 ? 0.88 : 0.95 + 0.07 * scatter(i, tier))),
        );
        inked(pen, polygon(straws), color, tier === 0 ? undefined : 1.2);
        for (const [x, y] of ring(22 - 5 * tier, 0.86 * radius, 0.15, tier))
          lines(pen, `M${x} ${y}L${0.7 * x} ${0.7 * y}`, "#96732c", 1.4);
      });
    }
    inked(pen, disc(-6, -6, 5), WOOD.dark, 2);
  },
  well,
} satisfies Partial<Record<StampId, Art>>;
