import { areaCoversCircle, areaCoversSpace, type PlacedArea } from "../los/area";
import type { Grid } from "../map/grid";
import type { Ground } from "../map/ground";
import { lengthBetween } from "../map/plane";
import { feetToSpaces } from "../map/scale";
import type { Point } from "../map/units";
import type { RaisedStand } from "./distance";
import { anchorAt, footprint, type Stand, tokenCentre } from "./footprint";

/** A radius lands on the space under `aim`. A line or cone starts from the caster's space nearest to it. */
export function placeArea(
  grid: Grid,
  caster: Stand,
  { shape, feet }: Pick<PlacedArea, "shape" | "feet">,
  aim: Point,
): PlacedArea {
  if (shape === "radius") return { shape, feet, aim, origin: anchorAt(grid, 1, aim) };
  if (grid.gridless) return { shape, feet, aim, origin: anchorAt(grid, 1, tokenCentre(grid, caster)) };
  const origin = footprint(grid, caster).reduce((nearest, space) =>
    lengthBetween(grid.centre(space), aim) < lengthBetween(grid.centre(nearest), aim) ? space : nearest,
  );
  return { shape, feet, aim, origin };
}

/** The tokens with a space in an area. Given the origin's `elevation`, the area reaches as far up and down as along. */
export function caughtIn<Token extends RaisedStand>(
  ground: Ground,
  area: PlacedArea,
  tokens: Iterable<Token>,
  elevation?: number,
): Token[] {
  const { grid } = ground;
  return [...tokens].filter((token) => {
    if (elevation !== undefined && Math.abs(token.elevation - elevation) > feetToSpaces(grid, area.feet)) return false;
    return grid.gridless
      ? areaCoversCircle(ground, area, tokenCentre(grid, token), token.size)
      : footprint(grid, token).some((space) => areaCoversSpace(ground, area, space));
  });
}
