import type { Point } from "../../map/units";
import type { Surface } from "../surface";

export function element(className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement("div"), { className });
  made.append(...children);
  return made;
}

/** Elements that stay over points of the map. The browser animates them, so the canvas can rest. */
export class Pins {
  readonly host = element("board-pins");
  private readonly placers = new Map<HTMLElement, () => void>();

  constructor(private readonly board: Surface) {
    // The log and the announcements say the same in words.
    this.host.ariaHidden = "true";
  }

  /** `place` runs now and whenever the camera moves. */
  add(pin: HTMLElement, place: () => void): void {
    if (!this.placers.has(pin)) this.host.append(pin);
    this.placers.set(pin, place);
    place();
  }

  /** Adds a pin for a while. */
  flash(pin: HTMLElement, ms: number, place: () => void): void {
    this.add(pin, place);
    setTimeout(() => this.remove(pin), ms);
  }

  moveTo(pin: HTMLElement, at: Point): void {
    const [x, y] = this.board.lens.toScreen(at);
    pin.style.translate = `${x}px ${y}px`;
  }

  follow(): void {
    for (const place of this.placers.values()) place();
  }

  remove(pin: HTMLElement): void {
    this.placers.delete(pin);
    pin.remove();
  }
}
