import { samePoint } from "../../map/plane";
import type { Point, Space } from "../../map/units";
import type { Table, TableChange } from "../table";
import { SOURCES } from "./scene-changes";
import { SceneSight } from "./scene-sight";
import type { Sees } from "./sightings";
import { Vision } from "./vision/vision";

/** A table's index of what is seen, kept in step with its records for each scene that has been asked about. */
export class SightIndex {
  private readonly scenes = new Map<string, SceneSight>();

  constructor(private readonly table: Table) {
    table.watch((change) => this.follow(change));
  }

  on(scene: string): SceneSight | undefined {
    const ground = this.table.ground(scene);
    if (!ground) return undefined;
    if (this.scenes.get(scene)?.ground !== ground) this.scenes.set(scene, new SceneSight(this.table, scene, ground));
    return this.scenes.get(scene)?.refile();
  }

  forgetScene(scene: string): void {
    this.scenes.delete(scene);
  }

  /** The other tokens that one sees by its own senses, now or if it stood `at` a space. The GM's fog plays no part. */
  tokensSeenBy(observer: string, at?: Space): string[] {
    const sight = this.on(this.table.get("tokens", observer)?.scene ?? "");
    const figure = sight?.figures.get(observer);
    if (!sight || !figure) return [];
    return sight.tokensIn(Vision.allOf(sight, at ? figure.movedTo(at) : figure, false)).filter((id) => id !== observer);
  }

  /** For many questions of who sees whom by their own senses, while the scene's walls and lights don't change. Each observer looks from where it first did. */
  seeingOn(scene: string): Sees {
    const sight = this.on(scene);
    const visions = new Map<string, Vision[]>();
    return (observer, other, at) => {
      // Doors may have moved and moved back since the last question.
      const eye = sight?.refile().figures.get(observer.id);
      const figure = sight?.figures.get(other.id);
      if (!sight || !eye || !figure) return false;
      const own = visions.get(observer.id) ?? Vision.allOf(sight, eye, false);
      visions.set(observer.id, own);
      const { points } = samePoint(at, figure.traits.at) ? figure : figure.movedTo(at);
      return own.some((vision) => points.some((point) => vision.sees(point)));
    };
  }

  /** Whether the party would see a token at this point now. */
  partySeesPoint(scene: string, point: Point): boolean {
    return this.on(scene)?.visions.some((vision) => vision.sees(point)) ?? false;
  }

  private follow(change: TableChange): void {
    const { collection, id, before, after } = change;
    if (!SOURCES.includes(collection)) return;
    if (collection === "scenes" && !after) this.scenes.delete(id);
    const owners = collection === "characters" ? [this.table.get("tokens", id)] : [before, after];
    for (const owner of owners) if (owner) this.scenes.get("scene" in owner ? String(owner.scene) : id)?.follow(change);
  }
}
