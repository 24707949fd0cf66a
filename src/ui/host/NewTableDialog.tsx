import { File as FileIcon, Upload, X } from "lucide-react";
import { type ReactNode, type SyntheticEvent, useCallback, useId, useState } from "react";
import type { HostApi } from "../../client/api";
import { kindOf } from "../../client/importing/files";
import type { FileKind } from "../../formats/file-kind";
import { sceneName } from "../../formats/map-file";
import { SCENE_LIMITS } from "../../map/limits";
import type { GridSpec } from "../../map/scene";
import { isRefusal, type Refusal } from "../../refusal";
import { DEFAULT_GAME } from "../../rules/registry";
import type { NewTable, TableLinks } from "../../sync/http";
import { refuseMapSize } from "../../sync/pictures";
import { goTo } from "../entry/address-bar";
import { GameSelect } from "../game/Fields";
import { ONE_GAME, sortOutGames } from "../game-editor/game-files";
import type { Brought } from "../importing/DropTarget";
import { CountField, KindField, ScaleField } from "../importing/grid-fields";
import { Button, IconButton } from "../kit/Button";
import { FileButton } from "../kit/files";
import { Checkbox, TextField } from "../kit/forms/fields";
import { Busy, Notice } from "../kit/Notice";
import { Dialog } from "../kit/overlays/Dialog";
import { useLoaded, useTask } from "../kit/use-task";

/** Opens a new table, which then imports these files as if they had been dropped on it. */
export type Enter = (table: TableLinks, brought: Brought) => Promise<void>;

interface NewTableProps {
  host: HostApi;
  files: File[];
  onFiles(files: File[]): void;
  enter: Enter;
  onClose(): void;
}

/** Throws what is wrong with the game file among these, before any table is made for it. */
async function checkedGame(files: readonly File[]): Promise<{ gameFile?: string; maps: File[] }> {
  const { games, others: maps } = await sortOutGames(files);
  if (games.length === 0) return { maps };
  if (games.length > 1) throw new Error(ONE_GAME);
  const choice = (await import("../../table/commands/change-game")).choiceOfFile(games[0]);
  if (isRefusal(choice)) throw new Error(choice.message);
  return { gameFile: games[0], maps };
}

/** A map file is read here too, so that no table is made for one that can't be. */
async function checkedKind(file: File): Promise<FileKind | Refusal> {
  const told = await kindOf(file);
  if (!told.ok || told.kind !== "text") return told;
  const tooLarge = refuseMapSize(file.size);
  if (tooLarge) return tooLarge;
  const { readMap } = await import("../../formats/read-map");
  const map = readMap(new Uint8Array(await file.arrayBuffer()), file.name);
  return map.ok ? told : map;
}

export function NewTableDialog({ host, files, onFiles, enter, onClose }: NewTableProps): ReactNode {
  const [name, setName] = useState("");
  const [game, setGame] = useState(DEFAULT_GAME.id);
  const [grid, setGrid] = useState<GridSpec>({ kind: "square", columns: 30, rows: 20, feet: 5 });
  const [findGrid, setFindGrid] = useState(true);
  const [arrived, setArrived] = useState(0);
  const task = useTask();
  const form = useId();

  const { kind, columns, rows, feet, unit } = grid;
  const sortOut = useCallback(async () => {
    const { games, others } = await sortOutGames(files);
    return { games, told: await Promise.all(others.map(kindOf)) };
  }, [files]);
  const { games = [], told = [] } = useLoaded(sortOut).value ?? {};
  const kinds = told.map((file) => file.ok && file.kind);
  const isExport = kinds.includes("zip");
  const isPicture = kinds.length > 0 && kinds.every((kind) => kind === "picture");
  const isBlank = files.length === games.length;
  const asksGrid = isBlank || (isPicture && !findGrid);

  const make = async (): Promise<void> => {
    const options: NewTable = { name: name.trim(), game };
    const { gameFile, maps } = await checkedGame(files);
    if (maps.length === 0) {
      const table = await host.createTable({ ...options, grid: kind, columns, rows, feet, unit });
      return gameFile ? enter(table, { files: [], choices: {}, gameFile }) : goTo(table.gmUrl);
    }
    const sorted = await Promise.all(maps.map(checkedKind));
    const refusal = sorted.find(isRefusal);
    if (refusal && sorted.every(isRefusal)) throw new Error(refusal.message);
    if (sorted.some((file) => file.ok && file.kind === "zip")) {
      if (files.length > 1) throw new Error("An exported table or a zip file opens by itself. Remove the other files.");
      const sent = (bytes: number): void => setArrived((before) => before + bytes);
      setArrived(0);
      return goTo((await host.createTable({ name: options.name, file: files[0].name }, files[0], { sent })).gmUrl);
    }
    const table = await host.createTable({ ...options, name: sceneName(name, maps[0].name) });
    await enter(table, { files: maps, choices: asksGrid ? { grid: { kind, columns }, feet, unit } : {}, gameFile });
  };
  const submit = (event: SyntheticEvent): void => {
    event.preventDefault();
    if (!task.busy) task.run(make);
  };
  const footer = (
    <>
      {task.busy && isExport && (
        <Busy>
          {arrived < files[0].size
            ? `Sending the file: ${Math.floor((100 * arrived) / files[0].size)}%`
            : "Reading the file…"}
        </Busy>
      )}
      <Button type="submit" form={form} variant="primary" isPending={task.busy}>
        Make the table
      </Button>
    </>
  );

  return (
    <Dialog title="New table" footer={footer} onClose={onClose}>
      <form id={form} className="stack" onSubmit={submit}>
        <TextField
          label="Name"
          autoFocus
          placeholder="Friday night"
          maxLength={SCENE_LIMITS.nameLength}
          value={name}
          onChange={setName}
        />
        {!isExport && games.length === 0 && <GameSelect label="Game" explain value={game} onChange={setGame} />}
        <h3>{games.length > 0 ? "Game file and first map" : "First map"}</h3>
        {files.map((file) => (
          <div key={file.name} className="card row">
            <FileIcon size={18} />
            <span className="grow truncate">{file.name}</span>
            <IconButton
              icon={X}
              label={`Remove ${file.name}`}
              onPress={() => onFiles(files.filter((other) => other !== file))}
            />
          </div>
        ))}
        {isBlank && (
          <div className="drop-hint row wrap">
            <p className="muted small">
              A picture, Universal VTT, a Foundry scene with its picture, One Page Dungeon, a scenario or an exported
              table. Without one, you get a blank grid.
            </p>
            <FileButton icon={Upload} multiple onFiles={(more) => onFiles([...files, ...more])}>
              Choose a file
            </FileButton>
          </div>
        )}
        {isPicture && (
          <Checkbox
            label="Find the grid in the picture"
            hint="Turn this off to give its columns yourself."
            value={findGrid}
            onChange={setFindGrid}
          />
        )}
        {asksGrid && (
          <div className="pairs">
            <KindField value={kind} onChange={(kind) => setGrid({ ...grid, kind })} />
            <CountField label="Columns" value={columns} onChange={(columns) => setGrid({ ...grid, columns })} />
            {isBlank && <CountField label="Rows" value={rows} onChange={(rows) => setGrid({ ...grid, rows })} />}
            <ScaleField value={grid} onChange={(scale) => setGrid({ ...grid, ...scale })} />
          </div>
        )}
        {task.error && <Notice tone="bad">{task.error}</Notice>}
      </form>
    </Dialog>
  );
}
