import type { Scene } from "../../src/map/scene";
import type { ScenePlan } from "../../src/table/scene-plan";
import type { Table } from "../../src/table/table";
import { tokensOn } from "../../src/table/view/token-view";

/** A scene as it stands now, with its doors as play has left them. */
export function planOf(table: Table, { id, name, grid, lighting, picture }: Scene): ScenePlan {
  const walls = [...table.on("walls", id)].map(([wallId, wall]) => {
    const door = table.get("doors", wallId);
    if (!door) return wall;
    const kind = wall.kind === "secret-door" && door.revealed ? "door" : wall.kind;
    return { ...wall, kind, open: door.open || undefined, locked: door.locked || undefined };
  });
  return {
    name,
    grid,
    lighting,
    picture,
    fog: table.get("sceneStates", id)?.fog ?? "sight",
    walls,
    terrain: [...table.on("terrain", id).values()],
    lights: [...table.on("lights", id).values()],
    notes: [...table.on("notes", id).values()],
    tokens: tokensOn(table, id),
  };
}
