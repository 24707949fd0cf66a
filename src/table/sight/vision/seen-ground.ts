import { Cells } from "../../../los/sight/cells";
import { addFan } from "../../../los/sight/raster";
import { type Box, enclosing, overlap } from "../../../map/box";
import { concealedIn } from "../fog/layers";
import type { SceneSight } from "../scene-sight";
import type { Range, Vision } from "./vision";

/** Adds the ground that some eyes have in one of their ranges. */
type AddRange = (cells: Cells, range: Range) => Cells;

/** The ground in a box that some of the party's eyes show between them. */
export class SeenGround {
  private readonly concealed?: Cells;
  private readonly darkness?: Cells;
  private found?: Record<"lines" | "glimpsed" | "cells", Cells>;

  constructor(
    private readonly sight: SceneSight,
    readonly box: Box,
    private readonly addRange: AddRange,
  ) {
    if (!sight.barring) return;
    const barred = [concealedIn(sight.table, sight.scene, box), sight.darkness && Cells.over(box).add(sight.darkness)];
    [this.concealed, this.darkness] = barred.map((cells) => (cells?.empty ? undefined : cells));
  }

  /** They share its bitmaps, so each costs only its outline. */
  static by(sight: SceneSight, visions: readonly Vision[], within?: Box): SeenGround {
    const all = visions.map(({ box }) => box).reduce(enclosing);
    return new SeenGround(sight, overlap(all, within ?? all), (cells, range) =>
      visions.reduce((added, vision) => addFan(added, vision.fan, vision.radius(range)), cells),
    );
  }

  get cells(): Cells {
    return this.seen.cells;
  }

  /** With the darkness that is seen as darkness. */
  get glimpsed(): Cells {
    return this.seen.glimpsed;
  }

  /** Whether nothing but walls limits it, so that its polygons give nothing away. */
  get unhindered(): boolean {
    return !this.sight.dark && (!this.barring || this.cells.covers(this.seen.lines));
  }

  private get barring(): boolean {
    return this.concealed !== undefined || this.darkness !== undefined;
  }

  private get seen(): NonNullable<SeenGround["found"]> {
    this.found ??= this.find();
    return this.found;
  }

  private find(): NonNullable<SeenGround["found"]> {
    const { sight, addRange, concealed, darkness } = this;
    const lines = addRange(Cells.over(this.box), "line");
    if (!sight.dark && !this.barring) return { lines, glimpsed: lines, cells: lines };

    const sensed = sight.dark || darkness ? addRange(lines.blank(), "sense") : lines.blank();
    // All that one of the party's torches lights is seen by its bearer, so the others add nothing to it.
    const glimpsed = sight.dark ? addRange(sight.lights.among(lines), "torch") : lines.copy();
    glimpsed.add(sensed);
    if (concealed) glimpsed.remove(concealed);
    return { lines, glimpsed, cells: darkness ? glimpsed.copy().remove(darkness.copy().remove(sensed)) : glimpsed };
  }
}
