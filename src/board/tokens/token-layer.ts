import { Container } from "pixi.js";
import { stopAll } from "../../client/together/stop-all";
import { grown, holds } from "../../map/box";
import type { Grid } from "../../map/grid";
import { samePoint } from "../../map/plane";
import type { Point, Space } from "../../map/units";
import type { TokenView } from "../../table/view/records";
import { tokenCentre } from "../../tokens/footprint";
import { StampSprite } from "../draw/stamps";
import { Strokes } from "../draw/strokes";
import { onPicked, onSceneChange, redrawer } from "../follow";
import type { Painter } from "../Layer";
import type { Surface } from "../surface";
import { drawHalo, type Halo } from "./halos";
import { Glide, pendingPlaces } from "./motion";
import { NAME_HEIGHT, showFace, showName, widthOf } from "./show-token";

/** Under this width in pixels, only a token that is selected, targeted or taking its turn shows its name. */
const LEAST_NAMED_PIXELS = 34;
/** How much wider than its token a name may be when nobody stands beside it, in spaces. */
const NAME_OVERHANG = 0.9;

function spaceKey([column, row]: Space): number {
  return Math.round(row) * 100_000 + Math.round(column);
}

/** A token that is on the screen. */
interface Figure {
  readonly face: StampSprite;
  name?: StampSprite;
}

/** The fallen lie under the standing, the low under the high, and the large under the small. */
function depthOf({ down, elevation, size }: TokenView): number {
  return elevation * 100 - (down ? 50 : 0) - size;
}

class TokenLayer {
  private readonly figures = new Map<string, Figure>();
  private readonly glides = new Map<string, Glide>();
  private readonly halos: Strokes;
  private readonly faces: Container;
  private readonly names: Container;
  /** Where tokens stand, so that neighbours' names are kept from colliding. */
  private taken = new Set<number>();
  private pending = new Map<string, Space>();

  constructor(
    private readonly board: Surface,
    container: Container,
  ) {
    this.halos = container.addChild(new Strokes());
    this.faces = container.addChild(new Container({ sortableChildren: true }));
    this.names = container.addChild(new Container({ sortableChildren: true }));
  }

  /** Returns whether that changes anything. */
  followPending(): boolean {
    const before = this.pending;
    this.pending = pendingPlaces(this.board.client.link.state.getState().pending.values());
    return before.size + this.pending.size > 0;
  }

  followMove(before: TokenView, after: TokenView): void {
    const grid = this.board.client.ground?.grid;
    if (!grid || samePoint(before.at, after.at)) return;
    this.glides.delete(after.id);
    // One's own move has been shown at its end since it was sent.
    if (this.board.reducedMotion || this.pending.has(after.id) || before.scene !== after.scene) return;
    const trail =
      after.trail?.length && samePoint(after.trail[after.trail.length - 1], after.at) ? after.trail : [after.at];
    // A trail that starts far off was seen only in part: the token comes into view there.
    const way =
      trail.length > 1 && grid.distance(before.at, trail[0]) > 1 && !grid.gridless ? trail : [before.at, ...trail];
    this.glides.set(after.id, new Glide(way.map((at) => tokenCentre(grid, { at, size: after.size }))));
  }

  /** Returns whether a token is still on its way. */
  draw(now: number): boolean {
    const { client, view } = this.board;
    const { scene = "", selection, target } = client.ui.getState();
    const grid = client.ground?.grid;
    const tokens = client.records.on("tokens", scene);
    const turn = client.records.get("encounters", scene)?.turn;
    const selected = new Set(selection);
    this.taken = new Set(Array.from(tokens.values(), ({ at }) => spaceKey(at)));
    for (const id of this.figures.keys()) if (!grid || !tokens.has(id)) this.remove(id);
    for (const id of this.glides.keys()) if (!grid || !tokens.has(id)) this.glides.delete(id);
    for (const [id, token] of grid ? tokens : []) {
      const centre = this.centreOf(grid as Grid, token, now);
      const halo = {
        selected: selected.has(id),
        targeted: id === target,
        hasTurn: id === turn,
        pending: this.pending.has(id),
      };
      if (holds(grown(view, token.size + 1), centre)) this.place(token, centre, halo);
      else this.remove(id);
    }
    this.halos.finish();
    return this.glides.size > 0;
  }

  destroy(): void {
    for (const id of this.figures.keys()) this.remove(id);
    this.halos.destroy();
  }

  private centreOf(grid: Grid, token: TokenView, now: number): Point {
    const gliding = this.glides.get(token.id)?.at(now);
    if (!gliding) this.glides.delete(token.id);
    return gliding ?? tokenCentre(grid, { at: this.pending.get(token.id) ?? token.at, size: token.size });
  }

  private place(token: TokenView, centre: Point, halo: Halo): void {
    const { board } = this;
    const pixel = 1 / board.lens.pose.scale;
    const width = widthOf(board, token);
    const figure = this.figures.get(token.id) ?? { face: this.faces.addChild(new StampSprite(board.stamps)) };
    this.figures.set(token.id, figure);
    showFace(board, figure.face, token);
    figure.face.position.set(...centre);
    figure.face.alpha = halo.pending ? 0.6 : 1;
    figure.face.zIndex = depthOf(token);
    drawHalo(this.halos, centre, width, pixel, halo);

    const singledOut =
      halo.targeted || halo.hasTurn || (halo.selected && board.client.ui.getState().selection.length === 1);
    if (singledOut || width / pixel >= LEAST_NAMED_PIXELS) {
      figure.name ??= this.names.addChild(new StampSprite(board.stamps));
      const [column, row] = token.at;
      const flanked =
        this.taken.has(spaceKey([column - 1, row])) || this.taken.has(spaceKey([column + token.size, row]));
      showName(board, figure.name, token, singledOut ? Infinity : width + (flanked ? 0 : NAME_OVERHANG));
      figure.name.position.set(...board.sharp([centre[0], centre[1] + 0.47 * width + (NAME_HEIGHT / 2 - 1) * pixel]));
      figure.name.zIndex = singledOut ? 1 : 0;
    } else {
      figure.name?.destroy();
      figure.name = undefined;
    }
  }

  private remove(id: string): void {
    const figure = this.figures.get(id);
    figure?.face.destroy();
    figure?.name?.destroy();
    this.figures.delete(id);
  }
}

/** The tokens in view, with their names and halos. */
export const tokenLayer: Painter = (board, container) => {
  const { client } = board;
  const layer = new TokenLayer(board, container);
  const redraw = redrawer(board, (now) => layer.draw(now));
  layer.followPending();
  return stopAll(
    redraw.stop,
    onPicked(board, ({ selection, target }) => [client.ground, selection, target], redraw.request),
    onSceneChange(board, ({ collection, before, after }) => {
      if (collection === "tokens" && before && after) layer.followMove(before, after);
      if (collection === "tokens" || collection === "encounters") redraw.request();
    }),
    client.link.state.subscribe(() => layer.followPending() && redraw.request()),
    () => layer.destroy(),
  );
};
