import equal from "fast-deep-equal";
import { within } from "../../collections";
import { Cells } from "../../los/sight/cells";
import { fillPolygons } from "../../los/sight/raster";
import { addBox, type Box, boxAround, enclosing, mapBox, meet } from "../../map/box";
import { bucketAt } from "../../map/buckets";
import type { Ground } from "../../map/ground";
import { boxOfProp, lightOf } from "../../map/props/prop";
import type { Point } from "../../map/units";
import { boxOfWall } from "../../map/walls";
import type { Table, TableChange } from "../table";
import { emptyChunk } from "./fog/chunks";
import { altersConcealed, concealsAny } from "./fog/layers";
import { Figure, traitsOf } from "./vision/figures";
import { Glow, LightMap } from "./vision/lights";
import { Outlines } from "./vision/outlines";
import { Vision } from "./vision/vision";

/** A bucket's side, in spaces. */
const BUCKET = 16;

/** One scene's tokens and lights, ready for questions of who sees what. It writes no record. */
export class SceneSight {
  readonly lights = new LightMap((box) => this.dark && this.outlines.forget(box));
  outlines = new Outlines(this);
  readonly figures = new Map<string, Figure>();
  /** Those that see for the players, by id. */
  party: readonly Figure[] = [];
  /** Every point at which a token may be seen, with its id. */
  private readonly buckets = new Map<number, Map<Point, string>>();
  /** The tokens that may have changed since they were filed. */
  private readonly stale: Set<string>;
  /** Where walls have changed since then. */
  private readonly rebuilt: Box[] = [];
  private partysVisions?: readonly Vision[];
  private concealing?: boolean;
  private darkened?: Cells;

  constructor(
    readonly table: Table,
    readonly scene: string,
    readonly ground: Ground,
  ) {
    this.stale = new Set(table.on("tokens", scene).keys());
    for (const id of table.on("lights", scene).keys()) this.fileLight(id);
    for (const id of table.on("props", scene).keys()) this.fileProp(id);
  }

  get dark(): boolean {
    return this.table.get("scenes", this.scene)?.lighting === "dark";
  }

  /** What the party sees, within the GM's fog. */
  get visions(): readonly Vision[] {
    this.partysVisions ??= this.party.flatMap((figure) => Vision.allOf(this, figure, true));
    return this.partysVisions;
  }

  /** The tokens that these visions show, by id: the order in which they were filed would tell of unseen moves. */
  tokensIn(visions: readonly Vision[]): string[] {
    if (visions.length === 0) return [];
    const seen = new Set<string>();
    const boxes = visions.map(({ fan }) => fan.box);
    const all = boxes.reduce(enclosing);
    for (let top = BUCKET * Math.floor(all.top / BUCKET); top <= all.bottom; top += BUCKET) {
      for (let left = BUCKET * Math.floor(all.left / BUCKET); left <= all.right; left += BUCKET) {
        const points = this.buckets.get(bucketAt(left / BUCKET, top / BUCKET));
        if (!points?.size) continue;
        const bucket = { left, top, right: left + BUCKET, bottom: top + BUCKET };
        const near = visions.filter((_, index) => meet(boxes[index], bucket));
        for (const [point, id] of points) if (!seen.has(id) && near.some((vision) => vision.sees(point))) seen.add(id);
      }
    }
    return [...seen].sort();
  }

  /** The ground that is painted with darkness, if any is. */
  get darkness(): Cells | undefined {
    this.darkened ??= this.findDarkness();
    return this.darkened.rows > 0 ? this.darkened : undefined;
  }

  /** Whether the GM's fog or darkness may hide some ground. If not, a torch shows others no more than its bearer. */
  get barring(): boolean {
    this.concealing ??= concealsAny(this.table, this.scene);
    return this.concealing || this.darkness !== undefined;
  }

  follow({ collection, id, before, after }: TableChange): void {
    this.partysVisions = undefined;
    if (collection === "tokens" || collection === "characters") this.stale.add(id);
    else if (collection === "lights") this.fileLight(id);
    else if (collection === "props") {
      for (const prop of [before, after]) if (prop?.blocksSight) addBox(this.rebuilt, boxOfProp(prop, 1));
      this.fileProp(id);
    } else if (collection === "terrain") {
      const painted = [before, after].find((terrain) => terrain?.kind === "darkness");
      if (!painted) return;
      this.darkened = undefined;
      this.outlines.forget(boxAround(this.ground.grid.centre(painted.at), 1));
    } else if (collection === "brushed") {
      if (!altersConcealed(this.table, this.scene, before, after)) return;
      this.concealing = undefined;
      this.outlines.forget(emptyChunk(id).box);
    } else if (collection === "sceneStates" || (collection === "scenes" && before?.lighting !== after?.lighting)) {
      this.concealing = undefined;
      this.outlines = new Outlines(this);
    } else if (collection === "walls" || collection === "doors") {
      for (const wall of collection === "walls" ? [before, after] : [this.table.get("walls", id)]) {
        if (wall?.scene === this.scene) addBox(this.rebuilt, boxOfWall(wall));
      }
    }
  }

  /** Put off until a question is asked, so that a change that is rolled back and made again costs nothing. */
  refile(): this {
    for (const box of this.rebuilt.splice(0)) {
      this.lights.forget(box);
      for (const figure of this.figures.values()) figure.forget(box);
    }
    for (const id of this.stale) {
      const [old, traits] = [this.figures.get(id), traitsOf(this.table, this.scene, id)];
      if (equal(old?.traits, traits)) continue;
      const figure = traits && new Figure(this.ground, traits);
      if (figure) this.figures.set(id, figure);
      else this.figures.delete(id);
      for (const point of old?.points ?? []) this.bucketOf(point).delete(point);
      for (const point of figure && !traits.hidden ? figure.points : []) this.bucketOf(point).set(point, id);
      this.lights.set(id, figure?.glow);
      if (!old?.traits.party && !traits?.party) continue;
      const others = this.party.filter((member) => member !== old);
      this.party = [...others, ...(figure?.traits.party ? [figure] : [])].sort((a, b) =>
        a.traits.id < b.traits.id ? -1 : 1,
      );
    }
    this.stale.clear();
    return this;
  }

  private findDarkness(): Cells {
    const { grid } = this.ground;
    const polygons: (readonly Point[])[] = [];
    for (const { at, kind } of this.table.on("terrain", this.scene).values()) {
      if (kind === "darkness" && grid.contains(at)) polygons.push(grid.corners(at));
    }
    return polygons.length > 0 ? fillPolygons(Cells.over(mapBox(grid)), polygons) : new Cells(0, 0, 0, 0);
  }

  private bucketOf([x, y]: Point): Map<Point, string> {
    return within(this.buckets, bucketAt(Math.floor(x / BUCKET), Math.floor(y / BUCKET)));
  }

  private fileProp(id: string): void {
    const prop = this.table.get("props", id);
    const light = prop?.scene === this.scene ? lightOf(id, prop) : undefined;
    this.lights.set(id, light && new Glow(this.ground, light));
  }

  private fileLight(id: string): void {
    const light = this.table.get("lights", id);
    this.lights.set(id, light?.scene === this.scene && !light.off ? new Glow(this.ground, light) : undefined);
  }
}
