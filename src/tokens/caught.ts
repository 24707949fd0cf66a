import { areaCoversCircle, areaCoversSpace, type PlacedArea } from "../los/area";
import type { Grid } from "../map/grid";
import type { Ground } from "../map/ground";
import { lengthBetween } from "../map/plane";
import { feetToSpaces } from "../map/scale";
import type { Point } from "../map/units";
import { type RaisedStand, trueHeight } from "./distance";
import { anchorAt, coversPoint, footprint, tokenCentre } from "./footprint";

export interface RaisedArea extends PlacedArea {
  /** How far its origin is above the ground. */
  readonly elevation: number;
}

/**
 * A radius lands on the space under `aim`: on the ground, or at the height of a `target` that is there. A line or cone
 * starts from the caster's space nearest to `aim`.
 */
export function placeArea(
  grid: Grid,
  caster: RaisedStand,
  { shape, feet }: Pick<PlacedArea, "shape" | "feet">,
  aim: Point,
  target?: RaisedStand,
): RaisedArea {
  if (shape === "radius") {
    const elevation = target && coversPoint(grid, target, aim) ? target.elevation : 0;
    return { shape, feet, aim, elevation, origin: anchorAt(grid, 1, aim) };
  }
  const { elevation } = caster;
  if (grid.gridless) return { shape, feet, aim, elevation, origin: anchorAt(grid, 1, tokenCentre(grid, caster)) };
  const origin = footprint(grid, caster).reduce((nearest, space) =>
    lengthBetween(grid.centre(space), aim) < lengthBetween(grid.centre(nearest), aim) ? space : nearest,
  );
  return { shape, feet, aim, elevation, origin };
}

/** The tokens with a space in an area. It reaches as far up and down as along. */
export function caughtIn<Token extends RaisedStand>(
  ground: Ground,
  area: RaisedArea,
  tokens: Iterable<Token>,
): Token[] {
  const { grid } = ground;
  const height = trueHeight(ground, { at: area.origin, size: 1, elevation: area.elevation });
  return [...tokens].filter((token) => {
    if (Math.abs(trueHeight(ground, token) - height) > feetToSpaces(grid, area.feet)) return false;
    return grid.gridless
      ? areaCoversCircle(ground, area, tokenCentre(grid, token), token.size)
      : footprint(grid, token).some((space) => areaCoversSpace(ground, area, space));
  });
}
