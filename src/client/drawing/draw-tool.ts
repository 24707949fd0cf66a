import { createStore } from "zustand/vanilla";
import { SCENE_LIMITS } from "../../map/limits";
import { distanceToSegment, lengthBetween, pointAlong } from "../../map/plane";
import type { Drawing } from "../../map/scene";
import type { Point } from "../../map/units";
import { newId } from "../../sync/new-id";
import type { Ink, Mark } from "../marks";
import type { TableClient } from "../table-client";
import { type Drag, keyboardPointer, type Tool, type ToolKey, type ToolPointer } from "../tool";
import { outlineOf, touches } from "./drawings";
import { pointOfInterest, stepped } from "./keyboard-point";

export const TEXT_DIALOG = "sketch-text";
/** In pixels. */
const ERASER_RADIUS = 10;
const LEAST_SHAPE = 4;
const PEN_TOLERANCE = 0.4;

export interface DrawOptions {
  readonly nib: Drawing["kind"] | "eraser";
  readonly color: string;
  /** In spaces. */
  readonly width: number;
  readonly filled: boolean;
  /** For a GM: whether drawings go to the layout, which no player gets. */
  readonly secret: boolean;
}

function rounded([x, y]: Point): Point {
  return [Math.round(x * 1000) / 1000, Math.round(y * 1000) / 1000];
}

/** Pen, shapes, text and eraser. One gesture is one undo step. */
export class DrawTool implements Tool {
  readonly id = "draw";
  readonly cursor = "crosshair";
  readonly options = createStore<DrawOptions>(() => ({
    nib: "pen",
    color: "#d9382f",
    width: 0.07,
    filled: false,
    secret: false,
  }));
  private gesture?: Drag;
  private keyboardNib?: Point;
  private textPlace?: Point;

  constructor(private readonly client: TableClient) {}

  /** Whether the GM has stopped this person from drawing. */
  get locked(): boolean {
    const { records, scene, isGm } = this.client;
    return !isGm && records.get("sceneStates", scene?.id ?? "")?.sketchLocked === true;
  }

  click(pointer: ToolPointer): void {
    if (!this.askForText(pointer.at)) this.drag(pointer)?.drop(pointer);
  }

  drag(pointer: ToolPointer): Drag | undefined {
    const { nib } = this.options.getState();
    if (nib === "text" || this.locked || !this.client.scene) return undefined;
    this.gesture = nib === "eraser" ? this.erasing(pointer.at) : this.stroking(nib, pointer.at);
    this.gesture.move(pointer);
    return { move: (to) => this.gesture?.move(to), drop: (to) => this.drop(to) };
  }

  private drop(pointer: ToolPointer): void {
    const { gesture } = this;
    gesture?.move(pointer);
    this.cancel();
    gesture?.drop(pointer);
  }

  private stroking(nib: Drawing["kind"], start: Point): Drag {
    const points = [rounded(start)];
    return {
      move: ({ at, pixel, shift }) => {
        if (nib === "pen") extendStroke(points, rounded(at), pixel);
        else points[1] = rounded(shift && nib !== "line" ? squared(points[0], at) : at);
        const drawing = this.drawing(nib, points);
        const [ink, width] = [drawing.color as Ink, drawing.width / pixel];
        this.client.mark(this.id, [{ kind: "line", points: [...outlineOf(drawing)], ink, width }]);
      },
      drop: ({ pixel }) => {
        if (nib === "pen" || lengthBetween(points[0], points[1]) >= LEAST_SHAPE * pixel)
          this.add(this.drawing(nib, points));
      },
    };
  }

  /** Without a pointer, Enter puts the nib down, arrows move it, and Enter lifts it. */
  key(key: ToolKey): boolean {
    const pointerAt = (at: Point): ToolPointer => ({ ...keyboardPointer(at), shift: key.shift });
    const [nib, grid] = [this.keyboardNib, this.client.ground?.grid];
    const next = nib && grid && stepped(grid, nib, key);
    if (next) {
      this.keyboardNib = next;
      this.gesture?.move(pointerAt(next));
      return true;
    }
    const at = key.key === "Enter" ? (nib ?? pointOfInterest(this.client)) : undefined;
    if (!at) return false;
    if (nib) this.drop(pointerAt(at));
    else if (this.drag(pointerAt(at))) this.keyboardNib = at;
    else return this.askForText(at);
    return true;
  }

  cancel(): boolean {
    const had = this.gesture !== undefined;
    this.gesture = undefined;
    this.keyboardNib = undefined;
    this.client.mark(this.id, []);
    return had;
  }

  /** Answers the text dialog. */
  write(text: string): void {
    const at = this.textPlace;
    this.textPlace = undefined;
    if (at && text.trim()) this.add({ ...this.drawing("text", [at]), text: text.trim() });
  }

  /** The shared sketch, or the GM's private drawings while those are in hand. */
  clear(): void {
    const collection = this.secret ? "privateDrawings" : "drawings";
    this.remove([...this.client.onBoard(collection).keys()]);
  }

  private get secret(): boolean {
    return this.client.isGm && this.options.getState().secret;
  }

  private askForText(at: Point | undefined): boolean {
    if (!at || this.options.getState().nib !== "text" || this.locked || !this.client.scene) return false;
    this.textPlace = rounded(at);
    this.client.openDialog(TEXT_DIALOG);
    return true;
  }

  private drawing(kind: Drawing["kind"], points: Point[]): Drawing {
    const { color, width, filled } = this.options.getState();
    return { kind, points, color, width, ...(filled && kind !== "line" && kind !== "text" && { filled }) };
  }

  private add(drawing: Drawing): void {
    const { client } = this;
    const [scene, seat, id] = [client.scene?.id, client.you?.id, newId()];
    if (!scene || !seat) return;
    if (this.secret) client.editLayout([{ collection: "privateDrawings", id, after: { ...drawing, scene } }]);
    else client.editSketch([{ collection: "drawings", id, after: { ...drawing, scene, seat } }]);
  }

  private remove(ids: readonly string[]): void {
    if (this.secret) this.client.editLayout(ids.map((id) => ({ collection: "privateDrawings", id, after: undefined })));
    else this.client.editSketch(ids.map((id) => ({ collection: "drawings", id, after: undefined })));
  }

  /** Catches all that the eraser passed over since it was last seen, however fast it went. */
  private erasing(start: Point): Drag {
    const caught = new Map<string, Mark>();
    let last = start;
    const move = ({ at, pixel }: ToolPointer): void => {
      const { isGm, you } = this.client;
      const radius = ERASER_RADIUS * pixel;
      const steps = Math.max(Math.ceil(lengthBetween(last, at) / radius), 1);
      const way = Array.from({ length: steps }, (_, step) => pointAlong(last, at, (step + 1) / steps));
      last = at;
      for (const [id, drawing] of this.client.onBoard(this.secret ? "privateDrawings" : "drawings")) {
        const mayErase = isGm || ("seat" in drawing && drawing.seat === you?.id);
        if (mayErase && !caught.has(id) && touches(drawing, way, radius))
          caught.set(id, { kind: "line", points: outlineOf(drawing), ink: "muted", dashed: true });
      }
      this.client.mark(this.id, [...caught.values(), { kind: "circle", at, radius, ink: "muted" }]);
    };
    return { move, drop: () => this.remove([...caught.keys()]) };
  }
}

function squared([x, y]: Point, [toX, toY]: Point): Point {
  const side = Math.max(Math.abs(toX - x), Math.abs(toY - y));
  return [x + (toX < x ? -side : side), y + (toY < y ? -side : side)];
}

/** Keeps only the points at which the stroke bends. One that outgrows the limit is thinned, not cut short. */
function extendStroke(points: Point[], next: Point, pixel: number): void {
  const [before, last] = [points.at(-2), points[points.length - 1]];
  if (lengthBetween(last, next) < 2 * pixel) return;
  const straight = before && distanceToSegment(last, before, next) < PEN_TOLERANCE * pixel;
  if (straight && lengthBetween(before, next) < 24 * pixel) points.pop();
  if (points.length >= SCENE_LIMITS.drawingPoints)
    points.splice(0, points.length, ...points.filter((_, index) => index % 2 === 0));
  points.push(next);
}
