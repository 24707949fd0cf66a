import { stopAll, type TableClient } from "../../client/table-client";
import type { CameraControl } from "../../client/tool";
import { type Box, boxOfPoints, grown, holds, middleOf } from "../../map/box";
import type { Point } from "../../map/units";
import { tokenCentre } from "../../tokens/footprint";
import { isParty } from "../../tokens/sides";
import type { Surface } from "../surface";
import { clearOf, firstView, fitted } from "./framing";
import { type Pose, poseWith } from "./lens";

/** In pixels to a space: the furthest that the camera backs away to show several points. */
const LEAST_SCALE = 10;

export function wholeBoard({ lens }: Surface): Box {
  return { left: 0, top: 0, right: lens.width, bottom: lens.height };
}

/** Where the panels that float over the map are, on the board. */
export function panelsOver({ corner: [x, y] }: Surface): Box[] {
  return [...document.querySelectorAll("[data-covers-map]")]
    .map((panel) => panel.getBoundingClientRect())
    .filter(({ width, height }) => width > 0 && height > 0)
    .map(({ left, top, right, bottom }) => ({ left: left - x, top: top - y, right: right - x, bottom: bottom - y }));
}

export function clearArea(board: Surface): Box {
  return clearOf(wholeBoard(board), panelsOver(board));
}

function ownToken(client: TableClient): Point | undefined {
  const token = client.tokens.find((each) => client.owns(each));
  return token && client.ground && tokenCentre(client.ground.grid, token);
}

/** A GM starts with the whole map, or in an encounter at the token whose turn it is; anyone else at their own token, or the party's. */
function firstFocus(client: TableClient): Point | undefined {
  const turn = client.encounter?.turn;
  const other = client.tokens.find((token) => (client.isGm ? token.id === turn : isParty(token)));
  return (
    (client.isGm ? undefined : ownToken(client)) ?? (other && client.ground && tokenCentre(client.ground.grid, other))
  );
}

function controlOf(board: Surface): CameraControl {
  const { lens } = board;
  const go = (pose: Pose): void => (board.reducedMotion ? lens.jump(pose) : lens.fly(pose));
  const lookAt = (centre: Point, spacesAcross?: number): void =>
    go(poseWith(centre, middleOf(clearArea(board)), spacesAcross ? lens.width / spacesAcross : lens.goal.scale));
  const centre = (): Point => lens.toMap(middleOf(clearArea(board)), lens.goal);
  return {
    current: () => ({ centre: centre(), spacesAcross: lens.width / lens.goal.scale }),
    lookAt,
    bringIntoView(...points) {
      const room = Math.min(lens.goal.scale * 0.45, 40);
      const panels = panelsOver(board);
      const isClear = (screen: Point): boolean =>
        holds(grown(wholeBoard(board), -room), screen) && !panels.some((panel) => holds(grown(panel, room), screen));
      if (points.every((point) => isClear(lens.toScreen(point, lens.goal)))) return;
      const box = boxOfPoints(points, 0.5);
      const { scale } = lens.goal;
      const fits = points.length > 1 ? Math.max(fitted(box, clearArea(board)).scale, LEAST_SCALE) : scale;
      lookAt(middleOf(box), lens.width / Math.min(scale, fits));
    },
    zoomBy: (factor) => lookAt(centre(), lens.width / (lens.goal.scale * factor)),
    fit: () => lens.bounds && go(fitted(lens.bounds, clearArea(board))),
    toScreen(point) {
      const [x, y] = lens.toScreen(point);
      return [x + board.corner[0], y + board.corner[1]];
    },
    toMap: ([x, y]) => lens.toMap([x - board.corner[0], y - board.corner[1]]),
  };
}

/** Gives the client its camera, and each scene its first view. */
export function runCamera(board: Surface): () => void {
  const { client, lens, element } = board;
  const control = controlOf(board);
  let framed: string | undefined;
  let hadToken = false;

  const followScene = (): void => {
    const bounds = client.ground?.grid.bounds;
    const key = bounds && `${client.scene?.id} ${bounds.width} ${bounds.height}`;
    if (key !== framed) {
      framed = key;
      hadToken = false;
      lens.bounds = bounds && { left: 0, top: 0, right: bounds.width, bottom: bounds.height };
      if (lens.bounds) lens.jump(firstView(lens.bounds, clearArea(board), firstFocus(client)));
      else board.refresh();
    }
    // A player who has just taken a character is shown it.
    const own = hadToken || client.isGm ? undefined : ownToken(client);
    if (own) control.bringIntoView(own);
    hadToken ||= own !== undefined;
  };
  const report = (): void => {
    const { x, y, scale } = lens.pose;
    if (framed) element.dataset.camera = `${x + board.corner[0]} ${y + board.corner[1]} ${scale}`;
    else delete element.dataset.camera;
    client.own.setState(({ looks }) => ({ looks: looks + 1 }));
  };

  /** A tool's bar may open over what is left of the map. */
  const followTool = (): void => void requestAnimationFrame(() => lens.reconfine());

  client.camera = control;
  followScene();
  const leave = (): void => {
    if (client.camera === control) client.camera = undefined;
    delete element.dataset.camera;
  };
  return stopAll(
    client.records.subscribe(followScene),
    client.ui.subscribe(followScene),
    board.onView(report),
    client.ui.subscribe((now, before) => now.tool !== before.tool && followTool()),
    leave,
  );
}
