import { addTo } from "../../../collections";
import { CELLS_PER_SPACE, Cells } from "../../../los/sight/cells";
import type { Fan } from "../../../los/sight/fan";
import { writeOutlines } from "../../../los/sight/outline-text";
import { addFan } from "../../../los/sight/raster";
import { Tally } from "../../../los/sight/tally";
import { outlinesOf } from "../../../los/sight/trace";
import { addBox, type Box, boxAround, mapBox, meet, overlap } from "../../../map/box";
import type { Point } from "../../../map/units";
import type { SceneSight } from "../scene-sight";
import { SeenGround } from "./seen-ground";
import { RANGES, type Range, type Vision } from "./vision";

/** A tile's side, in spaces. */
const TILE = 64;
/** Each tile runs over the next by a word of cells, since smoothing moves its edge. */
const LAP = 32 / CELLS_PER_SPACE;

/** Past this many eyes, their polygons would take a browser longer to draw than the tiles. */
const FEW_EYES = 32;

interface Eye {
  vision: Vision;
  /** None, if what it sees is in the tiles. */
  readonly outlines?: Point[][];
}

/**
 * The outlines of what the party sees on one scene, worked out again only where they may have changed.
 * A polygon would tell of walls in the dark or under the GM's fog. Where there is any, the edge of all the ground
 * that is seen takes its place, in tiles, so a party round one torch sends its circle once.
 */
export class Outlines {
  private readonly eyes = new Map<Fan, Eye>();
  private readonly tallies = new Map<Range, Tally>();
  private readonly texts = new Map<string, string>();
  private readonly staleTokens = new Set<string>();
  private readonly staleTiles = new Map<string, Box>();
  private readonly changed: Box[] = [];
  private crowded = false;

  constructor(private readonly sight: SceneSight) {}

  /** The light, the darkness or the GM's fog has changed within this box. */
  forget(box: Box): void {
    addBox(this.changed, box);
  }

  /** Returns them as text, by the id of a token or a tile. */
  refresh(): ReadonlyMap<string, string> {
    const crowded = this.sight.visions.filter((vision) => !this.isHidden(vision)).length > FEW_EYES;
    if (crowded !== this.crowded) this.forget(mapBox(this.sight.ground.grid));
    this.crowded = crowded;
    const changed = this.changed.splice(0);
    const gone = new Map(this.eyes);
    for (const vision of this.sight.visions) {
      gone.delete(vision.fan);
      this.follow(vision, changed);
    }
    for (const [fan, eye] of gone) this.replace(fan, eye, undefined);
    for (const box of this.tallies.size > 0 ? changed : []) this.forgetTiles(box);

    const byToken = new Map<string, Point[][][]>();
    for (const { fan, token } of this.sight.visions) {
      if (this.staleTokens.has(token)) addTo(byToken, token, this.eyes.get(fan)?.outlines ?? []);
    }
    for (const token of this.staleTokens) this.write(token, byToken.get(token)?.flat() ?? []);
    for (const [id, box] of this.staleTiles) {
      const seen = new SeenGround(this.sight, box, (cells, range) => this.tallies.get(range)?.addTo(cells) ?? cells);
      this.write(id, outlinesOf(seen.cells));
    }
    this.staleTokens.clear();
    this.staleTiles.clear();
    return this.texts;
  }

  /** What a hidden hero sees is for her own player alone. */
  private isHidden({ token }: Vision): boolean {
    return this.sight.figures.get(token)?.traits.hidden === true;
  }

  private follow(vision: Vision, changed: readonly Box[]): void {
    const { sight } = this;
    const known = this.eyes.get(vision.fan);
    if (known) known.vision = vision;
    if (known && !changed.some((box) => vision.fan.reaches(box))) return;
    let outlines: Point[][] | undefined;
    const hidden = this.isHidden(vision);
    const seen = hidden || !(sight.dark || this.crowded) ? SeenGround.by(sight, [vision]) : undefined;
    if (seen?.unhindered) outlines = [vision.fan.corners];
    else if (seen && hidden) outlines = outlinesOf(seen.cells);
    if (!known || known.outlines || outlines) this.replace(vision.fan, known, { vision, outlines });
  }

  private replace(fan: Fan, before: Eye | undefined, after: Eye | undefined): void {
    if (before) this.count(before, -1);
    if (after) this.count(after, 1);
    if (after) this.eyes.set(fan, after);
    else this.eyes.delete(fan);
  }

  private count({ vision, outlines }: Eye, by: 1 | -1): void {
    const [{ fan }, map] = [vision, mapBox(this.sight.ground.grid)];
    if (outlines) this.staleTokens.add(vision.token);
    for (const range of outlines ? [] : RANGES) {
      const radius = vision.radius(range);
      const cells = addFan(Cells.over(overlap(overlap(map, fan.box), boxAround(fan.eye, radius))), fan, radius);
      const tally = this.tallies.get(range) ?? new Tally(map);
      this.tallies.set(range, tally);
      tally.count(cells, by);
      if (range === "line") this.forgetTiles(vision.box, (tile) => fan.reaches(tile));
    }
  }

  private forgetTiles(box: Box, wanted?: (tile: Box) => boolean): void {
    const { scene, ground } = this.sight;
    const { right, bottom } = mapBox(ground.grid);
    for (let top = 0; top < bottom; top += TILE) {
      for (let left = 0; left < right; left += TILE) {
        const tile = {
          left,
          top,
          right: Math.min(left + TILE + LAP, right),
          bottom: Math.min(top + TILE + LAP, bottom),
        };
        if (meet(tile, box) && (!wanted || wanted(tile))) this.staleTiles.set(`${scene}_${left}_${top}`, tile);
      }
    }
  }

  private write(id: string, outlines: readonly Point[][]): void {
    if (outlines.length > 0) this.texts.set(id, writeOutlines(outlines));
    else this.texts.delete(id);
  }
}
