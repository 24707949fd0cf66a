import { Cells } from "../../los/sight/cells";
import { addStroke, fillPolygons } from "../../los/sight/raster";
import { roomAround } from "../../los/sight/room";
import { boxAround, boxBetween, cornersOf, enclosing, mapBox, overlap } from "../../map/box";
import type { Ground } from "../../map/ground";
import type { FogShape } from "./commands";

/** The ground that one stroke of the GM's takes in. A room ends at all but fences, and at doors even when open. */
export function cellsOfShape(ground: Ground, shape: FogShape): Cells {
  const map = mapBox(ground.grid);
  if (shape.kind === "room") {
    const walls = [...ground.walls.all()].map(({ wall }) => wall).filter(({ kind }) => kind !== "fence");
    return roomAround(walls, shape.at, map);
  }
  if (shape.kind === "rectangle") {
    const box = overlap(boxBetween(shape.from, shape.to), map);
    return fillPolygons(Cells.over(box), [cornersOf(box)]);
  }
  const { points, radius } = shape;
  const cells = Cells.over(overlap(points.map((point) => boxAround(point, radius)).reduce(enclosing), map));
  for (const [i, point] of points.entries()) addStroke(cells, points[Math.max(0, i - 1)], point, radius);
  return cells;
}
