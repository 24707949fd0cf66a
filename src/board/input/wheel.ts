import type { Point } from "../../map/units";
import { clamp } from "../../numbers";
import type { Lens } from "../camera/lens";

import type { Scrolling } from "../preferences";

export interface Scroll
  extends Pick<WheelEvent, "deltaX" | "deltaY" | "deltaMode" | "ctrlKey" | "metaKey" | "timeStamp"> {
  /** Not standard, but in every browser: 120 for each notch of a wheel. */
  readonly wheelDeltaY?: number;
}

const NOTCH = 120;
const LINE_PIXELS = 33;
/** Events closer together than this are one stroke, from one device. */
const STROKE_GAP_MS = 200;

function looksLikeWheel({ deltaMode, deltaX, wheelDeltaY }: Scroll): boolean {
  return deltaMode !== 0 || (deltaX === 0 && !!wheelDeltaY && wheelDeltaY % NOTCH === 0);
}

/** Turns wheel events into pans and zooms. No browser says which device sent one, so their shape has to. */
export class Wheel {
  private stroke?: { readonly wheel: boolean; readonly time: number };

  constructor(private readonly lens: Lens) {}

  turn(scroll: Scroll, screen: Point, scrolling: Scrolling): void {
    const continues = this.stroke && scroll.timeStamp - this.stroke.time < STROKE_GAP_MS;
    const wheel = continues && this.stroke ? this.stroke.wheel && scroll.deltaX === 0 : looksLikeWheel(scroll);
    this.stroke = { wheel, time: scroll.timeStamp };
    const unit = scroll.deltaMode === 0 ? 1 : LINE_PIXELS;
    const [x, y] = [scroll.deltaX * unit, scroll.deltaY * unit];
    // A trackpad's pinch comes as small turns with Ctrl held.
    if (scroll.ctrlKey || scroll.metaKey) this.lens.zoomAt(screen, Math.exp(-clamp(y, -20, 20) / 100));
    else if (scrolling === "zoom" || (scrolling === "auto" && wheel)) {
      this.lens.zoomAt(screen, Math.exp(-clamp(y, -300, 300) / 600));
    } else this.lens.panBy(-x, -y);
  }
}
