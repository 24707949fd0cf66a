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
import { type Action, actingOn, inGroup } from "../feature";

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
  const pan = (x: number, y: number): void => {
    const view = client.camera?.current();
    const step = (view?.spacesAcross ?? 0) * PAN_STEP;
    if (view) client.camera?.lookAt([view.centre[0] + x * step, view.centre[1] + y * step]);
  };
  const show = (token: TokenView): void => {
    const { camera, ground } = client;
    if (!camera || !ground) return;
    camera.lookAt(tokenCentre(ground.grid, token), Math.min(camera.current().spacesAcross, innerWidth / FOUND_SCALE));
  };
  const scrolling = (way: Scrolling): Pick<Action, "active" | "run"> => ({
    active: () => preferences.getState().scrolling === way,
    run: () => preferences.setState((now) => ({ scrolling: now.scrolling === way ? "auto" : way })),
  });
  const zoom = (factor: number) => (): void => client.camera?.zoomBy(factor);
  const places = ["view"] as const;

  return inGroup("View", { available: () => client.scene !== undefined }, [
    {
      label: "Find my token",
      icon: LocateFixed,
      keys: ["c", "Home"],
      places,
      ...actingOn(() => tokenToFind(client), show),
    },
    { id: "zoom-in", label: "Zoom in", icon: ZoomIn, keys: ["+", "=", "PageUp"], places, run: zoom(ZOOM_STEP) },
    { id: "zoom-out", label: "Zoom out", icon: ZoomOut, keys: ["-", "PageDown"], places, run: zoom(1 / ZOOM_STEP) },
    { label: "Show the whole map", icon: Maximize, keys: ["0"], places, run: () => client.camera?.fit() },
    ...[...ARROWS].map(([key, [x, y]]) => ({
      label: `Pan ${key.replace("Arrow", "").toLowerCase()}`,
      icon: ARROW_ICONS[key],
      keys: [`shift+${key}`, `mod+${key}`],
      run: () => pan(x, y),
    })),
    { label: "Mouse mode: scrolling always zooms", icon: Mouse, ...scrolling("zoom") },
    { label: "Trackpad mode: scrolling always pans", icon: Touchpad, ...scrolling("pan") },
  ]);
}
