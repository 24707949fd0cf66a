import type { StoreApi } from "zustand/vanilla";
import type { Point } from "../../map/units";
import { isLayoutCollection } from "../../table/records/layout";
import type { Mark } from "../marks";
import type { TableClient } from "../table-client";
import { ARROWS, type Drag, keyboardPointer, type Tool, type ToolKey, type ToolPointer } from "../tool";
import { type EditedScene, type EditMode, editedSceneOf, ontoMap } from "./edit-mode";

/**
 * Hands the pointer to the mode that the options choose, and keeps its marks true as the scene changes.
 * The keyboard has a crosshair: arrows move it, Enter clicks, and Shift with an arrow starts a drag.
 */
export class EditTool<Options> implements Tool {
  readonly cursor = "crosshair";
  private lastMode?: EditMode;
  private dragged?: Drag<Mark[]>;
  private pointer?: ToolPointer;
  private byKeyboard = false;
  private stops: (() => void)[] = [];

  constructor(
    readonly id: string,
    private readonly client: TableClient,
    /** What the tool's bar shows and sets. */
    readonly options: StoreApi<Options>,
    private readonly modeFor: (edited: EditedScene) => EditMode,
    /** Drawn in every mode. */
    private readonly backdrop: (edited: EditedScene) => Mark[] = () => [],
  ) {}

  private get mode(): EditMode | undefined {
    const edited = editedSceneOf(this.client);
    if (edited) this.lastMode = this.modeFor(edited);
    return edited && this.lastMode;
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
    this.lastMode?.cancel?.();
    this.pointer = undefined;
    this.byKeyboard = false;
    this.client.mark(this.id, []);
    this.redrawPointer();
  }

  hover(pointer: ToolPointer): void {
    this.byKeyboard = false;
    this.pointer = pointer;
    this.redrawPointer();
  }

  click(pointer: ToolPointer): void {
    const { dragged, mode } = this;
    this.dragged = undefined;
    // While the keyboard holds a drag, this ends it.
    if (dragged && mode) dragged.drop(pointer);
    else mode?.click?.(pointer);
    this.pointer = pointer.touch ? undefined : pointer;
    this.redraw();
  }

  drag(press: ToolPointer): Drag | undefined {
    this.dragged = this.mode?.drag?.(press);
    return (
      this.dragged && { move: (pointer) => this.hover(pointer), drop: (pointer) => this.dragged && this.click(pointer) }
    );
  }

  key(key: ToolKey): boolean {
    const edited = editedSceneOf(this.client);
    if (!edited || key.mod) return false;
    const step = ARROWS.get(key.key);
    if (step) this.stepCrosshair(edited, step, key.shift);
    else if (key.key === "Enter" && this.byKeyboard && this.pointer) this.click(this.pointer);
    else if (!this.dragged && this.mode?.key?.(key)) this.redraw();
    else return false;
    return true;
  }

  cancel(): boolean {
    const cancelled = this.dragged !== undefined || (this.lastMode?.cancel?.() ?? false);
    this.dragged = undefined;
    if (!this.byKeyboard) this.pointer = undefined;
    this.redraw();
    return cancelled;
  }

  /** Half a space at a time, which reaches both corners and centres. */
  private stepCrosshair({ ground }: EditedScene, [dx, dy]: Point, dragging: boolean): void {
    const { camera } = this.client;
    const start = this.pointer?.at ?? camera?.current().centre ?? [0, 0];
    const [x, y] = start.map((value) => Math.round(value * 2) / 2);
    if (dragging && !this.dragged) this.drag(keyboardPointer(ontoMap(ground, [x, y])));
    this.pointer = keyboardPointer(ontoMap(ground, [x + dx / 2, y + dy / 2]));
    this.byKeyboard = true;
    this.redrawPointer();
    camera?.bringIntoView(this.pointer.at);
  }

  private redraw(): void {
    const edited = editedSceneOf(this.client);
    this.client.mark(this.id, edited ? [...this.backdrop(edited), ...(this.mode?.marks?.() ?? [])] : []);
    this.redrawPointer();
  }

  private redrawPointer(): void {
    const { pointer, mode } = this;
    const marks = (mode && pointer && (this.dragged?.move(pointer) ?? mode.hover?.(pointer))) ?? [];
    if (mode && pointer && this.byKeyboard)
      marks.push({ kind: "handle", at: pointer.at, ink: "accent", shape: "cross" });
    this.client.mark(`${this.id}-preview`, marks);
  }
}
