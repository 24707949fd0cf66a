import { createStore } from "zustand/vanilla";
import { SCENE_LIMITS } from "../../map/limits";
import { distanceToSegment, lengthBetween, pointAlong } from "../../map/plane";
import type { Drawing } from "../../map/scene";
import type { Point } from "../../map/units";
import { newId } from "../../sync/new-id";
import type { Mark } from "../marks";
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

type Gesture =
  | { readonly kind: "drawing"; readonly nib: Drawing["kind"]; readonly points: Point[] }
  | { readonly kind: "erasing"; readonly caught: Map<string, Drawing>; last: Point };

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
  private gesture?: Gesture;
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
    this.gesture =
      nib === "eraser"
        ? { kind: "erasing", caught: new Map(), last: pointer.at }
        : { kind: "drawing", nib, points: [rounded(pointer.at)] };
    this.move(pointer);
    return { move: (to) => this.move(to), drop: (to) => this.drop(to) };
  }

  private move({ at, pixel, shift }: ToolPointer): void {
    const { gesture } = this;
    if (gesture?.kind === "erasing") this.sweep(gesture, at, ERASER_RADIUS * pixel);
    if (gesture?.kind !== "drawing") return;
    const { nib, points } = gesture;
    if (nib === "pen") extendStroke(points, rounded(at), pixel);
    else points[1] = rounded(shift && nib !== "line" ? squared(points[0], at) : at);
    const drawing = this.drawing(nib, points);
    const ink = drawing.color as `#${string}`;
    this.client.mark(this.id, [{ kind: "line", points: [...outlineOf(drawing)], ink, width: drawing.width / pixel }]);
  }

  private drop(pointer: ToolPointer): void {
    this.move(pointer);
    const { gesture } = this;
    this.cancel();
    if (gesture?.kind === "erasing") this.remove([...gesture.caught.keys()]);
    if (gesture?.kind !== "drawing") return;
    const { nib, points } = gesture;
    if (nib === "pen" || lengthBetween(points[0], points[1]) >= LEAST_SHAPE * pointer.pixel)
      this.add(this.drawing(nib, points));
  }

  /** Without a pointer, Enter puts the nib down, arrows move it, and Enter lifts it. */
  key(key: ToolKey): boolean {
    const pointerAt = (at: Point): ToolPointer => ({ ...keyboardPointer(at), shift: key.shift });
    const [nib, grid] = [this.keyboardNib, this.client.ground?.grid];
    const next = nib && grid && stepped(grid, nib, key);
    if (next) {
      this.keyboardNib = next;
      this.move(pointerAt(next));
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
  private sweep(gesture: Extract<Gesture, { kind: "erasing" }>, to: Point, radius: number): void {
    const { records, scene, isGm, you } = this.client;
    const steps = Math.max(Math.ceil(lengthBetween(gesture.last, to) / radius), 1);
    const way = Array.from({ length: steps }, (_, step) => pointAlong(gesture.last, to, (step + 1) / steps));
    gesture.last = to;
    for (const [id, drawing] of records.on(this.secret ? "privateDrawings" : "drawings", scene?.id ?? "")) {
      const mayErase = isGm || ("seat" in drawing && drawing.seat === you?.id);
      if (mayErase && !gesture.caught.has(id) && touches(drawing, way, radius)) gesture.caught.set(id, drawing);
    }
    const doomed = Array.from(
      gesture.caught.values(),
      (one): Mark => ({ kind: "line", points: outlineOf(one), ink: "muted", dashed: true }),
    );
    this.client.mark(this.id, [...doomed, { kind: "circle", at: to, radius, ink: "muted" }]);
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
