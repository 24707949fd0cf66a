import { lengthBetween, pointAlong } from "../map/plane";
import { feetToSpaces } from "../map/scale";
import type { Area } from "../rules/game";
import { caughtIn, placeArea, type RaisedArea } from "../tokens/caught";
import { tokenCentre } from "../tokens/footprint";
import type { MapCache, Spot } from "./map-cache";

/** An area where it has been put, and the spots that are known to be in it or out of it. */
export interface Blast {
  readonly area: RaisedArea;
  readonly caught: Map<Spot, boolean>;
}

/** Where areas can be put on a map, and whom they catch. */
export class Blasts {
  private readonly known = new Map<string, Blast>();

  constructor(private readonly map: MapCache) {}

  /** An area aimed at each of these spots, between each two, and for a radius, just beyond each. */
  aimsAt(from: Spot, shape: Area, targets: readonly Spot[]): Blast[] {
    const { grid } = this.map.ground;
    const [start, ...centres] = [from, ...targets].map((spot) => tokenCentre(grid, spot));
    const aims = centres.flatMap((centre, i) => {
      const beyond = 1 + feetToSpaces(grid, shape.feet) / (lengthBetween(start, centre) || 1);
      const between = centres.slice(0, i).map((other) => pointAlong(centre, other, 0.5));
      return [centre, ...between, ...(shape.shape === "radius" ? [pointAlong(start, centre, beyond)] : [])];
    });
    const blasts = aims.map((aim) => {
      const area = placeArea(grid, from, shape, aim);
      const key = `${shape.shape} ${shape.feet} ${area.origin} ${area.elevation} ${shape.shape === "radius" || aim}`;
      const blast = this.known.get(key) ?? {
        area: shape.shape === "radius" ? { ...area, aim: grid.centre(area.origin) } : area,
        caught: new Map(),
      };
      this.known.set(key, blast);
      return blast;
    });
    return [...new Set(blasts)];
  }

  catches({ area, caught }: Blast, spot: Spot): boolean {
    let inside = caught.get(spot);
    if (inside === undefined) {
      inside = caughtIn(this.map.ground, area, [spot]).length > 0;
      caught.set(spot, inside);
      this.map.size++;
    }
    return inside;
  }
}
