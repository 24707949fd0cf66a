import { File as FileIcon, Upload, X } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import { iconNames } from "../../board/icons";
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
import { GameSelect } from "../game/GameSelect";
import { ONE_GAME, sortOutGames } from "../game-editor/game-files";
import type { Brought } from "../importing/DropTarget";
import { CountField, KindField, ScaleField } from "../importing/grid-fields";
import { IconButton } from "../kit/Button";
import { FileButton } from "../kit/files";
import { binder, Checkbox, TextField } from "../kit/forms/fields";
import { Busy } from "../kit/Notice";
import { SubmitDialog } from "../kit/overlays/Dialog";
import { useLoaded } from "../kit/use-task";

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
  const choice = (await import("../../table/commands/change-game")).choiceOfFile(games[0], await iconNames());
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
  /** While an export is on its way: how many of its bytes have arrived. */
  const [arrived, setArrived] = useState<number>();
  const field = binder(grid, (change) => setGrid({ ...grid, ...change }));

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
      const sent = (bytes: number): void => setArrived((before = 0) => before + bytes);
      setArrived(0);
      const creating = host.createTable({ name: options.name, file: files[0].name }, files[0], { sent });
      return goTo((await creating.finally(() => setArrived(undefined))).gmUrl);
    }
    const table = await host.createTable({ ...options, name: sceneName(name, maps[0].name) });
    await enter(table, { files: maps, choices: asksGrid ? { grid: { kind, columns }, feet, unit } : {}, gameFile });
  };
  const share = (arrived ?? 0) / files[0]?.size;
  const footer = arrived !== undefined && (
    <Busy>{share < 1 ? `Sending the file: ${Math.floor(100 * share)}%` : "Reading the file…"}</Busy>
  );
  // It stays open until the table's page takes its place.
  const submit = (): Promise<false> => make().then(() => false);

  return (
    <SubmitDialog isForm title="New table" footer={footer} verb="Make the table" submit={submit} onClose={onClose}>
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
          <KindField {...field("kind")} />
          <CountField label="Columns" {...field("columns")} />
          {isBlank && <CountField label="Rows" {...field("rows")} />}
          <ScaleField value={grid} onChange={(scale) => setGrid({ ...grid, ...scale })} />
        </div>
      )}
    </SubmitDialog>
  );
}
