import { lengthBetween } from "../map/plane";
import type { Point } from "../map/units";
import type { Camera } from "../table/presence";

export interface Modifiers {
  readonly shift: boolean;
  readonly alt: boolean;
  /** Ctrl, or Cmd on a Mac. */
  readonly mod: boolean;
}

export interface ToolPointer extends Modifiers {
  readonly at: Point;
  readonly touch: boolean;
  /** The length on the map of one screen pixel, for thresholds and snapping. */
  readonly pixel: number;
}

export interface ToolKey extends Modifiers {
  /** `KeyboardEvent.key` and `.code`. */
  readonly key: string;
  readonly code: string;
}

export const ARROWS: ReadonlyMap<string, Point> = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

/** A pointer that the keyboard moves. It works alike at any zoom. */
export function keyboardPointer(at: Point): ToolPointer {
  return { at, pixel: 0.02, touch: false, shift: false, alt: false, mod: false };
}

/** After its tool's `cancel`, it does nothing. */
export interface Drag<Preview = void> {
  move(pointer: ToolPointer): Preview;
  drop(pointer: ToolPointer): void;
}

/** How a tool answers plain events. It draws through `client.mark`, or gives a `Preview` to the tool that holds it. */
export interface ToolInput<Preview = void> {
  hover?(pointer: ToolPointer): Preview;
  click?(pointer: ToolPointer): void;
  /** Comes after the second `click`. */
  doubleClick?(pointer: ToolPointer): void;
  /** A press has strayed. If nothing takes it, the board pans. */
  drag?(press: ToolPointer): Drag<Preview> | undefined;
  /** Comes before any shortcut. Returns whether it used the key. */
  key?(key: ToolKey): boolean;
  /** Escape, a right click or a second finger. Returns whether there was something to cancel. */
  cancel?(): boolean;
}

export interface Tool extends ToolInput {
  readonly id: string;
  /** A CSS cursor. */
  readonly cursor?: string;
  /** The pointer has left the map. */
  leave?(): void;
  enter?(): void;
  exit?(): void;
}

/** How far a press may stray and still be a click, in pixels. */
export function clickRadius(touch: boolean): number {
  return touch ? 9 : 4;
}

/** Tells a click from a drag, for every tool and for the camera. */
export class Press {
  strayed = false;
  drag?: Drag;
  /** The moves before it strayed, which a pen still needs. */
  private readonly unsent: ToolPointer[] = [];

  constructor(
    readonly tool: Tool | undefined,
    private readonly start: ToolPointer,
  ) {}

  /** `pixels` is how far the pointer is from where it was pressed. */
  move(pointer: ToolPointer, pixels = lengthBetween(this.start.at, pointer.at) / pointer.pixel): void {
    this.unsent.push(pointer);
    if (!this.strayed) {
      if (pixels <= clickRadius(pointer.touch)) return;
      this.strayed = true;
      this.drag = this.tool?.drag?.(this.start);
    }
    for (const moved of this.unsent.splice(0)) this.drag?.move(moved);
  }

  release(pointer: ToolPointer): void {
    if (this.strayed) this.drag?.drop(pointer);
    else this.tool?.click?.(this.start);
  }
}

/** The board's camera, as tools and panels may use it. */
export interface CameraControl {
  current(): Camera;
  lookAt(centre: Point, spacesAcross?: number): void;
  /** Moves only if a point is off the screen or under a panel, and zooms out only if they can't all be seen otherwise. */
  bringIntoView(...points: [Point, ...Point[]]): void;
  zoomBy(factor: number): void;
  fit(): void;
  /** In CSS pixels from the window's top-left. */
  toScreen(point: Point): Point;
  toMap(screen: Point): Point;
}

/** Here, so that the board can know it without loading the GM's tool. */
export const FOG_TOOL = "fog";
