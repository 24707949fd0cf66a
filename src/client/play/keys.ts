import { anchorAt, isOnMap, tokenCentre } from "../../tokens/footprint";
import type { ToolKey } from "../tool";
import { actorFor } from "./known";
import { place, shifted } from "./placing";
import type { Play } from "./play";
import { stepFor } from "./step-keys";

const WAYPOINT_KEYS = [" ", "f", "q"];

/** Keys that shape or confirm the move being made. */
export function moveKey({ moving }: Play, { key, alt, mod }: ToolKey): boolean {
  if (!moving.plan || mod) return false;
  if (key === "Backspace" || key === "Delete" || (alt && key.toLowerCase() === "f")) moving.removeWaypoint();
  else if (WAYPOINT_KEYS.includes(key.toLowerCase())) moving.addWaypoint();
  else if (key === "Enter" && moving.planned) moving.confirm();
  else return false;
  return true;
}

/** A step key moves an area's aim, the end of the selected token's plan, or a GM's whole selection. */
export function stepKey({ client, moving, pointing }: Play, key: ToolKey): boolean {
  const grid = client.ground?.grid;
  const { selected } = client;
  const actor = actorFor(client);
  if (!grid || !(actor || (client.isGm && selected.length))) return false;

  if (!actor) {
    const to = stepFor(grid, key, selected[0].at);
    if (to) place(client, shifted(client, grid, selected, selected[0].at, to) ?? []);
    return to !== undefined;
  }
  const aims = pointing.aimsArea;
  const aim = client.ui.getState().aiming?.aim ?? tokenCentre(grid, actor);
  const at = stepFor(grid, key, aims ? anchorAt(grid, 1, aim) : moving.endFor(actor));
  const stand = at && { at, size: aims ? 1 : actor.size };
  if (!stand || !isOnMap(grid, stand)) return stand !== undefined;
  if (aims) pointing.aimAt(grid.centre(stand.at));
  else moving.goTo(actor, stand.at);
  client.camera?.bringIntoView(tokenCentre(grid, stand));
  return true;
}
