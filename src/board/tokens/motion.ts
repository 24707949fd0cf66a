import { lengthBetween, pointAlong } from "../../map/plane";
import type { Point, Space } from "../../map/units";
import type { Command } from "../../table/commands/schema";
import { clamp, easeInOut } from "../camera/lens";

const MS_PER_SPACE = 85;
const GLIDE_MS = { least: 160, most: 1_100 };

/** A token on its way along a line. */
export class Glide {
  private readonly length: number;
  private start?: number;

  constructor(private readonly points: readonly Point[]) {
    this.length = points.reduce((sum, point, index) => sum + lengthBetween(points[Math.max(index - 1, 0)], point), 0);
  }

  /** Where it is, or nothing once it has arrived. The first call starts the clock. */
  at(now: number): Point | undefined {
    this.start ??= now;
    const progress = (now - this.start) / clamp(this.length * MS_PER_SPACE, GLIDE_MS.least, GLIDE_MS.most);
    if (progress >= 1) return undefined;
    let left = easeInOut(progress) * this.length;
    for (let index = 1; index < this.points.length; index++) {
      const leg = lengthBetween(this.points[index - 1], this.points[index]);
      if (left < leg) return pointAlong(this.points[index - 1], this.points[index], left / leg);
      left -= leg;
    }
    return undefined;
  }
}

/** Where the commands that the server hasn't answered would put each token. */
export function pendingPlaces(commands: Iterable<Command>): Map<string, Space> {
  const places = new Map<string, Space>();
  for (const command of commands) {
    if (command.type === "move") places.set(command.token, command.path.at(-1) ?? command.from);
    else if (command.type === "place-tokens") for (const { token, at } of command.places) places.set(token, at);
  }
  return places;
}
