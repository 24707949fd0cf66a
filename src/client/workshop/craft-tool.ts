import type { StoreApi } from "zustand/vanilla";
import { lengthBetween } from "../../map/plane";
import type { Point } from "../../map/units";
import { isLayoutCollection } from "../../table/layout";
import type { Mark } from "../marks";
import type { TableClient } from "../table-client";
import type { Tool, ToolKey, ToolPointer } from "../tool";
import { type Bench, benchOf, type Craft, type Drag, ontoMap } from "./craft";

type Stage =
  | { readonly is: "idle" }
  | { readonly is: "pressing"; readonly press: ToolPointer }
  | { readonly is: "dragging"; readonly drag: Drag };

const IDLE: Stage = { is: "idle" };
const DRAG_PIXELS = { mouse: 4, touch: 8 };

/** How far each arrow key moves the crosshair. Half a space reaches both corners and centres. */
const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: [-0.5, 0],
  ArrowRight: [0.5, 0],
  ArrowUp: [0, -0.5],
  ArrowDown: [0, 0.5],
};
const CROSSHAIR_PIXEL = 0.02;

/**
 * Turns presses into a craft's clicks and drags: idle, pressing, dragging.
 * The keyboard does the same with a crosshair: arrows move it, Enter clicks, and Shift with an arrow starts a drag.
 */
export class CraftTool<Options> implements Tool {
  readonly cursor = "crosshair";
  private stage: Stage = IDLE;
  private pointer?: ToolPointer;
  private byKeyboard = false;
  private stops: (() => void)[] = [];

  constructor(
    readonly id: string,
    private readonly client: TableClient,
    /** What the tool's bar shows and sets. */
    readonly options: StoreApi<Options>,
    private readonly craftFor: (options: Options) => Craft,
    /** Drawn whichever craft is in hand. */
    private readonly backdrop: (bench: Bench) => Mark[] = () => [],
  ) {}

  private get craft(): Craft {
    return this.craftFor(this.options.getState());
  }

  enter(): void {
    this.client.select([]);
    this.stops = [
      this.options.subscribe(() => this.redraw()),
      this.client.ui.subscribe((now, before) => now.scene !== before.scene && this.redraw()),
      this.client.records.subscribe((changes) => {
        if (changes.some(({ collection }) => isLayoutCollection(collection))) this.redraw();
      }),
    ];
    this.redraw();
  }

  exit(): void {
    for (const stop of this.stops) stop();
    this.craft.cancel?.();
    this.pointer = undefined;
    this.byKeyboard = false;
    this.client.mark(this.id, []);
    this.preview([]);
  }

  down(pointer: ToolPointer): boolean {
    if (!benchOf(this.client)) return false;
    this.stage = { is: "pressing", press: pointer };
    this.move(pointer);
    return true;
  }

  move(pointer: ToolPointer): void {
    this.byKeyboard = false;
    this.follow(pointer);
  }

  up(pointer: ToolPointer): void {
    const bench = benchOf(this.client);
    if (bench && this.stage.is !== "idle") this.follow(pointer);
    const { stage } = this;
    this.stage = IDLE;
    if (bench && stage.is === "pressing") this.craft.click(bench, stage.press);
    if (bench && stage.is === "dragging") stage.drag.drop(pointer);
    this.pointer = pointer.touch ? undefined : pointer;
    this.redraw();
  }

  key(key: ToolKey): boolean {
    const bench = benchOf(this.client);
    if (!bench || key.mod) return false;
    const step = ARROWS[key.key];
    if (step) {
      this.stepCrosshair(bench, step, key.shift);
      return true;
    }
    if (key.key === "Enter" && this.byKeyboard && this.pointer) {
      if (this.stage.is === "idle") this.stage = { is: "pressing", press: this.pointer };
      this.up(this.pointer);
      return true;
    }
    const used = this.stage.is === "idle" && (this.craft.key?.(bench, key) ?? false);
    if (used) this.redraw();
    return used;
  }

  cancel(): boolean {
    const cancelled = this.stage.is !== "idle" || (this.craft.cancel?.() ?? false);
    this.stage = IDLE;
    if (!this.byKeyboard) this.pointer = undefined;
    this.redraw();
    return cancelled;
  }

  private stepCrosshair(bench: Bench, [dx, dy]: Point, dragging: boolean): void {
    const { camera } = this.client;
    const start = this.pointer?.at ?? camera?.current().centre ?? [0, 0];
    const [x, y] = start.map((value) => Math.round(value * 2) / 2);
    const pointerAt = (at: Point): ToolPointer => ({
      at: ontoMap(bench.ground, at),
      pixel: CROSSHAIR_PIXEL,
      touch: false,
      shift: false,
      alt: false,
      mod: false,
    });
    if (dragging && this.stage.is === "idle") this.stage = { is: "pressing", press: pointerAt([x, y]) };
    const pointer = pointerAt([x + dx, y + dy]);
    this.byKeyboard = true;
    this.follow(pointer);
    camera?.bringIntoView(pointer.at);
  }

  private follow(pointer: ToolPointer): void {
    const bench = benchOf(this.client);
    this.pointer = pointer;
    if (bench && this.stage.is === "pressing") {
      const { press } = this.stage;
      const pixels = lengthBetween(press.at, pointer.at) / pointer.pixel;
      if (pixels > DRAG_PIXELS[pointer.touch ? "touch" : "mouse"]) {
        this.stage = { is: "dragging", drag: this.craft.drag(bench, press) };
      }
    }
    this.redrawPointer(bench);
  }

  private redraw(): void {
    const bench = benchOf(this.client);
    this.client.mark(this.id, bench ? [...this.backdrop(bench), ...this.craft.marks(bench)] : []);
    this.redrawPointer(bench);
  }

  private redrawPointer(bench: Bench | undefined): void {
    const { pointer, stage } = this;
    if (!bench || !pointer) {
      this.preview([]);
      return;
    }
    const marks = stage.is === "dragging" ? stage.drag.move(pointer) : this.craft.hover(bench, pointer);
    const crosshair: Mark = { kind: "handle", at: pointer.at, ink: "accent", shape: "cross" };
    this.preview(this.byKeyboard ? [...marks, crosshair] : marks);
  }

  private preview(marks: readonly Mark[]): void {
    this.client.mark(`${this.id}-preview`, marks);
  }
}
