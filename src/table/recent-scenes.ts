import { MB, sumBy } from "../numbers";
import { spacesUnderTokens } from "./crowds";
import type { Table } from "./table";

/** Of `mostBytesFor`, over all the scenes that keep their indexes. */
const ROOM_BYTES = 500 * MB;
/** However large, so that a party that has split doesn't have them built again at each move. */
const ALWAYS_KEPT = 2;

/** The most that is worked out from a scene's records: its grounds and fog, and what each eye and light reaches. */
function mostBytesFor(table: Table, scene: string): number {
  const { columns = 0, rows = 0 } = table.get("scenes", scene)?.grid ?? {};
  const underProps = sumBy([...table.on("props", scene).values()], ({ size }) => size[0] * size[1]);
  const sweeps = spacesUnderTokens(table, scene) + table.on("lights", scene).size;
  return 200 * (columns * rows + underProps) + 1_000 * table.on("walls", scene).size + 80_000 * sweeps;
}

/** The scenes whose ground has been asked for. A table may have too many to keep the indexes of them all. */
export class RecentScenes {
  /** The latest last. */
  private readonly scenes = new Set<string>();
  private latest?: string;
  private weighed = true;

  constructor(private readonly table: Table) {}

  note(scene: string): void {
    if (scene === this.latest) return;
    this.scenes.delete(scene);
    this.scenes.add(scene);
    [this.latest, this.weighed] = [scene, false];
  }

  /** Drops those that there is no room for, and returns them. */
  shed(): string[] {
    if (this.weighed) return [];
    this.weighed = true;
    let bytes = 0;
    const shed = [...this.scenes].reverse().filter((scene, place) => {
      bytes += mostBytesFor(this.table, scene);
      return place >= ALWAYS_KEPT && bytes > ROOM_BYTES;
    });
    for (const scene of shed) this.scenes.delete(scene);
    return shed;
  }
}
