import { existsSync, rmSync } from "node:fs";
import { copyFile, rm } from "node:fs/promises";
import { SCENE_LIMITS } from "../src/map/limits";
import { isRefusal, type Refusal, refuse } from "../src/map/refusal";
import { DEFAULT_GAME, gameById } from "../src/rules/registry";
import type { NewTable, TableSummary } from "../src/sync/http";
import { decideNewTable } from "../src/table/decide";
import { ONLY, type Seat, type Settings } from "../src/table/play";
import { sampleSkirmish } from "../src/table/sample";
import type { ScenePlan } from "../src/table/scene-plan";
import { isZip, readArchive } from "./archive/read-archive";
import { importFile } from "./importing/import-file";
import { SERVER_LIMITS } from "./limits";
import type { PictureStore } from "./pictures/store";
import { randomId } from "./random";
import { newGrant } from "./rooms/keys";
import { Ledger } from "./rooms/ledger";
import type { Rooms } from "./rooms/rooms";
import type { DataFolder } from "./storage/data-folder";
import { storageFault } from "./storage/faults";
import { putInPlace } from "./storage/files";
import { snapshotFile } from "./storage/snapshots";
import { TableStore } from "./storage/table-store";

function blankScene({ grid = "square", columns = 30, rows = 20, feet = 5 }: NewTable): ScenePlan {
  const nothing = { walls: [], terrain: [], lights: [], notes: [], tokens: [] };
  return { name: "Scene 1", grid: { kind: grid, columns, rows, feet }, lighting: "lit", fog: "sight", ...nothing };
}

function settingsIn(store: TableStore): Settings {
  return store.records("settings")[0].after as Settings;
}

function rename(store: TableStore, name: string): void {
  store.saveRecords([{ collection: "settings", id: ONLY, after: { ...settingsIn(store), name } }]);
}

/** Makes, lists and deletes tables. A table exists from the moment that its finished file gets its name. */
export class Tables {
  constructor(
    private readonly folder: DataFolder,
    private readonly rooms: Rooms,
    private readonly pictures: PictureStore,
  ) {}

  /** Last played first. No table is brought into memory for this. */
  list(): TableSummary[] {
    return this.folder
      .tableIds()
      .map((id) => this.summarize(id))
      .sort((a, b) => b.playedAt - a.playedAt);
  }

  /** Returns the table's id. `path` is a map file or an exported table. */
  create(options: NewTable, path?: string): Promise<string | Refusal> {
    return this.make(undefined, async (tableId, store) => {
      if (path && (await isZip(path))) {
        const refusal = await readArchive(path, { tableId, store, pictures: this.pictures });
        if (!refusal && options.name) rename(store, options.name);
        return refusal;
      }
      const plan = await this.firstScene(tableId, options, path);
      if (isRefusal(plan)) return plan;
      const ledger = new Ledger(store);
      const name = options.name ?? (path || options.sample ? plan.name : "New table");
      const decision = decideNewTable(ledger.table, { name, game: options.game, plan }, ledger.context());
      return decision.ok ? ledger.commit(decision) : decision;
    });
  }

  /** Returns the new table's id. */
  async restore(id: string, takenAt: number): Promise<string | Refusal> {
    const snapshot = snapshotFile(this.folder, id, takenAt);
    if (!existsSync(snapshot)) return refuse("not-found", "That snapshot is no longer kept.");
    return this.make(snapshot, async (tableId, store) => {
      // Without secure_delete, the old keys would linger in the new file's free pages.
      store.database.exec("PRAGMA file.secure_delete = ON; DELETE FROM keys");
      const suffix = " (restored)";
      rename(store, settingsIn(store).name.slice(0, SCENE_LIMITS.nameLength - suffix.length) + suffix);
      await this.pictures.copyTable(id, tableId);
      return undefined;
    });
  }

  async delete(id: string): Promise<void> {
    this.rooms.evict(id);
    for (const suffix of ["", "-wal", "-shm"]) rmSync(this.folder.tableFile(id) + suffix, { force: true });
    await rm(this.folder.snapshotFolder(id), { recursive: true, force: true });
    await this.pictures.deleteTable(id);
  }

  private async firstScene(tableId: string, options: NewTable, path?: string): Promise<ScenePlan | Refusal> {
    const game = gameById(options.game ?? DEFAULT_GAME.id);
    if (!game) return refuse("no-game", `There is no game called "${options.game}".`);
    if (!path) return options.sample ? sampleSkirmish(game) : blankScene(options);
    const { columns, grid: kind = "square", file: fileName, feet } = options;
    const grid = columns === undefined ? undefined : { kind, columns };
    const imported = await importFile(this.pictures, { tableId, path, fileName, grid });
    if (!imported.ok) return imported;
    const { plan, summary } = imported;
    return feet && summary.format === "picture" ? { ...plan, grid: { ...plan.grid, feet } } : plan;
  }

  private async make(
    copyOf: string | undefined,
    fill: (id: string, store: TableStore) => Promise<Refusal | undefined>,
  ): Promise<string | Refusal> {
    if (this.folder.tableIds().length >= SERVER_LIMITS.tables) {
      return refuse("limit", `A server holds at most ${SERVER_LIMITS.tables} tables. Delete one first.`);
    }
    const [id, file] = [randomId(), this.folder.unfinishedFile()];
    let store: TableStore | undefined;
    try {
      if (copyOf) await copyFile(copyOf, file);
      store = new TableStore(file, "create");
      const refusal = await fill(id, store);
      if (refusal) return refusal;
      for (const role of ["gm", "player", "display"] as const) store.addGrant(newGrant(role));
      store.close();
      putInPlace(file, this.folder.tableFile(id));
      return id;
    } finally {
      store?.close();
      rmSync(file, { force: true });
      if (!this.folder.hasTable(id)) await this.pictures.deleteTable(id);
    }
  }

  private summarize(id: string): TableSummary {
    let store: TableStore | undefined;
    try {
      store = new TableStore(this.folder.tableFile(id), "read");
      const { name, game } = settingsIn(store);
      const seats = store.records("seats").map(({ after }) => after as Seat);
      return {
        id,
        name,
        game,
        seats,
        playedAt: store.latestTime() || this.folder.modifiedAt(id),
        fault: this.rooms.faultOf(id),
      };
    } catch (error) {
      const fault = storageFault(error) ?? "This table's file can't be read.";
      return { id, name: `Table ${id}`, seats: [], playedAt: this.folder.modifiedAt(id), fault };
    } finally {
      store?.close();
    }
  }
}
