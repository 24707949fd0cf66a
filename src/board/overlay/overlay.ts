import { stopAll } from "../../client/table-client";
import "./overlay.css";
import { onPing, type Ping } from "../../client/presence/pings";
import { onVolley } from "../../client/presence/strikes";
import { grown, holds } from "../../map/box";
import { clamp } from "../../numbers";
import { clearArea } from "../camera/control";
import { onPicked } from "../follow";
import { CASING, isDark, LIGHT_TEXT } from "../palette";
import type { Surface } from "../surface";
import { element, Pins } from "./pins";
import { showVolley } from "./volley";

const PING_MS = 3_600;
/** How far inside the clear part of the board an arrow sits, in pixels. */
const ARROW_INSET = 36;

function tinted(pin: HTMLElement, color: string): HTMLElement {
  pin.style.setProperty("--tint", color);
  pin.style.setProperty("--on-tint", isDark(color) ? LIGHT_TEXT : CASING);
  return pin;
}

/** Rings at the place or, while that is out of sight, an arrow that leads there. */
function showPing(board: Surface, pins: Pins, { at, by, pulled }: Ping): void {
  const parts = [element("ping-rings"), element("ping-arrow"), element("pin-name", by.name)];
  const pin = tinted(element("pin ping", ...parts), by.color);
  const clear = clearArea(board);
  // The name hangs below the arrow.
  const edge = { ...grown(clear, -ARROW_INSET), bottom: clear.bottom - 2 * ARROW_INSET };
  pin.addEventListener("click", () => board.client.camera?.lookAt(at));
  pins.flash(pin, PING_MS, () => {
    const screen = board.lens.toScreen(at);
    const away = !holds(clear, screen) && by.id !== board.client.you?.id;
    const [x, y] = away ? [clamp(screen[0], edge.left, edge.right), clamp(screen[1], edge.top, edge.bottom)] : screen;
    pin.classList.toggle("away", away);
    pin.style.translate = `${x}px ${y}px`;
    pin.style.setProperty("--heading", `${Math.atan2(screen[1] - y, screen[0] - x)}rad`);
  });
  if (pulled) board.client.camera?.lookAt(at);
}

function followCursors(board: Surface, pins: Pins): () => void {
  const { client } = board;
  const cursors = new Map<string, HTMLElement>();
  const update = (): void => {
    const others = client.link.others.getState();
    for (const id of new Set([...cursors.keys(), ...others.keys()])) {
      const { cursor, scene } = others.get(id) ?? {};
      const seat = client.records.get("seats", id);
      let pin = cursors.get(id);
      if (!cursor || !seat || scene !== client.scene?.id) {
        if (pin) pins.remove(pin);
        cursors.delete(id);
        continue;
      }
      pin ??= tinted(element("pin cursor", element("pin-name")), seat.color);
      cursors.set(id, pin);
      if (pin.textContent !== seat.name) pin.firstElementChild?.replaceChildren(seat.name);
      pins.add(pin, pins.moveTo.bind(pins, pin, cursor));
    }
  };
  update();
  return stopAll(
    client.link.others.subscribe(update),
    onPicked(board, ({ scene }) => [scene, client.records.version("seats")], update),
  );
}

/** Other people's cursors, pings, and hits and misses. */
export function runOverlay(board: Surface): () => void {
  const pins = new Pins(board);
  board.element.append(pins.host);
  return stopAll(
    board.onView(() => pins.follow()),
    followCursors(board, pins),
    onPing(board.client, (ping) => showPing(board, pins, ping)),
    onVolley(board.client, (volley) => showVolley(board, pins, volley)),
    () => pins.host.remove(),
  );
}
