import type { WallKind } from "../map/scene";
import type { ScenePlan } from "../table/scene-plan";

export interface Summary {
  /** Every segment that is neither a door nor a window. */
  readonly walls: number;
  readonly doors: number;
  readonly windows: number;
  readonly lights: number;
  /** The text of the GM's pinned notes. */
  readonly notes: readonly string[];
}

export function summarize(plan: Pick<ScenePlan, "walls" | "lights" | "notes">): Summary {
  const count = (...kinds: WallKind[]): number => plan.walls.filter((wall) => kinds.includes(wall.kind)).length;
  const doors = count("door", "secret-door");
  const windows = count("window");
  return {
    walls: plan.walls.length - doors - windows,
    doors,
    windows,
    lights: plan.lights.length,
    notes: plan.notes.map((note) => note.text),
  };
}
