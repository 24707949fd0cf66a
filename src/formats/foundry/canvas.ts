import { HEX_ROW } from "../../map/grid";
import { type Scale, scaleFrom, toFeet } from "../../map/scale";
import { type GridKind, gridSpecSchema, type Unit } from "../../map/scene";
import type { Point } from "../../map/units";
import { Fault } from "../checking";
import type { Frame } from "../map-file";
import type { FoundryScene } from "./schema";

/** How a scene's canvas pixels, which count a margin round the picture, relate to spaces. */
export interface Canvas {
  readonly kind: GridKind;
  /** From centre to centre. */
  readonly pixels: number;
  /** The length of a space, in the scene's `units`. */
  readonly distance: number;
  readonly units: string;
  readonly picture: Frame;
  toSpaces(x: number, y: number): Point;
}

/** By Foundry's number. An "odd" hex grid starts with half a hex, where ours starts with a whole one. */
const GRID_TYPES: readonly { kind: GridKind; lead: Point }[] = [
  { kind: "none", lead: [0, 0] },
  { kind: "square", lead: [0, 0] },
  { kind: "hex-pointy", lead: [0.5, 0] },
  { kind: "hex-pointy", lead: [0, 0] },
  { kind: "hex-flat", lead: [0, 0.5] },
  { kind: "hex-flat", lead: [0, 0] },
];
const DEFAULT_PADDING = 0.25;

export function canvasOf(scene: FoundryScene): Canvas {
  const grid =
    typeof scene.grid === "number"
      ? { size: scene.grid, type: scene.gridType, distance: scene.gridDistance, units: scene.gridUnits }
      : scene.grid;
  const type = GRID_TYPES[grid.type ?? 1];
  if (!type) throw new Fault(`This Foundry scene has grid type ${grid.type}; the types run from 0 to 5.`);

  const isHex = type.kind.startsWith("hex");
  // Before version 10, a hex's size ran from point to point, and its margin was worked out as a square's.
  const isLegacyHex = isHex && (typeof scene.grid === "number" || scene.flags?.core?.legacyHex === true);
  const pixels = isLegacyHex ? grid.size * HEX_ROW : grid.size;
  const margin = marginOf(scene, isLegacyHex ? "square" : type.kind, grid.size);
  const toSpaces = (x: number, y: number): Point => [x / pixels + type.lead[0], y / pixels + type.lead[1]];
  const origin = toSpaces(
    margin[0] - (scene.shiftX ?? scene.background?.offsetX ?? 0),
    margin[1] - (scene.shiftY ?? scene.background?.offsetY ?? 0),
  );
  return {
    kind: type.kind,
    pixels,
    distance: grid.distance && grid.distance > 0 ? grid.distance : 5,
    units: grid.units?.trim() ?? "",
    picture: { origin, size: [scene.width / pixels, scene.height / pixels] },
    toSpaces,
  };
}

function marginOf({ width, height, padding, walls }: FoundryScene, kind: GridKind, size: number): Point {
  const stride = [kind === "hex-flat" ? size * HEX_ROW : size, kind === "hex-pointy" ? size * HEX_ROW : size];
  // Before version 9, whose walls have `sense`, Foundry divided. Since then it multiplies by the reciprocal,
  // which rounds differently and can add a whole space.
  const divides = walls.some(({ sense, sight }) => typeof sense === "number" && typeof sight !== "number");
  const [across, down] = [width, height].map((side, axis) => {
    const margin = (padding ?? DEFAULT_PADDING) * side;
    return Math.ceil(divides ? margin / stride[axis] : margin * (1 / stride[axis]));
  });
  return [
    across * stride[0] + (kind === "hex-pointy" && down % 2 === 1 ? size / 2 : 0),
    down * stride[1] + (kind === "hex-flat" && across % 2 === 1 ? size / 2 : 0),
  ];
}

const UNIT_NAMES: readonly [pattern: RegExp, unit: Unit][] = [
  [/^(ft\.?|feet|foot|'|)$/i, "feet"],
  [/^(yds?\.?|yards?)$/i, "yards"],
  [/^(m\.?|meters?|metres?)$/i, "metres"],
  [/^(mi\.?|miles?)$/i, "miles"],
  [/^(km\.?|kilometers?|kilometres?)$/i, "kilometres"],
];

/** As the file gives it. One that isn't a length, such as "1 sq", is taken for the usual, with a remark. */
export function scaleOf({ distance, units }: Canvas): { scale: Scale; remarks: string[] } {
  const unit = UNIT_NAMES.find(([pattern]) => pattern.test(units))?.[1];
  const feet = unit && gridSpecSchema.shape.feet.safeParse(toFeet(distance, unit)).data;
  if (feet) return { scale: scaleFrom({ feet, unit }), remarks: [] };
  const given = `${distance} ${units.slice(0, 20)}`.trim();
  return { scale: { feet: 5 }, remarks: [`A space is ${given} in the file. Here it is 5 feet.`] };
}
