import { createStore } from "zustand/vanilla";
import { holds, middleOf, pictureBox } from "../../map/box";
import { createGrid } from "../../map/grid";
import { SCENE_LIMITS } from "../../map/limits";
import { fitToPicture, gridOver, type PictureGrid } from "../../map/picture-grid";
import { lengthBetween } from "../../map/plane";
import { type Scale, scaleFrom } from "../../map/scale";
import type { GridKind, Picture } from "../../map/scene";
import type { Point } from "../../map/units";
import { clamp } from "../../numbers";
import type { Mark } from "../marks";
import { stopAll, type TableClient } from "../table-client";
import { ARROWS, type Drag, type Tool, type ToolKey, type ToolPointer } from "../tool";
import { SELECT_TOOL } from "../ui-state";
import { gridLines } from "./grid-lines";

export const ALIGN_TOOL = "align-grid";

/** The grid being tried, in the picture's pixels. */
export interface Draft extends Scale {
  readonly kind: GridKind;
  readonly pixels: number;
  /** A corner of a space. Dragging it moves the grid, and a change of size leaves it still. */
  readonly pin: Point;
  /** From the pin to another corner, in spaces. Dragging that one sizes the grid. */
  readonly reach: Point;
}

/** The likeliest grids of one picture. */
interface Offered {
  readonly picture: string;
  readonly guesses: readonly PictureGrid[];
}

/** Spaces across the screen at which printed lines can be told from the preview's. */
const CLOSE_UP = 14;
const GRAB_PIXELS = { mouse: 14, touch: 26 };

const plus = (a: Point, b: Point, times = 1): Point => [a[0] + b[0] * times, a[1] + b[1] * times];
/** From one point to another, in spaces of so many pixels. */
const spacesBetween = (from: Point, to: Point, pixels: number): Point => plus([0, 0], plus(to, from, -1), 1 / pixels);
const toMap = ({ origin, pixels }: Pick<Picture, "origin" | "pixels">, point: Point): Point =>
  plus(origin, point, 1 / pixels);
const toPicture = ({ origin, pixels }: Picture, point: Point): Point => plus([0, 0], plus(point, origin, -1), pixels);

/** From a space's centre to its corners, in spaces. */
function outlineOf(kind: GridKind): Point[] {
  const grid = createGrid({ kind, columns: 1, rows: 1, feet: 5 });
  return grid.corners([0, 0]).map((corner) => plus(corner, grid.centre([0, 0]), -1));
}

export function gridOf({ kind, pixels, pin }: Draft): PictureGrid {
  return { kind, pixels, centre: plus(pin, outlineOf(kind)[0], -pixels) };
}

/** The first corner of the space under a point. */
function cornerNear({ kind, pixels, centre }: PictureGrid, point: Point): Point {
  const grid = createGrid({ kind, columns: 1, rows: 1, feet: 5 });
  const home = grid.centre([0, 0]);
  const [corner] = outlineOf(kind);
  const spot = plus(plus(home, plus(point, centre, -1), 1 / pixels), corner, -1);
  return plus(centre, plus(plus(grid.centre(grid.spaceAt(spot)), home, -1), corner), pixels);
}

/** The sizes of space that keep a picture's grid within the limits. */
export function sizeRange({ width, height }: Picture): { min: number; max: number } {
  const longest = Math.max(width, height);
  return { min: Math.max(2, Math.ceil((1.16 * longest) / SCENE_LIMITS.spacesAcross)), max: Math.max(2, longest) };
}

/** Lays a new grid over a scene's picture by two handles, and changes nothing until it is applied. */
export class AlignTool implements Tool {
  readonly id = ALIGN_TOOL;
  readonly cursor = "crosshair";
  readonly state = createStore<{ readonly draft?: Draft; readonly offered?: Offered }>(() => ({}));
  /** While a handle is dragged: the draft as it was. */
  private before?: Draft;
  private stopWatching?: () => void;
  private moved = false;

  constructor(private readonly client: TableClient) {}

  get picture(): Picture | undefined {
    return this.client.scene?.picture;
  }

  enter(): void {
    const { scene } = this.client;
    if (!scene?.picture) return;
    const [view, box] = [this.client.camera?.current(), pictureBox(scene.picture)];
    if (view && (!holds(box, view.centre) || view.spacesAcross > Math.max(box.right - box.left, CLOSE_UP)))
      this.client.camera?.lookAt(middleOf(box), CLOSE_UP);
    else if (view && view.spacesAcross > CLOSE_UP) this.client.camera?.lookAt(view.centre, CLOSE_UP);
    this.lay(gridOver(scene.grid.kind, scene.picture), scene.grid);
    this.moved = false;
    const leaveIfChanged = (): void => {
      if (this.client.scene?.id !== scene.id || this.picture?.id !== scene.picture?.id)
        this.client.pickTool(SELECT_TOOL);
    };
    this.stopWatching = stopAll(
      this.client.ui.subscribe(leaveIfChanged),
      this.client.records.subscribe(leaveIfChanged),
    );
  }

  exit(): void {
    this.stopWatching?.();
    this.state.setState({ draft: undefined });
    this.client.mark(ALIGN_TOOL, []);
  }

  /** Brings both handles out from under the bar. */
  showHandles(): void {
    const { draft } = this.state.getState();
    const { picture } = this;
    if (!draft || !picture) return;
    this.client.camera?.bringIntoView(
      toMap(picture, draft.pin),
      toMap(picture, plus(draft.pin, draft.reach, draft.pixels)),
    );
  }

  offer(picture: string, guesses: readonly PictureGrid[]): void {
    this.state.setState({ offered: { picture, guesses } });
  }

  /** Starts afresh from this grid, with both handles near the middle of the screen. */
  lay(grid: PictureGrid, scale: Scale = this.state.getState().draft ?? { feet: 5 }): void {
    const { picture } = this;
    if (!picture) return;
    const camera = this.client.camera?.current();
    const [x, y] = camera ? toPicture(picture, camera.centre) : [picture.width / 2, picture.height / 2];
    const middle: Point = [clamp(x, 0, picture.width), clamp(y, 0, picture.height)];
    const pin = cornerNear(grid, plus(middle, [-1, -1], grid.pixels));
    const reach = spacesBetween(pin, cornerNear(grid, plus(pin, [3, 3], grid.pixels)), grid.pixels);
    this.show({ kind: grid.kind, pixels: grid.pixels, ...scaleFrom(scale), pin, reach });
  }

  change(patch: Partial<Draft>): void {
    const { draft } = this.state.getState();
    if (!draft) return;
    const [next, moved] = [{ ...draft, ...patch }, this.moved];
    if (next.kind === draft.kind) this.show(next);
    else this.lay(gridOf(next));
    this.moved = moved || Object.keys(patch).some((key) => !["feet", "unit", "reach"].includes(key));
  }

  async apply(): Promise<void> {
    const { draft } = this.state.getState();
    const { scene } = this.client;
    if (!draft || !scene?.picture) return;
    const { columns, rows, pixels, origin } = fitToPicture(gridOf(draft), scene.picture);
    // A change of scale alone leaves the spaces exactly as they are.
    const spaces = this.moved ? { kind: draft.kind, columns, rows } : scene.grid;
    const grid = { kind: spaces.kind, columns: spaces.columns, rows: spaces.rows, ...scaleFrom(draft) };
    const picture = this.moved ? { ...scene.picture, pixels, origin } : scene.picture;
    const reply = await this.client.run({ type: "regrid-scene", scene: scene.id, grid, picture });
    if (reply.ok) this.client.pickTool(SELECT_TOOL);
  }

  drag({ at, touch, pixel }: ToolPointer): Drag | undefined {
    const [{ draft }, { picture }] = [this.state.getState(), this];
    if (!draft || !picture) return undefined;
    const handles = { pin: draft.pin, reach: plus(draft.pin, draft.reach, draft.pixels) };
    const away = (handle: keyof typeof handles): number => lengthBetween(toMap(picture, handles[handle]), at);
    const handle = away("pin") <= away("reach") ? "pin" : "reach";
    if (away(handle) > GRAB_PIXELS[touch ? "touch" : "mouse"] * pixel) return undefined;
    const { pin, reach } = draft;
    const grip = plus(handles[handle], toPicture(picture, at), -1);
    const move = (pointer: ToolPointer): void => {
      if (!this.before) return;
      const point = plus(toPicture(picture, pointer.at), grip);
      const [x, y] = plus(point, pin, -1);
      const pixels = (x * reach[0] + y * reach[1]) / (reach[0] ** 2 + reach[1] ** 2);
      this.change(handle === "pin" ? { pin: point } : { pixels });
    };
    this.before = draft;
    return { move, drop: () => this.letGo() };
  }

  private letGo(): Draft | undefined {
    const { before } = this;
    this.before = undefined;
    return before;
  }

  /** The further the sizing handle is from the pin, the finer it sizes. */
  click({ at }: ToolPointer): void {
    const [{ draft }, { picture }] = [this.state.getState(), this];
    if (!draft || !picture) return;
    const reach = spacesBetween(draft.pin, cornerNear(gridOf(draft), toPicture(picture, at)), draft.pixels);
    if (Math.hypot(...reach) > 0.5) this.change({ reach });
  }

  key({ key, shift }: ToolKey): boolean {
    const { draft } = this.state.getState();
    if (!draft || this.before) return false;
    const nudge = ARROWS.get(key);
    if (key === "Enter") void this.apply();
    else if (key === "Escape") this.client.pickTool(SELECT_TOOL);
    else if (nudge) this.change({ pin: plus(draft.pin, nudge, shift ? 10 : 1) });
    else return false;
    return true;
  }

  cancel(): boolean {
    const before = this.letGo();
    if (before) this.show(before);
    return before !== undefined;
  }

  private show(wanted: Draft): void {
    const { picture } = this;
    if (!picture) return;
    const { min, max } = sizeRange(picture);
    const draft = { ...wanted, pixels: clamp(wanted.pixels, min, max) };
    this.moved = true;
    this.state.setState({ draft });

    const fit = fitToPicture(gridOf(draft), picture);
    const grid = createGrid({ ...draft, columns: fit.columns, rows: fit.rows });
    const onBoard = (point: Point): Point => toMap(picture, toPicture({ ...picture, ...fit }, point));
    const [pin, reach] = [draft.pin, plus(draft.pin, draft.reach, draft.pixels)];
    const lines = gridLines(grid, grid.spaceAt(toMap(fit, reach)));
    this.client.mark(ALIGN_TOOL, [
      ...lines.map((line): Mark => ({ kind: "line", points: line.map(onBoard), ink: "accent", width: 1 })),
      { kind: "handle", at: toMap(picture, pin), ink: "good", shape: "square" },
      { kind: "handle", at: toMap(picture, reach), ink: "good", shape: "dot" },
      { kind: "label", at: toMap(picture, pin), text: "Move", ink: "good" },
      { kind: "label", at: toMap(picture, reach), text: "Size", ink: "good" },
    ]);
  }
}
