import {
  ArrowDown,
  ArrowLeft,
  ArrowRight,
  ArrowUp,
  LocateFixed,
  Maximize,
  Mouse,
  Touchpad,
  ZoomIn,
  ZoomOut,
} from "lucide-react";
import { preferences, type Scrolling } from "../../board/preferences";
import type { TableClient } from "../../client/table-client";
import { ARROWS } from "../../client/tool";
import type { TokenView } from "../../table/view/records";
import { tokenCentre } from "../../tokens/footprint";
import type { Action } from "../feature";

const ZOOM_STEP = 1.4;
/** A pan goes this share of the window's width. */
const PAN_STEP = 0.12;
/** The least pixels to a space at which a token that was asked for is easy to see. */
const FOUND_SCALE = 44;

const ARROW_ICONS: Record<string, Action["icon"]> = { ArrowLeft, ArrowRight, ArrowUp, ArrowDown };

function tokenToFind(client: TableClient): TokenView | undefined {
  const own = (token: TokenView): boolean => client.controls(token);
  return client.selected.find(own) ?? (client.isGm ? undefined : client.tokens.find(own));
}

export function viewActions(client: TableClient): Action[] {
  const action = (rest: Omit<Action, "group">): Action => ({
    group: "View",
    available: () => client.scene !== undefined,
    ...rest,
  });
  const pan = (x: number, y: number): void => {
    const view = client.camera?.current();
    const step = (view?.spacesAcross ?? 0) * PAN_STEP;
    if (view) client.camera?.lookAt([view.centre[0] + x * step, view.centre[1] + y * step]);
  };
  const find = (): void => {
    const { camera, ground } = client;
    const token = tokenToFind(client);
    if (!camera || !ground || !token) return;
    camera.lookAt(tokenCentre(ground.grid, token), Math.min(camera.current().spacesAcross, innerWidth / FOUND_SCALE));
  };
  const scrolling = (way: Scrolling, label: string, icon: Action["icon"]): Action =>
    action({
      id: `scrolling-${way}`,
      label,
      icon,
      active: () => preferences.getState().scrolling === way,
      run: () => preferences.setState((now) => ({ scrolling: now.scrolling === way ? "auto" : way })),
    });
  const places = ["view"] as const;
  return [
    action({
      id: "find-token",
      label: "Find my token",
      icon: LocateFixed,
      keys: ["c", "Home"],
      places,
      available: () => tokenToFind(client) !== undefined,
      run: find,
    }),
    action({
      id: "zoom-in",
      label: "Zoom in",
      icon: ZoomIn,
      keys: ["+", "=", "PageUp"],
      places,
      run: () => client.camera?.zoomBy(ZOOM_STEP),
    }),
    action({
      id: "zoom-out",
      label: "Zoom out",
      icon: ZoomOut,
      keys: ["-", "PageDown"],
      places,
      run: () => client.camera?.zoomBy(1 / ZOOM_STEP),
    }),
    action({
      id: "zoom-fit",
      label: "Show the whole map",
      icon: Maximize,
      keys: ["0"],
      places,
      run: () => client.camera?.fit(),
    }),
    ...[...ARROWS].map(([key, [x, y]]) =>
      action({
        id: `pan-${key}`,
        label: `Pan ${key.replace("Arrow", "").toLowerCase()}`,
        icon: ARROW_ICONS[key],
        keys: [`shift+${key}`, `mod+${key}`],
        run: () => pan(x, y),
      }),
    ),
    scrolling("zoom", "Mouse mode: scrolling always zooms", Mouse),
    scrolling("pan", "Trackpad mode: scrolling always pans", Touchpad),
  ];
}
