import type { Point } from "../../map/units";
import type { Surface } from "../surface";

export function element(className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement("div"), { className });
  made.append(...children);
  return made;
}

/** Elements that stay over points of the map. The browser animates them, so the canvas can rest. */
export class Markers {
  readonly host = element("board-markers");
  private readonly placers = new Map<HTMLElement, () => void>();

  constructor(private readonly board: Surface) {
    // The log and the announcements say the same in words.
    this.host.ariaHidden = "true";
  }

  /** `place` runs now and whenever the camera moves. */
  add(marker: HTMLElement, place: () => void): void {
    if (!this.placers.has(marker)) this.host.append(marker);
    this.placers.set(marker, place);
    place();
  }

  /** Adds a marker for a while. */
  flash(marker: HTMLElement, ms: number, place: () => void): void {
    this.add(marker, place);
    setTimeout(() => this.remove(marker), ms);
  }

  moveTo(marker: HTMLElement, at: Point): void {
    const [x, y] = this.board.lens.toScreen(at);
    marker.style.translate = `${x}px ${y}px`;
  }

  follow(): void {
    for (const place of this.placers.values()) place();
  }

  remove(marker: HTMLElement): void {
    this.placers.delete(marker);
    this.board.results.delete(marker);
    marker.remove();
  }
}
