import { setIfUndefined } from "lib0/map";
import { patched } from "../../../collections";
import type { Fan } from "../../../los/sight/fan";
import { sightFrom } from "../../../los/sight/sweep";
import { type Box, mapBox } from "../../../map/box";
import type { Grid } from "../../../map/grid";
import type { Ground } from "../../../map/ground";
import { samePoint } from "../../../map/plane";
import type { Light } from "../../../map/scene";
import type { Point, Space } from "../../../map/units";
import type { PlacedWall } from "../../../map/wall-index";
import { footprint, type Stand, tokenCentre } from "../../../tokens/footprint";
import { seesForPlayers } from "../../../tokens/sides";
import type { Table } from "../../table";
import { Glow } from "./lights";

/** All of a token that bears on sight. */
interface Traits extends Stand {
  readonly id: string;
  readonly torch: number;
  readonly darkvision: number;
  /** Whether it sees for the players. */
  readonly party: boolean;
  readonly hidden: boolean;
}

/** A hidden token is never seen. Unless a player plays it, it sheds no light, and sees only for itself. */
export function traitsOf(table: Table, scene: string, id: string): Traits | undefined {
  const [token, character] = [table.get("tokens", id), table.get("characters", id)];
  if (token?.scene !== scene || !character) return undefined;
  const [{ at, hidden }, { size, torch, darkvision }] = [token, character];
  const inPlay = !hidden || character.seat !== undefined;
  return { id, at, size, hidden, darkvision, torch: inPlay ? torch : 0, party: inPlay && seesForPlayers(character) };
}

/** A token as an observer, and as a thing to be seen. */
export class Figure {
  readonly points: readonly Point[];
  readonly glow?: Glow;
  private readonly fans = new Map<Point, Fan<PlacedWall>>();

  constructor(
    private readonly ground: Ground,
    readonly traits: Traits,
  ) {
    this.points = standpoints(ground.grid, traits);
    this.glow =
      traits.torch > 0 ? new Glow(ground, torchOf(ground.grid, traits), traits.party && !traits.hidden) : undefined;
  }

  /** Where it sees from. In the dark it sees all that its torch lights, so its other eyes need not look for that. */
  eyes(dark: boolean): readonly Point[] {
    return dark && this.glow && this.traits.size > 1 ? [...this.points, this.glow.at] : this.points;
  }

  /** Its torch, if it is held at this eye. */
  torchAt(eye: Point): Glow | undefined {
    return this.glow && samePoint(this.glow.at, eye) ? this.glow : undefined;
  }

  /** All that no wall hides from one of its eyes, kept until a wall in it changes. */
  fanFrom(eye: Point): Fan<PlacedWall> {
    const { obstacles, grid } = this.ground;
    return setIfUndefined(this.fans, eye, () => sightFrom(obstacles, eye, mapBox(grid)));
  }

  /** A wall has changed within this box. */
  forget(box: Box): void {
    for (const [eye, fan] of this.fans) if (fan.reaches(box)) this.fans.delete(eye);
  }

  movedTo(at: Space): Figure {
    return new Figure(this.ground, patched(this.traits, { at }));
  }
}

/** Where a token sees from and is seen at: the centres of its outer spaces, or points round its circle. */
function standpoints(grid: Grid, stand: Stand): Point[] {
  const centre = tokenCentre(grid, stand);
  if (stand.size === 1) return [centre];
  if (grid.gridless) {
    return grid.directions.map(([x, y]) => {
      const scale = (stand.size - 1) / 2 / Math.hypot(x, y);
      return [centre[0] + x * scale, centre[1] + y * scale];
    });
  }
  const spaces = footprint(grid, stand);
  const own = new Set(spaces.map(String));
  return spaces
    .filter((space) => grid.directions.some((_, direction) => !own.has(String(grid.step(space, direction)))))
    .map(grid.centre);
}

/** A torch is held at a token's centre, and lights its radius beyond the token's own edge. */
export function torchOf(grid: Grid, bearer: Stand & { readonly torch: number }): Light {
  return { at: tokenCentre(grid, bearer), radius: bearer.torch + bearer.size / 2 };
}
