import { clampSpace, createGrid, type Grid } from "./grid";
import { Lattice } from "./lattice";
import { touchAlong } from "./plane";
import { bodyHolds, boxOfProp, effectsOf, type Prop, type PropEffects } from "./props/prop";
import { type MapRules, MINIATURES_RULES } from "./rules";
import {
  type GridSpec,
  SURFACES,
  type Surface,
  TERRAIN_KINDS,
  type Terrain,
  type TerrainKind,
  tidyTerrain,
  type Wall,
} from "./scene";
import { distanceTo } from "./segments";
import type { Point, Space } from "./units";
import { type PlacedWall, WallIndex } from "./wall-index";

export interface Crossing {
  readonly wall: PlacedWall;
  /** How far along the line, from 0 to 1. */
  readonly share: number;
}

/** A bucket's side, in spaces, for the props that block the way. */
const BUCKET = 8;

function bucketsUnder(prop: Prop): string[] {
  const { left, top, right, bottom } = boxOfProp(prop, 1);
  const buckets: string[] = [];
  for (let row = Math.floor(top / BUCKET); row * BUCKET <= bottom; row++) {
    for (let column = Math.floor(left / BUCKET); column * BUCKET <= right; column++) buckets.push(`${column} ${row}`);
  }
  return buckets;
}

function isDrawn({ prop }: PlacedWall): boolean {
  return prop === undefined;
}

/** One scene's grid, walls, terrain, heights and props, kept ready for the rules' questions while they are edited. */
export class Ground {
  grid: Grid;
  rules: MapRules;
  readonly lattice: Lattice;
  /** Those that were drawn as walls. */
  readonly walls: Pick<WallIndex, "get" | "inBox" | "along" | "size"> & { all(): PlacedWall[] };
  /** The walls and the sides of props: all that the rules and sight meet. */
  readonly obstacles: Omit<WallIndex, "set">;
  /** Grows with every change, for those who cache answers. */
  version = 0;
  private readonly index: WallIndex;
  /** For each cell, 0 or one more than its kind's place in `TERRAIN_KINDS`. */
  private readonly terrain: Uint8Array;
  /** The same, of `SURFACES`. */
  private surfaces?: Uint8Array;
  private readonly props = new Map<string, PropEffects & { readonly prop: Prop }>();
  /** By bucket, and then by id. */
  private readonly blocking = new Map<string, Map<string, Prop>>();
  /** For each cell, how many props make it difficult, and how many lay a floor over it. */
  private readonly clutter = new Map<number, number>();
  private readonly floors = new Map<number, number>();
  /** For each cell. Level ground has none. */
  private heights?: Int8Array;
  private readonly stepCaches = new Map<number, Int32Array>();
  private readonly kept = new Map<unknown, unknown>();

  constructor(spec: GridSpec, rules = MINIATURES_RULES) {
    this.rules = rules;
    this.grid = createGrid(spec, rules.diagonals);
    this.lattice = new Lattice(this.grid);
    this.index = new WallIndex(this.grid.bounds.width, this.grid.bounds.height);
    this.obstacles = this.index;
    const { index, props } = this;
    const drawn = (walls: PlacedWall[]): PlacedWall[] => (props.size > 0 ? walls.filter(isDrawn) : walls);
    this.walls = {
      get: (id) => index.get(id),
      all: () => drawn([...index.all()]),
      inBox: (...box) => drawn(index.inBox(...box)),
      along: (from, to) => drawn(index.along(from, to)),
      get size(): number {
        return [...props.values()].reduce((size, { walls }) => size - walls.length, index.size);
      },
    };
    this.terrain = new Uint8Array(this.lattice.cells);
  }

  setRules(rules: MapRules): void {
    this.rules = rules;
    this.grid = createGrid(this.grid, rules.diagonals);
    this.version++;
  }

  setWall(id: string, wall: Wall | undefined, prop?: string): void {
    const before = this.index.get(id);
    this.index.set(id, wall, prop);
    for (const placed of [before, this.index.get(id)]) {
      if (placed?.stopsMovement) this.forgetSteps(placed.wall.from, placed.wall.to);
    }
    this.version++;
  }

  /** A prop's rules become walls round it and difficult ground under it. */
  setProp(id: string, prop: Prop | undefined): void {
    const lay = ({ walls, difficult, floored }: PropEffects, by: 1 | -1): void => {
      for (const [side, wall] of walls.entries()) this.setWall(`${id}/${side}`, by > 0 ? wall : undefined, id);
      for (const [spaces, counts] of [
        [difficult, this.clutter],
        [floored, this.floors],
      ] as const) {
        for (const space of spaces) {
          const cell = this.lattice.cellOf(space);
          counts.set(cell, (counts.get(cell) ?? 0) + by);
          this.forgetSteps(this.grid.centre(space), this.grid.centre(space));
        }
      }
    };
    const [before, after] = [this.props.get(id), prop && { ...effectsOf(prop, this.grid), prop }];
    if (before) lay(before, -1);
    if (after) lay(after, 1);
    for (const bucket of before ? bucketsUnder(before.prop) : []) this.blocking.get(bucket)?.delete(id);
    if (prop?.blocksWay && !prop.hidden) {
      for (const bucket of bucketsUnder(prop))
        this.blocking.set(bucket, (this.blocking.get(bucket) ?? new Map()).set(id, prop));
    }
    if (after) this.props.set(id, after);
    else this.props.delete(id);
    this.version++;
  }

  /** Whether a prop that blocks the way stands on this point. */
  isBlockedAt(point: Point): boolean {
    const near = this.blocking.get(`${Math.floor(point[0] / BUCKET)} ${Math.floor(point[1] / BUCKET)}`);
    return near !== undefined && [...near.values()].some((prop) => bodyHolds(prop, point));
  }

  /** Whether a wall stops a step from this point. A prop keeps tokens out, and not in. */
  stopsStep({ stopsMovement, prop }: PlacedWall, from: Point): boolean {
    const owner = stopsMovement && prop !== undefined && this.props.get(prop)?.prop;
    return owner ? !bodyHolds(owner, from) : stopsMovement;
  }

  /** What a light meets: all but the sides of the prop that gives it, if one does. */
  obstaclesTo({ prop }: { readonly prop?: string }): Pick<WallIndex, "inBox"> {
    const { index } = this;
    return prop === undefined ? index : { inBox: (...box) => index.inBox(...box).filter((wall) => wall.prop !== prop) };
  }

  /** The prop that a wall is a side of. */
  propOf(wall: string): Prop | undefined {
    return this.props.get(this.index.get(wall)?.prop ?? "")?.prop;
  }

  /** Replaces all that is painted on a space. Off the grid, it is ignored. */
  paint({ at, kind, surface, height = 0 }: Terrain): void {
    if (!this.grid.contains(at)) return;
    this.setTerrain(at, kind);
    this.setHeight(at, height);
    if (surface) this.surfaces ??= new Uint8Array(this.lattice.cells);
    if (this.surfaces) this.surfaces[this.lattice.cellOf(at)] = surface ? SURFACES.indexOf(surface) + 1 : 0;
  }

  /** What `paint` has put on a space, if anything. */
  paintAt(at: Space): Terrain | undefined {
    if (!this.grid.contains(at)) return undefined;
    const cell = this.lattice.cellOf(at);
    const kind: TerrainKind | undefined = TERRAIN_KINDS[this.terrain[cell] - 1];
    const surface: Surface | undefined = SURFACES[(this.surfaces?.[cell] ?? 0) - 1];
    return tidyTerrain({ at, kind, surface, height: this.heightIn(cell) });
  }

  /** Terrain off the grid is ignored. */
  setTerrain(space: Space, kind: TerrainKind | undefined): void {
    if (!this.grid.contains(space)) return;
    this.terrain[this.lattice.cellOf(space)] = kind ? TERRAIN_KINDS.indexOf(kind) + 1 : 0;
    const centre = this.grid.centre(space);
    this.forgetSteps(centre, centre);
    this.version++;
  }

  /** In whole spaces; below 0 for sunken ground. Off the grid, it is ignored. */
  setHeight(space: Space, height: number): void {
    if (!this.grid.contains(space) || height === this.heightAt(space)) return;
    this.heights ??= new Int8Array(this.lattice.cells);
    this.heights[this.lattice.cellOf(space)] = height;
    const centre = this.grid.centre(space);
    this.forgetSteps(centre, centre);
    this.version++;
  }

  /** False while no height has been set, which spares asking of each space. */
  get hasHeights(): boolean {
    return this.heights !== undefined;
  }

  heightAt(space: Space): number {
    return this.heights && this.grid.contains(space) ? this.heights[this.lattice.cellOf(space)] : 0;
  }

  heightIn(cell: number): number {
    return this.heights?.[cell] ?? 0;
  }

  /** What makes a space difficult. Under a prop that does, it is `other`. */
  terrainAt(space: Space): TerrainKind | undefined {
    return this.grid.contains(space) ? this.terrainIn(this.lattice.cellOf(space)) : undefined;
  }

  terrainIn(cell: number): TerrainKind | undefined {
    const code = this.terrain[cell];
    const painted = code ? TERRAIN_KINDS[code - 1] : undefined;
    if (this.props.size === 0 || painted === "darkness") return painted;
    if (painted && !this.floors.get(cell)) return painted;
    return this.clutter.get(cell) ? "other" : undefined;
  }

  /** The spaces from one corner to the other that are painted otherwise on another ground of the same grid. */
  terrainUnlike(other: Ground, [left, top]: Space, [right, bottom]: Space): Space[] {
    const unlike: Space[] = [];
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const cell = this.lattice.cellAt(column, row);
        const alike =
          this.terrain[cell] === other.terrain[cell] &&
          this.heightIn(cell) === other.heightIn(cell) &&
          (this.surfaces?.[cell] ?? 0) === (other.surfaces?.[cell] ?? 0);
        if (!alike) unlike.push([column, row]);
      }
    }
    return unlike;
  }

  /** The walls that `matter` and that touch a line, nearest to `from` first. */
  crossings(from: Point, to: Point, matter: (wall: PlacedWall) => boolean): Crossing[] {
    const crossings: Crossing[] = [];
    for (const wall of this.index.along(from, to)) {
      const share = matter(wall) ? touchAlong(from, to, wall.wall.from, wall.wall.to) : undefined;
      if (share !== undefined) crossings.push({ wall, share });
    }
    return crossings.length < 2
      ? crossings
      : crossings.sort((a, b) => a.share - b.share || (a.wall.id < b.wall.id ? -1 : 1));
  }

  /** A number for each cell, which returns to 0 when a wall, terrain or height changes within `reach` spaces of it. */
  stepCache(reach: number): Int32Array {
    let cache = this.stepCaches.get(reach);
    if (!cache) {
      cache = new Int32Array(this.lattice.cells);
      this.stepCaches.set(reach, cache);
    }
    return cache;
  }

  /** This ground's one instance of a class whose arrays are too large to make for each question. */
  shared<Instance>(Kind: new (ground: Ground) => Instance): Instance {
    if (!this.kept.has(Kind)) this.kept.set(Kind, new Kind(this));
    return this.kept.get(Kind) as Instance;
  }

  private forgetSteps(from: Point, to: Point): void {
    if (!this.stepCaches.size) return;
    const [left, top] = this.grid.spaceAt([Math.min(from[0], to[0]), Math.min(from[1], to[1])]);
    const [right, bottom] = this.grid.spaceAt([Math.max(from[0], to[0]), Math.max(from[1], to[1])]);
    for (const [reach, cache] of this.stepCaches) {
      // One more, since a box's corners may fall in hexes that are set back from its sides.
      const first = clampSpace(this.grid, [left - reach - 1, top - reach - 1]);
      const last = clampSpace(this.grid, [right + reach + 1, bottom + reach + 1]);
      for (let row = first[1]; row <= last[1]; row++) {
        for (let column = first[0]; column <= last[0]; column++) cache[this.lattice.cellAt(column, row)] = 0;
      }
    }
  }
}

export function wallsNear(ground: Ground, [x, y]: Point, reach: number): PlacedWall[] {
  const near = ground.walls.inBox(x - reach, y - reach, x + reach, y + reach);
  return near.filter(({ wall }) => distanceTo(wall, [x, y]) <= reach);
}
