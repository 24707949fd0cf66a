import { setIfUndefined } from "lib0/map";
import { CELLS_PER_SPACE, Cells } from "../../../los/sight/cells";
import type { Fan } from "../../../los/sight/fan";
import { writeOutlines } from "../../../los/sight/outline-text";
import { addFan } from "../../../los/sight/raster";
import { Tally } from "../../../los/sight/tally";
import { outlinesOf } from "../../../los/sight/trace";
import { type Box, boxAround, grown, holdsBox, mapBox, meet, overlap } from "../../../map/box";
import type { SceneSight } from "../scene-sight";
import { SeenGround } from "./seen-ground";
import { RANGES, type Range, type Vision } from "./vision";

/** A tile's side, in spaces. */
const TILE = 64;
/** Each tile runs over the next by a word of cells, since smoothing moves its edge. */
const LAP = 32 / CELLS_PER_SPACE;
/** An eye is counted this many spaces past the light, so that a monster's torch can move without a new count. */
const SPARE = 8;

interface Counted {
  readonly vision: Vision;
  readonly within: Box;
}

/** The edge of all the ground that some eyes see, in tiles. A party round one torch sends its circle once. */
export class SeenTiles {
  private readonly counted = new Map<Fan, Counted>();
  private readonly tallies = new Map<Range, Tally>();
  private readonly texts = new Map<string, string>();
  private readonly stale = new Map<string, Box>();

  constructor(private readonly sight: SceneSight) {}

  /** The light, the darkness or the GM's fog has `changed` in these boxes. Returns each tile's outlines as text. */
  refresh(visions: readonly Vision[], changed: readonly Box[]): ReadonlyMap<string, string> {
    const gone = new Map(this.counted);
    for (const vision of visions) {
      const known = gone.get(vision.fan);
      const mayBeLit = known && changed.some((box) => vision.fan.reaches(box));
      if (known && (!mayBeLit || holdsBox(known.within, vision.box))) {
        gone.delete(vision.fan);
      } else this.count({ vision, within: grown(vision.box, SPARE) }, 1);
    }
    for (const eye of gone.values()) this.count(eye, -1);
    for (const box of this.tallies.size > 0 ? changed : []) this.forget(box);

    for (const [id, box] of this.stale) {
      const seen = new SeenGround(this.sight, box, (cells, range) => this.tallies.get(range)?.addTo(cells) ?? cells);
      const outlines = outlinesOf(seen.cells);
      if (outlines.length > 0) this.texts.set(id, writeOutlines(outlines));
      else this.texts.delete(id);
    }
    this.stale.clear();
    return this.texts;
  }

  private count(eye: Counted, by: 1 | -1): void {
    const { vision, within } = eye;
    const [{ fan }, map] = [vision, mapBox(this.sight.ground.grid)];
    if (by > 0) this.counted.set(fan, eye);
    else if (this.counted.get(fan) === eye) this.counted.delete(fan);
    for (const range of RANGES) {
      const radius = vision.radius(range);
      const frame = [map, fan.box, boxAround(fan.eye, radius)].reduce(overlap, within);
      setIfUndefined(this.tallies, range, () => new Tally(map)).count(addFan(Cells.over(frame), fan, radius), by);
    }
    this.forget(within, (tile) => fan.reaches(tile));
  }

  private forget(box: Box, wanted?: (tile: Box) => boolean): void {
    const { scene, ground } = this.sight;
    const map = mapBox(ground.grid);
    for (let top = 0; top < map.bottom; top += TILE) {
      for (let left = 0; left < map.right; left += TILE) {
        const tile = overlap(map, { left, top, right: left + TILE + LAP, bottom: top + TILE + LAP });
        if (meet(tile, box) && (!wanted || wanted(tile))) this.stale.set(`${scene}_${left}_${top}`, tile);
      }
    }
  }
}
