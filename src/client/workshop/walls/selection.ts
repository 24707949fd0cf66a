import type { Wall, WallKind } from "../../../map/scene";
import type { PlacedWall } from "../../../map/wall-index";
import { canOpen, wallEffects } from "../../../map/walls";
import { newId } from "../../../sync/new-id";
import type { OnScene } from "../../../table/records/layout";
import type { EditedScene, LayoutWrite } from "../edit-mode";

/** Those that still exist, as play has left them. */
export function selectedWalls({ ground }: EditedScene, ids: readonly string[]): PlacedWall[] {
  return ids.flatMap((id) => ground.walls.get(id) ?? []);
}

function drawnWalls({ client, scene }: EditedScene, ids: readonly string[]): { id: string; wall: OnScene<Wall> }[] {
  return ids.flatMap((id) => {
    const wall = client.records.on("walls", scene).get(id);
    return wall ? [{ id, wall }] : [];
  });
}

export function givesCover(wall: Wall): boolean {
  return wallEffects({ ...wall, open: false }).cover > 0;
}

export function deleteWalls(edited: EditedScene, ids: readonly string[]): boolean {
  return edited.client.editLayout(
    drawnWalls(edited, ids).map(({ id }) => ({ collection: "walls", id, after: undefined })),
  );
}

/** Each starts afresh: shut, unlocked and unrevealed. Returns the walls' ids, which may have changed. */
export function changeKind(edited: EditedScene, ids: readonly string[], kind: WallKind): readonly string[] {
  const { client, ground } = edited;
  const writes: LayoutWrite[] = [];
  const changed = drawnWalls(edited, ids).map(({ id, wall: { from, to, scene } }) => {
    if (ground.walls.get(id)?.wall.kind === kind) return id;
    // What play did to a door is kept under its id, and would outlive the change.
    const fresh = client.records.get("doors", id) ? newId() : id;
    if (fresh !== id) writes.push({ collection: "walls", id, after: undefined });
    writes.push({ collection: "walls", id: fresh, after: { from, to, scene, kind } });
    return fresh;
  });
  return client.editLayout(writes) ? changed : ids;
}

export function setCover(edited: EditedScene, ids: readonly string[], penalty: number): void {
  edited.client.editLayout(
    drawnWalls(edited, ids)
      .filter(({ wall }) => givesCover(wall))
      .map(({ id, wall: { cover: _, ...wall } }) => ({
        collection: "walls",
        id,
        after: penalty > 1 ? { ...wall, cover: penalty } : wall,
      })),
  );
}

/** A door that play has touched answers to its play record, which only a command can change. */
export function setDoors(edited: EditedScene, ids: readonly string[], state: Pick<Wall, "open" | "locked">): void {
  const { client } = edited;
  const writes: LayoutWrite[] = [];
  for (const { id, wall } of drawnWalls(edited, ids).filter((drawn) => canOpen(drawn.wall))) {
    if (client.records.get("doors", id)) void client.run({ type: "set-door", door: id, ...state });
    else writes.push({ collection: "walls", id, after: { ...wall, ...state } });
  }
  client.editLayout(writes);
}
