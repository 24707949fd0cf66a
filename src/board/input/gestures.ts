import type { TableClient } from "../../client/table-client";
import { clickRadius, type Modifiers, Press, type ToolPointer } from "../../client/tool";
import { SELECT_TOOL } from "../../client/ui-state";
import { lengthBetween, pointAlong } from "../../map/plane";
import type { Point } from "../../map/units";
import type { Lens } from "../camera/lens";

const LONG_PRESS_MS = 550;
const DOUBLE_TAP_MS = 350;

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

interface Held {
  readonly button: Button;
  readonly start: Contact;
  last: Contact;
  /** Only the main button's has a tool. */
  readonly press: Press;
  pinged: boolean;
  /** Cancelled: it does nothing more until it ends. */
  spent: boolean;
}

/** Shares presses out between the tool and the camera. */
export class Gestures {
  private held?: Held;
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
    return this.held?.press.strayed === true && !this.held.press.drag && !this.held.spent;
  }

  get touching(): boolean {
    return this.fingers.size > 0 || this.held?.start.touch === true;
  }

  down(contact: Contact, button: Button): void {
    if (contact.touch && this.touching) this.addFinger(contact);
    else if (!this.held) this.begin(contact, button);
  }

  move(contact: Contact): void {
    const { held } = this;
    if (this.fingers.has(contact.id)) this.pinch(contact);
    else if (held?.start.id === contact.id) this.drag(held, contact);
    else if (!held && !contact.touch) {
      const pointer = this.point(contact);
      this.client.tool?.hover?.(pointer);
    }
  }

  up(contact: Contact): void {
    this.fingers.delete(contact.id);
    const { held } = this;
    if (held?.start.id !== contact.id) return;
    this.release();
    const { press, button } = held;
    if (this.isSpent(held) || (held.pinged && !press.strayed)) return;
    const pointer = this.point(contact);
    press.release(pointer);
    if (press.strayed) return;
    if (button === "main") this.countClick(contact, pointer);
    else if (button === "other" && !this.client.tool?.cancel?.()) this.reactions.menu(pointer.at, contact.screen);
  }

  /** A right click during a drag. */
  interrupt(): void {
    clearTimeout(this.timer);
    const { held } = this;
    if (!held?.press.tool || held.spent || this.panning) return;
    held.spent = true;
    if (held.press.drag) held.press.tool.cancel?.();
  }

  /** The browser has taken the pointer away, or the page has gone from view. */
  abandon(): void {
    this.interrupt();
    this.release();
    this.fingers.clear();
  }

  /** The map has moved under a drag that the tool holds. */
  repeat(): void {
    if (this.held?.press.drag) this.drag(this.held, this.held.last);
  }

  /** A tool that was put down in mid-press has been cancelled already. */
  private isSpent({ spent, press }: Held): boolean {
    return spent || (press.tool !== undefined && press.tool !== this.client.tool);
  }

  private begin(contact: Contact, button: Button): void {
    const pointer = this.point(contact);
    const tool = button === "main" ? this.client.tool : undefined;
    const held = {
      button,
      start: contact,
      last: contact,
      press: new Press(tool, pointer),
      pinged: false,
      spent: false,
    };
    this.held = held;
    if (button !== "main" || (tool?.drag && tool.id !== SELECT_TOOL)) return;
    this.timer = setTimeout(() => {
      held.pinged = true;
      this.reactions.ping(pointer.at, contact.shift);
    }, LONG_PRESS_MS);
  }

  private drag(held: Held, contact: Contact): void {
    if (this.isSpent(held)) return;
    // Measured on the screen, since the map may be gliding under a pointer that is still.
    held.press.move(this.point(contact), lengthBetween(held.start.screen, contact.screen));
    if (!held.press.strayed) return;
    clearTimeout(this.timer);
    if (this.panning) this.lens.panBy(contact.screen[0] - held.last.screen[0], contact.screen[1] - held.last.screen[1]);
    held.last = contact;
  }

  private countClick(contact: Contact, pointer: ToolPointer): void {
    const { lastTap } = this;
    const double =
      lastTap !== undefined &&
      contact.time - lastTap.time < DOUBLE_TAP_MS &&
      lengthBetween(lastTap.screen, contact.screen) <= 2 * clickRadius(contact.touch);
    this.lastTap = double ? undefined : contact;
    if (double) this.client.tool?.doubleClick?.(pointer);
  }

  private addFinger(contact: Contact): void {
    if (this.held) this.fingers.set(this.held.start.id, this.held.last.screen);
    this.interrupt();
    this.release();
    if (this.fingers.size < 2) this.fingers.set(contact.id, contact.screen);
  }

  /** The ground under each finger stays under it. A finger left on its own goes on panning. */
  private pinch({ id, screen }: Contact): void {
    const before = this.fingers.get(id) ?? screen;
    this.fingers.set(id, screen);
    const other = [...this.fingers].find(([finger]) => finger !== id)?.[1];
    const [from, to] = other ? [pointAlong(before, other, 0.5), pointAlong(screen, other, 0.5)] : [before, screen];
    if (other)
      this.lens.zoomAt(from, Math.max(lengthBetween(screen, other), 1) / Math.max(lengthBetween(before, other), 1));
    this.lens.panBy(to[0] - from[0], to[1] - from[1]);
  }

  private release(): void {
    clearTimeout(this.timer);
    this.held = undefined;
  }

  private point({ screen, touch, shift, alt, mod }: Contact): ToolPointer {
    const at = this.lens.toMap(screen);
    this.client.pointer = at;
    return { at, touch, shift, alt, mod, pixel: 1 / this.lens.pose.scale };
  }
}
