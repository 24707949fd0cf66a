import type { Point } from "../map/units";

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

/** A small state machine that takes plain events, and draws through `client.mark`. */
export interface Tool {
  readonly id: string;
  /** A CSS cursor. */
  readonly cursor?: string;
  enter?(): void;
  exit?(): void;
  /** Returns whether it takes the drag that may follow. If not, the board pans, and a press that stays put is a `tap`. */
  down?(pointer: ToolPointer): boolean;
  /** While a taken press lasts, and on hover. */
  move?(pointer: ToolPointer): void;
  up?(pointer: ToolPointer): void;
  tap?(pointer: ToolPointer): void;
  doubleTap?(pointer: ToolPointer): void;
  /** Comes before any shortcut. Returns whether it used the key. */
  key?(key: ToolKey): boolean;
  /** Escape, a right click or a second finger. Returns whether there was something to cancel. */
  cancel?(): boolean;
}
