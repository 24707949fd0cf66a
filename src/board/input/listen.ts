import { pingByHolding } from "../../client/presence/pings";
import type { Point } from "../../map/units";
import { preferences } from "../preferences";
import type { Surface } from "../surface";
import { type Button, type Contact, Gestures } from "./gestures";
import { Wheel } from "./wheel";

const RIGHT_BUTTON = 2;

/** Safari's own event for a trackpad's pinch. */
interface GestureEvent extends MouseEvent {
  readonly scale: number;
}

function typing(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches("input, textarea, select, [contenteditable]");
}

/** Feeds the canvas's DOM events to the gestures, until the signal aborts. */
export function listenToPointer(board: Surface, signal: AbortSignal): void {
  const { client, lens } = board;
  const { canvas } = board.app;
  const wheel = new Wheel(lens);
  const gestures = new Gestures(client, lens, {
    ping: (at, pull) => pingByHolding(client, at, pull),
    menu: (at, [x, y]) => client.ui.setState({ menu: { at, screen: [x + board.corner[0], y + board.corner[1]] } }),
  });
  let spaceHeld = false;
  let pinchScale = 1;
  let cursor = "";

  const screenOf = (event: MouseEvent): Point => [event.clientX - board.corner[0], event.clientY - board.corner[1]];
  const contactOf = (event: PointerEvent): Contact => ({
    id: event.pointerId,
    screen: screenOf(event),
    touch: event.pointerType === "touch",
    time: event.timeStamp,
    shift: event.shiftKey,
    alt: event.altKey,
    mod: event.ctrlKey || event.metaKey,
  });
  const buttonOf = ({ button }: PointerEvent): Button => {
    if (button === RIGHT_BUTTON) return "other";
    return button === 0 && !spaceHeld ? "main" : "pan";
  };
  const showCursor = (): void => {
    const wanted = gestures.panning ? "grabbing" : spaceHeld ? "grab" : (client.tool?.cursor ?? "default");
    if (wanted !== cursor) canvas.style.cursor = wanted;
    cursor = wanted;
  };
  const on = <Kind extends Event>(target: EventTarget, type: string, listener: (event: Kind) => void): void => {
    const handle = (event: Event): void => {
      // A display is only looked at.
      if (client.you?.role === "display") return;
      listener(event as Kind);
      showCursor();
    };
    target.addEventListener(type, handle, { signal, passive: false });
  };

  on(canvas, "pointerdown", (event: PointerEvent) => {
    // The first finger of a new touch: any that are still remembered were lost.
    if (event.isPrimary && gestures.touching) gestures.abandon();
    // A finger takes no focus, and what was typed belongs to what was selected before this press.
    if (typing(document.activeElement)) (document.activeElement as HTMLElement).blur();
    canvas.setPointerCapture(event.pointerId);
    gestures.down(contactOf(event), buttonOf(event));
  });
  on(canvas, "pointermove", (event: PointerEvent) => {
    // A second button comes as a move, not as a press.
    if (event.button === RIGHT_BUTTON) gestures.interrupt();
    gestures.move(contactOf(event));
    if (event.pointerType !== "touch" && !gestures.panning) client.link.publish({ cursor: client.pointer });
  });
  on(canvas, "pointerup", (event: PointerEvent) => gestures.up(contactOf(event)));
  on(canvas, "pointercancel", () => gestures.abandon());
  on(canvas, "pointerleave", () => {
    client.tool?.leave?.();
    client.link.publish({ cursor: undefined });
  });
  // Or the tap's click lands on whatever the tap has just opened under the finger.
  on(canvas, "touchend", (event) => event.cancelable && event.preventDefault());
  on(canvas, "contextmenu", (event) => event.preventDefault());
  // Or a middle press starts the browser's own scrolling.
  on(canvas, "mousedown", (event: MouseEvent) => event.button === 1 && event.preventDefault());
  on(canvas, "wheel", (event: WheelEvent) => {
    event.preventDefault();
    wheel.turn(event, screenOf(event), preferences.getState().scrolling);
    gestures.repeat();
  });
  for (const type of ["gesturestart", "gesturechange"]) {
    on(canvas, type, (event: GestureEvent) => {
      event.preventDefault();
      if (type === "gesturechange" && !gestures.touching) lens.zoomAt(screenOf(event), event.scale / pinchScale);
      pinchScale = event.scale;
    });
  }
  for (const type of ["keydown", "keyup"]) {
    on(window, type, (event: KeyboardEvent) => {
      if (event.code === "Space") spaceHeld = type === "keydown" && !typing(event.target);
    });
  }
  on(window, "blur", () => {
    spaceHeld = false;
    gestures.abandon();
  });
  const stop = client.ui.subscribe(showCursor);
  signal.addEventListener("abort", () => {
    stop();
    gestures.abandon();
  });
}
