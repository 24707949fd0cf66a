import { setImmediate as nextTurn } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { SCENE_LIMITS } from "../src/map/limits";
import { scaleFrom } from "../src/map/scale";
import { isRefusal, type Refusal, refuse } from "../src/refusal";
import { DEFAULT_GAME } from "../src/rules/registry";
import type { NewTable, TableSummary } from "../src/sync/http";
import { refuseMapSize } from "../src/sync/pictures";
import { choiceOfId } from "../src/table/commands/change-game";
import { decideNewTable } from "../src/table/decide";
import { compiledGame } from "../src/table/game";
import { TABLE_LIMITS } from "../src/table/limits";
import { ONLY, type Seat, type Settings } from "../src/table/records/play";
import { blankPlan, type ScenePlan } from "../src/table/records/scene-plan";
import { sampleSkirmish } from "../src/table/sample";
import { Table } from "../src/table/table";
import { passedTotal } from "../src/table/totals";
import { isZip, readArchive } from "./archive/read-archive";
import { bundledGame } from "./games";
import { importFile } from "./importing/import-file";
import { SERVER_LIMITS } from "./limits";
import type { PictureStore } from "./pictures/store";
import { type SceneLayout, thumbnailOf } from "./pictures/thumbnail";
import { Keys, newGrant } from "./rooms/keys";
import { Ledger, layoutDocument } from "./rooms/ledger";
import type { Rooms } from "./rooms/rooms";
import { type DataFolder, randomId } from "./storage/data-folder";
import { storageFault } from "./storage/faults";
import { sizeOf } from "./storage/files";
import type { StoredSnapshot } from "./storage/snapshots";
import type { TableStore } from "./storage/table-store";

function blankScene({ grid = "square", columns = 30, rows = 20, feet = 5, unit }: NewTable): ScenePlan {
  return blankPlan("Scene 1", { kind: grid, columns, rows, ...scaleFrom({ feet, unit }) });
}

function settingsIn(store: TableStore): Settings {
  return store.records("settings")[0].after as Settings;
}

function rename(store: TableStore, name: string): void {
  store.saveRecords([{ collection: "settings", id: ONLY, after: { ...settingsIn(store), name } }]);
}

/** Without an id, the scene on the stage. */
function layoutOf(table: Table, id = table.settings.stage ?? ""): SceneLayout | undefined {
  const scene = table.get("scenes", id);
  if (!scene) return undefined;
  return {
    scene,
    terrain: [...table.on("terrain", id).values()],
    props: [...table.on("props", id).values()],
    walls: [...table.on("walls", id).values()],
  };
}

/** Makes, lists and deletes tables. */
export class Tables {
  /** Of tables that aren't in memory, each with the state of its file when it was read. */
  private readonly summaries = new Map<string, { readonly stamp: string; readonly summary: TableSummary }>();
  /** Likewise, by table, scene and that state. */
  private readonly thumbnails = new LRUCache<string, Buffer>({ max: SERVER_LIMITS.tables });

  constructor(
    private readonly folder: DataFolder,
    private readonly rooms: Rooms,
    private readonly pictures: PictureStore,
  ) {}

  /** Last played first. No table is brought into memory for this. */
  async list(): Promise<TableSummary[]> {
    const summaries: TableSummary[] = [];
    for (const id of this.folder.tableIds()) {
      await nextTurn();
      if (this.folder.hasTable(id)) summaries.push(this.summarize(id));
    }
    return summaries.sort((a, b) => b.playedAt - a.playedAt);
  }

  /** No table is brought into memory for this either. */
  async thumbnail(id: string, scene?: string): Promise<Buffer | Refusal> {
    const open = this.rooms.peek(id)?.table;
    const key = [id, scene, this.folder.stampOf(id)].join("/");
    const known = !open && this.thumbnails.get(key);
    if (known) return known;
    const layout = layoutOf(open ?? this.readLayout(id), scene);
    if (!layout) return refuse("not-found", "There is no such scene.");
    const made = await thumbnailOf(this.pictures, id, layout);
    if (!open) this.thumbnails.set(key, made);
    return made;
  }

  /** As its file has them now, whichever thread serves the table. */
  keysOf(id: string): Keys {
    return this.folder.reading(id, (store) => new Keys(store));
  }

  /** Returns the table's id. `path` is a map file or an exported table. */
  create(options: NewTable, path?: string): Promise<string | Refusal> {
    return this.make(undefined, async (tableId, store) => {
      if (path && (await isZip(path))) {
        const refusal = await readArchive(path, { tableId, store, pictures: this.pictures });
        if (!refusal) rename(store, options.name ?? (await this.freeName(settingsIn(store).name, "copy", 0)));
        return refusal;
      }
      const plans = await this.firstScenes(tableId, options, path);
      if (isRefusal(plans)) return plans;
      const [plan, ...others] = plans;
      const ledger = new Ledger(store);
      const name = options.name ?? (path || options.sample ? plan.name : "New table");
      const decision = decideNewTable(
        ledger.table,
        { name, game: options.game ?? plan.game, plan, others },
        ledger.context(),
      );
      return decision.ok ? (passedTotal(ledger.table, decision.changes) ?? ledger.commit(decision)) : decision;
    });
  }

  /** Returns the new table's id. */
  async restore(id: string, takenAt: number): Promise<string | Refusal> {
    const snapshot = this.folder.snapshots(id).find((kept) => kept.takenAt === takenAt);
    if (!snapshot) return refuse("not-found", "That snapshot is no longer kept.");
    return this.make(snapshot, async (tableId, store) => {
      rename(store, await this.freeName(settingsIn(store).name, "restored", 1));
      await this.pictures.copyTable(id, tableId);
      return undefined;
    });
  }

  async delete(id: string): Promise<void> {
    await this.rooms.writable(id);
    this.rooms.evict(id);
    this.summaries.delete(id);
    await this.folder.deleteTable(id);
    await this.pictures.deleteTable(id);
  }

  /** The first that no table has of "Crypt", "Crypt (copy)", "Crypt (copy 2)" and so on, counting from `first`. */
  private async freeName(name: string, word: string, first: number): Promise<string> {
    const taken = new Set((await this.list()).map((table) => table.name));
    for (let count = first; ; count++) {
      const suffix = ["", ` (${word})`][count] ?? ` (${word} ${count})`;
      const offered = name.slice(0, SCENE_LIMITS.nameLength - suffix.length) + suffix;
      if (!taken.has(offered)) return offered;
    }
  }

  private async firstScenes(tableId: string, options: NewTable, path?: string): Promise<ScenePlan[] | Refusal> {
    const game = choiceOfId(options.game ?? DEFAULT_GAME.id, { bundledGame });
    if (isRefusal(game)) return game;
    if (!path) return [options.sample ? sampleSkirmish(compiledGame(game)) : blankScene(options)];
    const tooLarge = refuseMapSize(sizeOf(path));
    if (tooLarge) return tooLarge;
    const { columns, grid: kind = "square", file: fileName, feet, unit } = options;
    const grid = columns === undefined ? undefined : { kind, columns };
    const imported = await importFile(this.pictures, { tableId, path, fileName, grid });
    if (!imported.ok) return imported;
    const { plan, summary, otherLevels = [] } = imported;
    if (feet && summary.format === "picture")
      return [{ ...plan, grid: { ...plan.grid, ...scaleFrom({ feet, unit }) } }];
    const plans = [plan];
    for (const scene of otherLevels.slice(0, TABLE_LIMITS.scenes)) {
      const level = await importFile(this.pictures, { tableId, path, fileName, scene });
      if (!level.ok) return level;
      plans.push(level.plan);
    }
    return plans;
  }

  private async make(
    from: StoredSnapshot | undefined,
    fill: (id: string, store: TableStore) => Promise<Refusal | undefined>,
  ): Promise<string | Refusal> {
    if (this.folder.tableIds().length >= SERVER_LIMITS.tables) {
      return refuse("limit", `A server holds at most ${SERVER_LIMITS.tables} tables. Delete one first.`);
    }
    const id = randomId();
    try {
      const refusal = await this.folder.createTable(id, from, (store) => {
        for (const role of ["gm", "player", "display"] as const) store.addGrant(newGrant(role));
        return fill(id, store);
      });
      return refusal ?? id;
    } finally {
      if (!this.folder.hasTable(id)) await this.pictures.deleteTable(id);
    }
  }

  private readLayout(id: string): Table {
    return this.folder.reading(
      id,
      (store) => new Table([...layoutDocument(store).records(), ...store.records("settings")]),
    );
  }

  private summarize(id: string): TableSummary {
    const stamp = this.folder.stampOf(id);
    const known = this.summaries.get(id);
    const open = this.rooms.peek(id)?.store;
    const summary = !open && known?.stamp === stamp ? known.summary : this.readSummary(id, open);
    if (open || summary.fault) this.summaries.delete(id);
    else this.summaries.set(id, { stamp, summary });
    return summary;
  }

  private readSummary(id: string, open: TableStore | undefined): TableSummary {
    const read = (store: TableStore): TableSummary => {
      const { name, game } = settingsIn(store);
      const seats = store.records("seats").map(({ after }) => after as Seat);
      return { id, name, game, seats, playedAt: store.latestTime() || this.folder.modifiedAt(id) };
    };
    try {
      return open ? read(open) : this.folder.reading(id, read);
    } catch (error) {
      const fault = storageFault(error) ?? "This table's file can't be read.";
      return { id, name: `Table ${id}`, seats: [], playedAt: this.folder.modifiedAt(id), fault };
    }
  }
}
