import { CELLS_PER_SPACE, type Cells } from "../../../los/sight/cells";
import { columnMiddle, rowMiddle } from "../../../los/sight/raster";
import { stepsWhere } from "../../../los/sight/steps";
import { WHOLE, without } from "../../../los/sight/stretches";
import { type Box, boxAround, boxBetween, grown, mapBox, meet, overlap } from "../../../map/box";
import type { Ground } from "../../../map/ground";
import { lengthBetween, pointAlong, type Stretch } from "../../../map/plane";
import type { Wall } from "../../../map/scene";
import { lengthOf } from "../../../map/segments";
import type { Point, Space } from "../../../map/units";
import type { PlacedWall } from "../../../map/wall-index";
import { wallEffects } from "../../../map/walls";
import { terrainId } from "../../records/layout";
import type { Table } from "../../table";
import { fogStart, revealedIn } from "../fog/layers";
import { shownCells } from "../fog/shown";
import { asLastSeen, markStale } from "./learn";
import { forgetProps, learnProp, learnProps, type ShowsIn } from "./props";
import { learnSpace, learnTerrain, showsSpace, terrainIn } from "./terrain";
import { appearanceOf, lieOf, type WallMemory, wallMemory } from "./walls";

const HALF_STEP = 0.5 / CELLS_PER_SPACE;

/** The first column or row of the three round a coordinate. */
function firstRound(coordinate: number): number {
  return Math.floor(coordinate * CELLS_PER_SPACE + 1e-4) - 1;
}

/** The middles of those of the nine cells round a point that are in the set. */
function cellsRound(cells: Cells, at: Point): Point[] {
  const [left, top] = [firstRound(at[0]), firstRound(at[1])];
  const middles: Point[] = [];
  for (let y = top; y < top + 3; y++) {
    for (let x = left; x < left + 3; x++) if (cells.has(x, y)) middles.push([columnMiddle(x), rowMiddle(y)]);
  }
  return middles;
}

/** Whether all nine are, which is quicker to tell than to list them. */
function isSurrounded(cells: Cells, at: Point): boolean {
  const [left, top] = [firstRound(at[0]), firstRound(at[1])];
  for (let y = top; y < top + 3; y++) if (cells.nextIn(y, left, left + 3, false) < left + 3) return false;
  return true;
}

function among(cells: Cells): (point: Point) => boolean {
  return (point) => cells.holds(point);
}

function amongIfNear(cells: Cells): ShowsIn {
  return (box) => (meet(box, cells.box) ? among(cells) : undefined);
}

function hidesWhenShut({ wall, prop }: PlacedWall): boolean {
  return prop === undefined && wallEffects({ ...wall, open: false }).stopsSight;
}

/** Tells the party what the GM shows it, or takes back, without anyone looking. Doors stay as they were last seen. */
export class Revealer {
  private readonly memory: WallMemory;

  constructor(
    private readonly table: Table,
    private readonly scene: string,
    private readonly ground: Ground,
  ) {
    this.memory = wallMemory(table, scene);
  }

  /** Ground that players are now shown brings its walls, terrain and props. */
  show(cells: Cells): void {
    const { left, top, right, bottom } = grown(cells.box, 1);
    for (const placed of this.ground.walls.inBox(left, top, right, bottom)) this.showWall(placed, cells);
    learnTerrain(this.table, this.scene, cells.box, (space) => showsSpace(this.ground.grid, cells, space));
    learnProps(this.table, this.scene, amongIfNear(cells));
  }

  /** Forgets what lies in `lost` ground, except where it also borders ground that is still `shown`. */
  takeBack(lost: Cells, shown: Cells): void {
    const { table, scene } = this;
    const seen = table.seenGround(scene) as Ground;
    const box = grown(lost.box, 1);
    for (const { id, wall } of seen.walls.inBox(box.left, box.top, box.right, box.bottom)) {
      const near = stepsWhere(wall, box, (at) => isSurrounded(lost, at) || cellsRound(lost, at).length > 0);
      if (near.length > 0) this.memory.trim(id, without(near, this.beside(wall, shown)));
    }
    for (const { at } of terrainIn(seen, table.on("seenTerrain", scene), lost.box)) {
      const gone = showsSpace(seen.grid, lost, at) && !showsSpace(seen.grid, shown, at);
      if (gone) table.set("seenTerrain", terrainId(scene, at), undefined);
    }
    forgetProps(table, scene, amongIfNear(lost), (round) => among(shownCells(table, scene, round)));
    for (const [id, { at, torch }] of table.on("seenLights", scene)) {
      if (!torch && lost.holds(at)) table.set("seenLights", id, undefined);
    }
  }

  /** Walls that the GM has changed are known at once on revealed ground, and elsewhere when someone looks. */
  followWalls(removed: readonly Wall[], added: readonly Wall[]): void {
    const reveals = fogStart(this.table, this.scene) === "uncovered" || this.table.on("brushed", this.scene).size > 0;
    for (const wall of removed) {
      const known = reveals ? this.beside(wall, this.revealedRound(boxBetween(wall.from, wall.to))) : [];
      this.memory.forget(wall, known);
      markStale(this.table, this.scene, wall, without(WHOLE, known));
    }
    if (!reveals) return;
    const near = new Set([...removed, ...added].flatMap(({ from, to }) => this.ground.walls.along(from, to)));
    for (const placed of near) this.showWall(placed, this.revealedRound(boxBetween(placed.wall.from, placed.wall.to)));
  }

  /** The GM has pointed out a secret door, or made it a secret again: if its wall is known, so is that. */
  followSecret(id: string): void {
    const { table, scene, ground } = this;
    const [placed, revealed] = [ground.walls.get(id), table.get("doors", id)?.revealed ?? false];
    if (!placed) return;
    const known = this.memory.holds(placed.wall);
    table.set("seenDoors", id, { scene, open: false, revealed });
    const appearance = appearanceOf(id, placed.wall);
    this.memory.forget(placed.wall, WHOLE);
    if (appearance && known) this.memory.remember(placed.wall, appearance, WHOLE);
  }

  followTerrain(spaces: readonly Space[]): void {
    const { table, scene, ground } = this;
    if (fogStart(table, scene) !== "uncovered" && table.on("brushed", scene).size === 0) return;
    for (const space of spaces) {
      const revealed = this.revealedRound(boxAround(ground.grid.centre(space), 0));
      if (showsSpace(ground.grid, revealed, space)) learnSpace(table, scene, ground, space);
    }
  }

  followProps(ids: readonly string[]): void {
    for (const id of ids)
      learnProp(this.table, this.scene, id, (box) => among(revealedIn(this.table, this.scene, box)));
  }

  private revealedRound(box: Box): Cells {
    return revealedIn(this.table, this.scene, grown(overlap(box, mapBox(this.ground.grid)), 1));
  }

  private showWall({ id, wall }: PlacedWall, cells: Cells): void {
    const appearance = appearanceOf(id, asLastSeen(this.table, id, this.table.get("walls", id) ?? wall));
    if (appearance) this.memory.remember(wall, appearance, this.beside(wall, cells));
  }

  /** The parts of a wall that border the cells, with no other wall between. */
  private beside(wall: Wall, cells: Cells): readonly Stretch[] {
    // The map's own edge is a border too, and no wall is known beyond it.
    const box = grown(overlap(cells.box, mapBox(this.ground.grid)), 2 * HALF_STEP);
    return stepsWhere(wall, box, (middle, share) => {
      if (isSurrounded(cells, middle)) return true;
      const round = cellsRound(cells, middle);
      if (round.length === 0) return false;
      const at = this.onWall(wall, middle, share);
      return round.some((from) => {
        const [first] = this.ground.crossings(from, at, hidesWhenShut);
        return !first || (1 - first.share) * lengthBetween(from, at) < HALF_STEP / 100;
      });
    });
  }

  /** A step's middle, or a point just inside the wall's end if the wall stops short of it and nothing carries it on. */
  private onWall(wall: Wall, middle: Point, share: number): Point {
    const inset = Math.min(0.5, HALF_STEP / 10 / lengthOf(wall));
    if (share >= inset && share <= 1 - inset) return middle;
    const past = share < inset ? -inset : 1 + inset;
    const carriedOn = this.ground.walls.along(middle, middle).some((other) => {
      const lie = lieOf(wall, other.wall);
      return lie !== undefined && lie[0] <= past && lie[1] >= past;
    });
    return carriedOn ? middle : pointAlong(wall.from, wall.to, share < inset ? inset : 1 - inset);
  }
}
