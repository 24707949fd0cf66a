import type { Table } from "../../src/table/table";
import type { Connection } from "./connection";

/** The scenes whose fog GMs are sent: all, unless a table has too much, and then those that were last looked at. */
export class GmsFog {
  /** In chunks: ten of the largest scenes, or all 200 at 112 spaces across. */
  private readonly room = 40_000;
  /** The latest last. */
  private readonly lookedAt = new Set<string>();
  private readonly onBoard = new Map<Connection, string>();

  constructor(private readonly table: Table) {}

  /** Returns whether the GM's page has turned to another scene. */
  look(page: Connection, scene: string | undefined): boolean {
    if (this.onBoard.get(page) === scene) return false;
    this.onBoard.delete(page);
    if (scene === undefined || !this.table.get("scenes", scene)) return false;
    this.onBoard.set(page, scene);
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
