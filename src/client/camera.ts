import type { Point } from "../map/units";
import type { Camera } from "../table/presence";

/** The board's camera, as tools and panels may use it. */
export interface CameraControl {
  current(): Camera;
  lookAt(centre: Point, spacesAcross?: number): void;
  /** Pans only if the point is off the screen or under a panel. */
  bringIntoView(point: Point): void;
  zoomBy(factor: number): void;
  fit(): void;
  /** In CSS pixels from the window's top-left. */
  toScreen(point: Point): Point;
  toMap(screen: Point): Point;
}
