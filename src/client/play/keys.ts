import type { Ground } from "../../map/ground";
import { anchorAt, isOnMap, tokenCentre } from "../../tokens/footprint";
import { walkPath } from "../../tokens/path";
import type { TableClient } from "../table-client";
import type { ToolKey } from "../tool";
import { actorFor } from "./known";
import { headingFor } from "./moving/move-marks";
import { gathered, place, shifted } from "./moving/placing";
import { stepFor } from "./moving/step-keys";
import type { Play } from "./play";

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

/** The first of the selection leads, and a wall in its way stops them all. */
function stepGroup(client: TableClient, ground: Ground, key: ToolKey): boolean {
  const { selected } = client;
  const leader = { ...selected[0], at: headingFor(client, selected[0]) };
  const to = stepFor(ground.grid, key, leader.at);
  if (!to) return false;
  const places = shifted(client, ground.grid, selected, leader.at, to);
  if (places && walkPath(ground, leader, [to]).barred) client.toast(`A wall is in ${leader.name}'s way.`, "bad");
  else if (places) place(client, gathered(client, places, leader.id));
  return true;
}

/** A step key moves an area's aim, the end of the selected token's plan, or a GM's whole selection. */
export function stepKey({ client, moving, pointing }: Play, key: ToolKey): boolean {
  const { selected, ground } = client;
  const actor = actorFor(client);
  if (!ground || !(actor || (client.isGm && selected.length))) return false;
  if (!actor) return stepGroup(client, ground, key);

  const { grid } = ground;
  const aims = pointing.aimsArea;
  const aim = client.ui.getState().aiming?.aim ?? tokenCentre(grid, actor);
  const at = stepFor(grid, key, aims ? anchorAt(grid, 1, aim) : moving.endFor(actor));
  const stand = at && { at, size: aims ? 1 : actor.size };
  if (!stand || !isOnMap(grid, stand)) return stand !== undefined;
  if (aims) pointing.aimAt(grid.centre(stand.at));
  else moving.goTo(actor, stand.at);
  client.bringIntoView(stand);
  return true;
}
