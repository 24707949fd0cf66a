import { type Box, grown } from "../../map/box";
import type { Point } from "../../map/units";
import { clamp } from "../../numbers";

/** The part of the map on the screen. `scale` is CSS pixels to a space. */
export interface View extends Box {
  readonly scale: number;
}

/** A map point p is at p · scale + (x, y) on the board. */
export interface Pose {
  readonly x: number;
  readonly y: number;
  readonly scale: number;
}

const LEAST_SCALE = 0.6;
const MOST_SCALE = 600;
const FLIGHT_MS = 320;
/** So much of the map stays clear of the panels, in pixels, so that nobody loses it. */
const KEPT_IN_VIEW = 64;

export function easeInOut(progress: number): number {
  return (1 - Math.cos(Math.PI * clamp(progress, 0, 1))) / 2;
}

/** The pose that shows a map point at a place on the board. */
export function poseWith(point: Point, screen: Point, wanted: number): Pose {
  const scale = clamp(wanted, LEAST_SCALE, MOST_SCALE);
  return { x: screen[0] - point[0] * scale, y: screen[1] - point[1] * scale, scale };
}

/** Where the board looks, and its flight to somewhere else. */
export class Lens {
  pose: Pose = { x: 0, y: 0, scale: 64 };
  width = 1;
  height = 1;
  /** The map's extent. */
  bounds?: Box;
  private flight?: { readonly from: Pose; readonly to: Pose; elapsed: number };

  constructor(
    private readonly moved: () => void,
    /** The part of the board that no panel covers. */
    private readonly clear = (): Box => ({ left: 0, top: 0, right: this.width, bottom: this.height }),
  ) {}

  get view(): View {
    const [left, top] = this.toMap([0, 0]);
    const [right, bottom] = this.toMap([this.width, this.height]);
    return { left, top, right, bottom, scale: this.pose.scale };
  }

  /** Where the board will look once it has come to rest. */
  get goal(): Pose {
    return this.flight?.to ?? this.pose;
  }

  get middle(): Point {
    return [this.width / 2, this.height / 2];
  }

  toMap([x, y]: Point, pose = this.pose): Point {
    return [(x - pose.x) / pose.scale, (y - pose.y) / pose.scale];
  }

  toScreen([x, y]: Point, pose = this.pose): Point {
    return [x * pose.scale + pose.x, y * pose.scale + pose.y];
  }

  /** Keeps the same point in the middle. */
  resize(width: number, height: number): void {
    const [centre, scale] = [this.toMap(this.middle, this.goal), this.goal.scale];
    this.width = width;
    this.height = height;
    this.jump(poseWith(centre, this.middle, scale));
  }

  panBy(x: number, y: number): void {
    this.jump({ x: this.pose.x + x, y: this.pose.y + y, scale: this.pose.scale });
  }

  zoomAt(screen: Point, factor: number): void {
    this.jump(poseWith(this.toMap(screen), screen, this.pose.scale * factor));
  }

  jump(pose: Pose): void {
    this.flight = undefined;
    this.pose = this.confined(pose);
    this.moved();
  }

  /** The panels have changed. */
  reconfine(): void {
    const { x, y } = this.confined(this.goal);
    if (x !== this.goal.x || y !== this.goal.y) this.jump(this.goal);
  }

  fly(pose: Pose): void {
    this.flight = { from: this.pose, to: this.confined(pose), elapsed: 0 };
    this.moved();
  }

  /** Goes on with a flight, if there is one. Returns whether it still goes on. */
  advance(ms: number): boolean {
    const { flight } = this;
    if (!flight) return false;
    flight.elapsed += ms;
    const eased = easeInOut(flight.elapsed / FLIGHT_MS);
    const between = (key: keyof Pose): number => flight.from[key] + (flight.to[key] - flight.from[key]) * eased;
    this.pose = eased < 1 ? { x: between("x"), y: between("y"), scale: between("scale") } : flight.to;
    if (eased === 1) this.flight = undefined;
    this.moved();
    return eased < 1;
  }

  private confined({ x, y, scale }: Pose): Pose {
    if (!this.bounds) return { x, y, scale };
    const { left, top, right, bottom } = this.bounds;
    const kept = grown(this.clear(), -KEPT_IN_VIEW);
    return {
      x: clamp(x, kept.left - right * scale, kept.right - left * scale),
      y: clamp(y, kept.top - bottom * scale, kept.bottom - top * scale),
      scale,
    };
  }
}
