import "./volley.css";
import type { Strike, Volley } from "../../client/presence/strikes";
import { areaOutline, areaSpaces, type PlacedArea } from "../../los/area";
import { boxOfPoints } from "../../map/box";
import type { Ground } from "../../map/ground";
import { lengthBetween } from "../../map/plane";
import type { Point } from "../../map/units";
import { tokenCentre } from "../../tokens/footprint";
import { boxAt } from "../marks/label-place";
import type { Surface } from "../surface";
import { isBlow } from "../tokens/motion";
import { element, type Markers } from "./markers";

const STRIKE_MS = 2_000;
const BLAST_MS = 1_000;
/** Past this width in spaces, an area is drawn as its plain shape: finding its spaces would hold up the frame. */
const MOST_SPACES_ACROSS = 40;

function setPixels(marker: HTMLElement, lengths: Record<string, number>): void {
  for (const [name, length] of Object.entries(lengths)) marker.style.setProperty(`--${name}`, `${length}px`);
}

function showStrike(board: Surface, markers: Markers, { grid }: Ground, strike: Strike, inArea: boolean): void {
  const { actor, target, tone, text, harm } = strike;
  const at = tokenCentre(grid, target);
  const from = actor ? tokenCentre(grid, actor) : at;
  const way = inArea ? "caught" : !actor || actor === target || isBlow(grid, actor, target) ? "blow" : "shot";
  // In an area, each word has only its own token's width.
  const words = inArea ? [/^\d+/.exec(harm ?? "")?.[0] ?? text] : [text, ...(harm ? [harm] : [])];
  const word = element("strike-word", words.join(" · "));
  const marker = element(`marker strike ${tone} ${way}`, element("strike-path"), element("strike-burst"), word);
  marker.style.setProperty("--heading", `${Math.atan2(at[1] - from[1], at[0] - from[0])}rad`);
  markers.flash(marker, STRIKE_MS, () => {
    const { scale } = board.lens.pose;
    const size = Math.max(target.size * scale, 28);
    setPixels(marker, { size, range: lengthBetween(from, at) * scale });
    markers.moveTo(marker, at);
    if (inArea) return;
    const [x, y] = board.lens.toScreen(at);
    const { offsetWidth, offsetHeight } = word;
    board.results.set(marker, boxAt([x, y - (size + offsetHeight) / 2], [offsetWidth, offsetHeight]));
  });
}

/** Fire spreads from the area's origin through the spaces that it covers. */
function showBlast(board: Surface, markers: Markers, ground: Ground, area: PlacedArea): void {
  const { grid } = ground;
  const plain = grid.gridless || (2 * area.feet) / grid.feet > MOST_SPACES_ACROSS;
  const shapes = plain ? [areaOutline(grid, area)] : areaSpaces(ground, area).map(grid.corners);
  const corners = shapes.flat();
  if (corners.length === 0) return;
  const origin = grid.centre(area.origin);
  const { left, top, right, bottom } = boxOfPoints(corners);
  const far = corners.reduce((most, corner) => Math.max(most, lengthBetween(origin, corner)), 0);
  const fire = element("blast-fire");
  const shape = element("blast-shape", fire);
  const marker = element("marker blast", shape);
  markers.flash(marker, BLAST_MS, () => {
    const { scale } = board.lens.pose;
    const inMarker = ([x, y]: Point): Point => [(x - left) * scale, (y - top) * scale];
    const [[width, height], [x, y]] = [inMarker([right, bottom]), inMarker(origin)];
    shape.style.clipPath = `path("${shapes.map((points) => `M${points.map(inMarker).join("L")}Z`).join("")}")`;
    setPixels(marker, { width, height, x, y, far: far * scale });
    markers.moveTo(marker, [left, top]);
  });
}

/** A shot that flies, a blow that lands or a blast that fills its area, and a word for what came of it. */
export function showVolley(board: Surface, markers: Markers, { strikes, area }: Volley): void {
  const { ground } = board.client;
  if (!ground) return;
  if (area && !board.reducedMotion) showBlast(board, markers, ground, area);
  for (const strike of strikes) showStrike(board, markers, ground, strike, area !== undefined);
  // Labels make way.
  board.refresh();
}
