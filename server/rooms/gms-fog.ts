import type { Table } from "../../src/table/table";

/** In chunks: ten of the largest scenes, or all 200 at 112 spaces across. */
const ROOM = 40_000;

/** The scenes whose fog GMs are sent: all, unless a table has too much, and then those that were last looked at. */
export class GmsFog {
  private readonly room = ROOM;
  /** The latest last. */
  private readonly lookedAt = new Set<string>();
  /** By seat. */
  private readonly onBoard = new Map<string, string | undefined>();

  constructor(private readonly table: Table) {}

  /** Returns whether the GM has turned to another scene. */
  look(seat: string, scene: string | undefined): boolean {
    if (this.onBoard.get(seat) === scene) return false;
    this.onBoard.set(seat, scene);
    if (scene === undefined || !this.table.get("scenes", scene)) return false;
    this.lookedAt.delete(scene);
    this.lookedAt.add(scene);
    return true;
  }

  /** Nothing, for all of them. */
  get scenes(): ReadonlySet<string> | undefined {
    const { table } = this;
    if (table.all("fog").size <= this.room) return undefined;
    const needed = new Set([table.settings.stage, ...this.onBoard.values()].filter((scene) => scene !== undefined));
    let chunks = 0;
    const wanted = new Set([...needed, ...[...this.lookedAt].reverse(), ...table.all("scenes").keys()]);
    return new Set(
      [...wanted].filter((scene) => {
        chunks += table.on("fog", scene).size;
        return chunks <= this.room || needed.has(scene);
      }),
    );
  }
}
