import type { WallKind } from "../../map/scene";
import type { PlacedWall } from "../../map/wall-index";
import { canOpen } from "../../map/walls";
import { tokenCentre } from "../../tokens/footprint";
import type { TableClient } from "../table-client";
import { SELECT_TOOL } from "../ui-state";
import { editedSceneOf } from "../workshop/edit-mode";
import { changeKind } from "../workshop/walls/selection";
import { doorsAround, doorsWithinReach, middleOf } from "./doors";
import { actorFor, nextAfter } from "./known";
import { setHeights } from "./moving/placing";
import type { Play } from "./play";

export function selectNextToken(client: TableClient): void {
  const byName = client.ownTokens.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  const token = nextAfter(byName, actorFor(client)?.id);
  if (!token) return;
  client.pickTool(SELECT_TOOL);
  client.select([token.id]);
  client.bringIntoView(token);
}

export function canChangeHeight(client: TableClient): boolean {
  return client.isGm ? client.selected.length > 0 : actorFor(client)?.flying === true;
}

/** A flight joins the move being made, since the two share one cost. The GM sets any other height at once. */
export function changeHeight({ client, moving }: Play, by: number): void {
  const actor = actorFor(client);
  if (actor && (actor.flying || moving.plan)) {
    client.pickTool(SELECT_TOOL);
    moving.rise(actor, by);
  } else if (client.isGm) {
    setHeights(client, ({ elevation }) => elevation + by);
  }
}

/** The door that the GM has picked, or else the nearest that the selected token can reach. */
export function doorAtHand({ client, store }: Play): PlacedWall | undefined {
  const actor = actorFor(client);
  return client.ground?.walls.get(store.getState().door ?? "") ?? (actor && doorsWithinReach(client, actor).at(0));
}

/** A picked door stays picked, unless it becomes a wall. */
export function changeDoorKind({ client, store }: Play, door: PlacedWall, kind: WallKind): void {
  const edited = editedSceneOf(client);
  if (!edited) return;
  const [id] = changeKind(edited, [door.id], kind);
  if (store.getState().door === door.id) store.setState({ door: canOpen({ ...door.wall, kind }) ? id : undefined });
}

/** Lets a GM go through the doors by keyboard, outwards from the selected token or the map's corner. */
export function pickNextDoor({ client, store }: Play): void {
  const [token] = client.selected;
  const from = token && client.ground ? tokenCentre(client.ground.grid, token) : ([0, 0] as const);
  const door = nextAfter(doorsAround(client, from, Infinity), store.getState().door);
  if (!door) {
    client.toast("This scene has no doors.");
    return;
  }
  client.pickTool(SELECT_TOOL);
  store.setState({ door: door.id });
  client.camera?.bringIntoView(middleOf(door));
}
