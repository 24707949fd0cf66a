import { createStore, type StoreApi } from "zustand/vanilla";
import { Cells } from "../../los/sight/cells";
import { addStroke } from "../../los/sight/raster";
import { outlinesOf } from "../../los/sight/trace";
import { holds, mapBox } from "../../map/box";
import type { Ground } from "../../map/ground";
import { lengthBetween } from "../../map/plane";
import { rectangle } from "../../map/segments";
import type { Point } from "../../map/units";
import { BRUSH_LIMITS, cellsOfShape, type FogShape } from "../../table/sight/fog/strokes";
import type { Mark } from "../marks";
import type { TableClient } from "../table-client";
import { type Drag, FOG_TOOL, type Tool, type ToolKey, type ToolPointer } from "../tool";

export interface FogOptions {
  readonly reveal: boolean;
  readonly shape: FogShape["kind"];
  /** The brush's width, in spaces. */
  readonly width: number;
}

/** A rectangle thinner than this, in screen pixels, is none. */
const LEAST_SIDE = 4;
/** How near to a grid line, in screen pixels, a rectangle's side is drawn to it. */
const SNAP = 12;

/** Reveals or hides ground by brush, rectangle or room. Shift does the opposite of what is chosen. */
export class FogTool implements Tool {
  readonly id = FOG_TOOL;
  readonly cursor = "crosshair";
  readonly options: StoreApi<FogOptions> = createStore<FogOptions>(() => ({ reveal: true, shape: "brush", width: 3 }));
  /** Where the press has been, while it lasts. */
  private stroke?: Point[];
  /** What the brush has passed over in this press. */
  private swept?: Cells;
  /** The last room pointed at, which is good until the walls change. */
  private room?: { ground: Ground; version: number; cells: Cells; outlines: Point[][] };

  constructor(private readonly client: TableClient) {}

  click(pointer: ToolPointer): void {
    if (this.options.getState().shape === "room") this.send({ kind: "room", at: pointer.at }, pointer);
    else this.drag(pointer)?.drop(pointer);
  }

  drag(press: ToolPointer): Drag | undefined {
    if (this.options.getState().shape === "room") return undefined;
    this.stroke = [this.placed(press)];
    this.swept = undefined;
    return { move: (pointer) => this.hover(pointer), drop: (pointer) => this.drop(pointer) };
  }

  hover(pointer: ToolPointer): void {
    const { stroke } = this;
    const { shape, width } = this.options.getState();
    const at = this.placed(pointer);
    if (stroke && shape === "rectangle") stroke[1] = at;
    else if (stroke && lengthBetween(stroke[stroke.length - 1], at) >= width / 8) {
      if (stroke.push(at) === BRUSH_LIMITS.points) {
        this.send({ kind: "brush", points: stroke, radius: width / 2 }, pointer);
        this.stroke = [at];
      }
    }
    this.show(pointer);
  }

  private drop(pointer: ToolPointer): void {
    const { stroke } = this;
    const { shape, width } = this.options.getState();
    const at = this.placed(pointer);
    this.cancel();
    if (!stroke) return;
    if (shape === "brush") this.send({ kind: "brush", points: [...stroke, at], radius: width / 2 }, pointer);
    else if (Math.min(Math.abs(at[0] - stroke[0][0]), Math.abs(at[1] - stroke[0][1])) >= LEAST_SIDE * pointer.pixel) {
      this.send({ kind: "rectangle", from: stroke[0], to: at }, pointer);
    }
  }

  /** Without a pointer, Enter works on what is at the middle of the view. */
  key(key: ToolKey): boolean {
    const at = this.client.camera?.current().centre;
    if (key.key !== "Enter" || !at) return false;
    const { shape, width } = this.options.getState();
    const [from, to] = [-width / 2, width / 2].map((by): Point => [at[0] + by, at[1] + by]);
    const shapes: Record<FogShape["kind"], FogShape> = {
      brush: { kind: "brush", points: [at], radius: width / 2 },
      rectangle: { kind: "rectangle", from, to },
      room: { kind: "room", at },
    };
    this.send(shapes[shape], key);
    return true;
  }

  cancel(): boolean {
    const drawing = this.stroke !== undefined;
    this.stroke = undefined;
    this.client.mark(FOG_TOOL, []);
    return drawing;
  }

  exit(): void {
    this.room = undefined;
    this.swept = undefined;
  }

  private placed({ at, alt, pixel }: ToolPointer): Point {
    if (alt || this.options.getState().shape !== "rectangle" || this.client.scene?.grid.kind !== "square") return at;
    const snapped = (length: number): number =>
      Math.abs(Math.round(length) - length) <= SNAP * pixel ? Math.round(length) : length;
    return [snapped(at[0]), snapped(at[1])];
  }

  private send(shape: FogShape, { shift }: { shift: boolean }): void {
    const scene = this.client.scene?.id;
    if (scene)
      void this.client.run({ type: "paint-fog", scene, reveal: this.options.getState().reveal !== shift, shape });
  }

  private roomAt(ground: Ground, at: Point): Point[][] {
    if (!holds(mapBox(ground.grid), at)) return [];
    const { room } = this;
    if (room?.ground === ground && room.version === ground.version && room.cells.holds(at)) return room.outlines;
    const cells = cellsOfShape(ground, { kind: "room", at });
    this.room = { ground, version: ground.version, cells, outlines: outlinesOf(cells) };
    return this.room.outlines;
  }

  private show(pointer: ToolPointer): void {
    const { stroke, client } = this;
    const { ground } = client;
    if (!ground) return;
    const { shape, width, reveal } = this.options.getState();
    const ink = reveal !== pointer.shift ? "good" : "bad";
    const edges = (outlines: Point[][]): Mark[] => outlines.map((points) => ({ kind: "polygon", points, ink }));
    const marks: Mark[] = [];
    if (shape === "room") marks.push(...edges(this.roomAt(ground, pointer.at)));
    else if (shape === "brush") {
      if (stroke) {
        this.swept ??= Cells.over(mapBox(ground.grid));
        addStroke(this.swept, stroke.at(-2) ?? stroke[0], stroke[stroke.length - 1], width / 2);
        marks.push(...edges(outlinesOf(this.swept)));
      }
      marks.push({ kind: "circle", at: pointer.at, radius: width / 2, ink, filled: true });
    } else if (stroke) {
      const points = rectangle({ from: stroke[0], to: this.placed(pointer) });
      marks.push({ kind: "polygon", points, ink, filled: true });
    }
    client.mark(FOG_TOOL, marks);
  }
}
