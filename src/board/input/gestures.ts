import type { TableClient } from "../../client/table-client";
import type { Modifiers, Tool, ToolPointer } from "../../client/tool";
import { SELECT_TOOL } from "../../client/ui-state";
import type { Point } from "../../map/units";
import type { Lens } from "../camera/lens";

const LONG_PRESS_MS = 550;
const DOUBLE_TAP_MS = 350;
/** How far a press may stray and still have stayed put, in pixels. */
const SLOP = { mouse: 4, touch: 9 };

/** A mouse, pen or finger. `screen` is on the board, in CSS pixels. */
export interface Contact extends Modifiers {
  readonly id: number;
  readonly screen: Point;
  readonly touch: boolean;
  readonly time: number;
}

/** `pan` is the middle button, or the main one with Space held. */
export type Button = "main" | "other" | "pan";

export interface Reactions {
  ping(at: Point, pull: boolean): void;
  menu(at: Point, screen: Point): void;
}

interface Press {
  readonly button: Button;
  readonly start: Contact;
  last: Contact;
  /** The tool that took it. Without one, it pans. */
  readonly tool?: Tool;
  strayed: boolean;
  pinged: boolean;
  /** Cancelled: it does nothing more until it ends. */
  spent: boolean;
}

function apart([ax, ay]: Point, [bx, by]: Point): number {
  return Math.hypot(ax - bx, ay - by);
}

function halfway([ax, ay]: Point, [bx, by]: Point): Point {
  return [(ax + bx) / 2, (ay + by) / 2];
}

/** Shares presses out between the tool and the camera. */
export class Gestures {
  private press?: Press;
  /** The fingers of a pinch, by id. */
  private readonly fingers = new Map<number, Point>();
  private lastTap?: Contact;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly client: Pick<TableClient, "tool" | "pointer">,
    private readonly lens: Lens,
    private readonly reactions: Reactions,
  ) {}

  get panning(): boolean {
    return this.press?.strayed === true && !this.press.tool && !this.press.spent;
  }

  get touching(): boolean {
    return this.fingers.size > 0 || this.press?.start.touch === true;
  }

  down(contact: Contact, button: Button): void {
    if (contact.touch && this.touching) this.addFinger(contact);
    else if (!this.press) this.begin(contact, button);
  }

  move(contact: Contact): void {
    const { press } = this;
    if (this.fingers.has(contact.id)) this.pinch(contact);
    else if (press?.start.id === contact.id) this.drag(press, contact);
    else if (!press && !contact.touch) {
      const pointer = this.point(contact);
      this.client.tool?.move?.(pointer);
    }
  }

  up(contact: Contact): void {
    this.fingers.delete(contact.id);
    const { press } = this;
    if (press?.start.id !== contact.id) return;
    this.release();
    if (press.spent) return;
    const pointer = this.point(contact);
    if (press.pinged && !press.strayed) {
      press.tool?.cancel?.();
      return;
    }
    // A tool that was put down in mid-drag has been cancelled already.
    if (press.tool === this.client.tool) press.tool?.up?.(pointer);
    if (press.strayed) return;
    if (press.button === "main") this.tap(contact, pointer, press.tool !== undefined);
    else if (press.button === "other" && !this.client.tool?.cancel?.()) this.reactions.menu(pointer.at, contact.screen);
  }

  /** A right click during a drag. */
  interrupt(): void {
    clearTimeout(this.timer);
    if (!this.press?.tool || this.press.spent) return;
    this.press.spent = true;
    this.press.tool.cancel?.();
  }

  /** The browser has taken the pointer away, or the page has gone from view. */
  abandon(): void {
    this.interrupt();
    this.release();
    this.fingers.clear();
  }

  /** The map has moved under a drag that the tool holds. */
  repeat(): void {
    if (this.press?.tool && this.press.strayed) this.drag(this.press, this.press.last);
  }

  private begin(contact: Contact, button: Button): void {
    const pointer = this.point(contact);
    const { tool } = this.client;
    const taker = button === "main" && tool?.down?.(pointer) ? tool : undefined;
    const press = { button, start: contact, last: contact, tool: taker, strayed: false, pinged: false, spent: false };
    this.press = press;
    if (button !== "main" || (taker && taker.id !== SELECT_TOOL)) return;
    this.timer = setTimeout(() => {
      press.pinged = true;
      this.reactions.ping(pointer.at, contact.shift);
    }, LONG_PRESS_MS);
  }

  private drag(press: Press, contact: Contact): void {
    if (press.spent) return;
    if (!press.strayed && apart(press.start.screen, contact.screen) > (contact.touch ? SLOP.touch : SLOP.mouse)) {
      press.strayed = true;
      clearTimeout(this.timer);
    }
    if (press.tool) {
      press.last = contact;
      const pointer = this.point(contact);
      if (press.tool === this.client.tool) press.tool.move?.(pointer);
    } else if (press.strayed) {
      this.lens.panBy(contact.screen[0] - press.last.screen[0], contact.screen[1] - press.last.screen[1]);
      press.last = contact;
    }
  }

  private tap(contact: Contact, pointer: ToolPointer, taken: boolean): void {
    const { lastTap } = this;
    const double =
      lastTap !== undefined &&
      contact.time - lastTap.time < DOUBLE_TAP_MS &&
      apart(lastTap.screen, contact.screen) <= 2 * (contact.touch ? SLOP.touch : SLOP.mouse);
    this.lastTap = double ? undefined : contact;
    if (!taken) this.client.tool?.tap?.(pointer);
    if (double) this.client.tool?.doubleTap?.(pointer);
  }

  private addFinger(contact: Contact): void {
    if (this.press) this.fingers.set(this.press.start.id, this.press.last.screen);
    this.interrupt();
    this.release();
    if (this.fingers.size < 2) this.fingers.set(contact.id, contact.screen);
  }

  /** The ground under each finger stays under it. A finger left on its own goes on panning. */
  private pinch({ id, screen }: Contact): void {
    const before = this.fingers.get(id) ?? screen;
    this.fingers.set(id, screen);
    const other = [...this.fingers].find(([finger]) => finger !== id)?.[1];
    const [from, to] = other ? [halfway(before, other), halfway(screen, other)] : [before, screen];
    if (other) this.lens.zoomAt(from, Math.max(apart(screen, other), 1) / Math.max(apart(before, other), 1));
    this.lens.panBy(to[0] - from[0], to[1] - from[1]);
  }

  private release(): void {
    clearTimeout(this.timer);
    this.press = undefined;
  }

  private point({ screen, touch, shift, alt, mod }: Contact): ToolPointer {
    const at = this.lens.toMap(screen);
    this.client.pointer = at;
    return { at, touch, shift, alt, mod, pixel: 1 / this.lens.pose.scale };
  }
}
