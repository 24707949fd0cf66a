import type { Table } from "../../table/table";
import { Abilities } from "../abilities";
import { MapCache } from "../map-cache";
import type { SideKnowledge } from "../side-knowledge";
import type { TurnCache } from "../surroundings";
import { SightCache } from "./sight-cache";

/** Past so many remembered answers about the map, or about the fighters, those are dropped. Each lot is about 75 MB. */
const MOST_ANSWERS = 1_000_000;

/** What is known of the map with its doors standing one way. */
interface Layout {
  readonly map: MapCache;
  readonly sights: SightCache;
}

/** Keeps what is worked out in one fight for the next. */
export class FightCaches {
  private readonly layouts = new Map<string, Layout>();
  private abilities?: Abilities;
  private latest?: { readonly version: number; readonly layout: Layout };

  constructor(
    private readonly table: Table,
    private readonly scene: string,
  ) {}

  get layout(): Layout {
    const version = this.table.version("doors");
    return this.latest?.version === version ? this.latest.layout : this.layoutAt(version);
  }

  private layoutAt(version: number): Layout {
    const { table, scene, layouts } = this;
    const ground = table.ground(scene);
    if (!ground) throw new Error("The fight's scene is gone");
    const key = [...table.on("doors", scene)]
      .map(([id, door]) => `${id} ${door.open} ${door.locked} ${door.revealed}`)
      .sort()
      .join();
    const map = layouts.get(key)?.map ?? new MapCache(ground);
    const layout = layouts.get(key) ?? { map, sights: new SightCache(table, scene, map) };
    layouts.set(key, layout);
    this.latest = { version, layout };
    return layout;
  }

  cacheFor(known: SideKnowledge): TurnCache {
    this.trim();
    this.abilities ??= new Abilities(known);
    return { map: this.layout.map, abilities: this.abilities };
  }

  /** Keeps memory bounded, even within one fight. */
  private trim(): void {
    if (this.abilities && this.abilities.size > MOST_ANSWERS) this.abilities = undefined;
    let answers = 0;
    for (const { map } of this.layouts.values()) answers += map.size;
    if (answers <= MOST_ANSWERS) return;
    this.layouts.clear();
    this.latest = undefined;
  }
}
