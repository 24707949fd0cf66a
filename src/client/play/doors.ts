import { wallsNear } from "../../map/ground";
import { lengthBetween, pointAlong } from "../../map/plane";
import { distanceTo } from "../../map/segments";
import type { Point } from "../../map/units";
import type { PlacedWall } from "../../map/wall-index";
import { canOpen } from "../../map/walls";
import { canReachDoor } from "../../table/verdicts/door-reach";
import type { TokenView } from "../../table/view/records";
import { tokenCentre } from "../../tokens/footprint";
import type { TableClient } from "../table-client";

/** Within this of a door's middle, a press is on its handle, even where a token stands next to it. */
const HANDLE = 0.27;

export function middleOf({ wall }: PlacedWall): Point {
  return pointAlong(wall.from, wall.to, 0.5);
}

/** The doors (for a GM, windows too) within `range` of a point, nearest first. */
export function doorsAround(client: TableClient, at: Point, range: number): PlacedWall[] {
  const away = ({ wall }: PlacedWall): number => distanceTo(wall, at);
  return (client.ground ? wallsNear(client.ground, at, range) : [])
    .filter(({ wall }) => (client.isGm ? canOpen(wall) : wall.kind === "door"))
    .sort((a, b) => away(a) - away(b) || (a.id < b.id ? -1 : 1));
}

export function doorHandleAt(client: TableClient, point: Point): PlacedWall | undefined {
  return doorsAround(client, point, HANDLE).find((door) => lengthBetween(middleOf(door), point) <= HANDLE);
}

/** Those that a token could open or shut from where it stands. */
export function doorsWithinReach(client: TableClient, token: TokenView): PlacedWall[] {
  const { ground } = client;
  if (!ground) return [];
  const near = doorsAround(client, tokenCentre(ground.grid, token), token.size + 1);
  return near.filter(({ wall }) => wall.kind === "door" && canReachDoor(ground, token, wall));
}

/** Whether a door will be open once the commands already sent have arrived. */
export function willBeOpen(client: TableClient, { id, wall }: PlacedWall): boolean {
  const sent = client.pending.flatMap((command) =>
    command.type === "set-door" && command.door === id ? (command.open ?? []) : [],
  );
  return sent.at(-1) ?? wall.open ?? false;
}

export function toggleDoor(client: TableClient, door: PlacedWall): void {
  void client.run({ type: "set-door", door: door.id, open: !willBeOpen(client, door) });
}

export function toggleLock(client: TableClient, { id, wall }: PlacedWall): void {
  void client.run({ type: "set-door", door: id, locked: !wall.locked });
}

/** Whether it was drawn as a secret door, revealed since or not. */
export function wasSecret(client: TableClient, { id }: PlacedWall): boolean {
  return client.records.get("walls", id)?.kind === "secret-door";
}

export function toggleSecret(client: TableClient, { id, wall }: PlacedWall): void {
  void client.run({ type: "set-door", door: id, revealed: wall.kind === "secret-door" });
}
