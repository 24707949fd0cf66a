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
import { element, Markers } from "./markers";
import { showVolley } from "./volley";

const PING_MS = 3_600;
/** How far inside the clear part of the board an arrow sits, in pixels. */
const ARROW_INSET = 36;

function tinted(marker: HTMLElement, color: string): HTMLElement {
  marker.style.setProperty("--tint", color);
  marker.style.setProperty("--on-tint", isDark(color) ? LIGHT_TEXT : CASING);
  return marker;
}

/** Rings at the place or, while that is out of sight, an arrow that leads there. */
function showPing(board: Surface, markers: Markers, { at, by, pulled }: Ping): void {
  const parts = [element("ping-rings"), element("ping-arrow"), element("marker-name", by.name)];
  const marker = tinted(element("marker ping", ...parts), by.color);
  const clear = clearArea(board);
  // The name hangs below the arrow.
  const edge = { ...grown(clear, -ARROW_INSET), bottom: clear.bottom - 2 * ARROW_INSET };
  marker.addEventListener("click", () => board.client.camera?.lookAt(at));
  markers.flash(marker, PING_MS, () => {
    const screen = board.lens.toScreen(at);
    const away = !holds(clear, screen) && by.id !== board.client.you?.id;
    const [x, y] = away ? [clamp(screen[0], edge.left, edge.right), clamp(screen[1], edge.top, edge.bottom)] : screen;
    marker.classList.toggle("away", away);
    marker.style.translate = `${x}px ${y}px`;
    marker.style.setProperty("--heading", `${Math.atan2(screen[1] - y, screen[0] - x)}rad`);
  });
  if (pulled) board.client.camera?.lookAt(at);
}

function followCursors(board: Surface, markers: Markers): () => void {
  const { client } = board;
  const cursors = new Map<string, HTMLElement>();
  const update = (): void => {
    const others = client.link.others.getState();
    for (const id of new Set([...cursors.keys(), ...others.keys()])) {
      const { cursor, scene } = others.get(id) ?? {};
      const seat = client.records.get("seats", id);
      let marker = cursors.get(id);
      if (!cursor || !seat || scene !== client.scene?.id) {
        if (marker) markers.remove(marker);
        cursors.delete(id);
        continue;
      }
      marker ??= tinted(element("marker cursor", element("marker-name")), seat.color);
      cursors.set(id, marker);
      if (marker.textContent !== seat.name) marker.firstElementChild?.replaceChildren(seat.name);
      markers.add(marker, markers.moveTo.bind(markers, marker, cursor));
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
  const markers = new Markers(board);
  board.element.append(markers.host);
  return stopAll(
    board.onView(() => markers.follow()),
    followCursors(board, markers),
    onPing(board.client, (ping) => showPing(board, markers, ping)),
    onVolley(board.client, (volley) => showVolley(board, markers, volley)),
    () => markers.host.remove(),
  );
}
