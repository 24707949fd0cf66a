import { addTo } from "../../../collections";
import type { Fan } from "../../../los/sight/fan";
import { writeOutlines } from "../../../los/sight/outline-text";
import { outlinesOf } from "../../../los/sight/trace";
import { addBox, type Box } from "../../../map/box";
import type { Point } from "../../../map/units";
import { sumBy } from "../../../numbers";
import type { SceneSight } from "../scene-sight";
import { SeenGround } from "./seen-ground";
import { SeenTiles } from "./seen-tiles";
import type { Vision } from "./vision";

/** Past this many in all, the polygons would take a browser longer to draw than the tiles. */
const MOST_CORNERS = 50_000;

/**
 * The outlines of what the party sees on one scene, worked out again only where they may have changed. A polygon
 * would tell of walls in the dark or under the GM's fog. Where there is any, the edge of the seen ground takes its place.
 */
export class Outlines {
  private readonly tiles: SeenTiles;
  /** None, for an eye that can only go in the tiles. */
  private byEye = new Map<Fan, Point[][] | undefined>();
  private byToken = new Map<string, { readonly outlines: readonly Point[][]; readonly text: string }>();
  private readonly changed: Box[] = [];

  constructor(private readonly sight: SceneSight) {
    this.tiles = new SeenTiles(sight);
  }

  /** The light, the darkness or the GM's fog has changed within this box. */
  forget(box: Box): void {
    addBox(this.changed, box);
  }

  /** Returns them as text, by the id of a token or a tile. */
  refresh(): Map<string, string> {
    const [{ visions }, changed, known] = [this.sight, this.changed.splice(0), this.byEye];
    const holds = (fan: Fan): boolean => known.has(fan) && !changed.some((box) => fan.reaches(box));
    this.byEye = new Map(visions.map((each) => [each.fan, holds(each.fan) ? known.get(each.fan) : this.ownOf(each)]));

    const inTheOpen = visions.filter((vision) => !this.isHidden(vision));
    const crowded = sumBy(inTheOpen, ({ fan }) => (this.byEye.get(fan) ? fan.corners.length : 0)) > MOST_CORNERS;
    const tiled = new Set(inTheOpen.filter(({ fan }) => crowded || !this.byEye.get(fan)));
    this.writeTokens(visions.filter((vision) => !tiled.has(vision)));
    const texts = new Map(this.tiles.refresh([...tiled], changed));
    for (const [token, { text }] of this.byToken) texts.set(token, text);
    return texts;
  }

  /** What a hidden hero sees is for her own player alone. */
  private isHidden({ token }: Vision): boolean {
    return this.sight.figures.get(token)?.traits.hidden === true;
  }

  private ownOf(vision: Vision): Point[][] | undefined {
    const hidden = this.isHidden(vision);
    if (this.sight.dark && !hidden) return undefined;
    const seen = SeenGround.by(this.sight, [vision]);
    if (seen.unhindered) return [vision.fan.corners];
    return hidden ? outlinesOf(seen.cells) : undefined;
  }

  private writeTokens(visions: readonly Vision[]): void {
    const [known, all] = [this.byToken, new Map<string, Point[][]>()];
    for (const { token, fan } of visions) for (const outline of this.byEye.get(fan) ?? []) addTo(all, token, outline);
    this.byToken = new Map();
    for (const [token, outlines] of all) {
      const was = known.get(token);
      const same = was?.outlines.length === outlines.length && outlines.every((each, i) => each === was.outlines[i]);
      this.byToken.set(token, same ? was : { outlines, text: writeOutlines(outlines) });
    }
  }
}
