import { File as FileIcon, Upload, X } from "lucide-react";
import { type ReactNode, type SyntheticEvent, useId, useState } from "react";
import type { HostApi } from "../../client/api";
import { SCENE_LIMITS } from "../../map/limits";
import type { GridKind, GridSpec } from "../../map/scene";
import { DEFAULT_GAME } from "../../rules/registry";
import type { NewTable, TableLinks } from "../../sync/http";
import { GameSelect } from "../admin/GameSelect";
import { resaving } from "../importing/resave";
import { Button, IconButton } from "../kit/Button";
import { Dialog } from "../kit/Dialog";
import { Checkbox, type Option, Select, TextField } from "../kit/fields";
import { FileButton } from "../kit/files";
import { Busy, Notice } from "../kit/Notice";
import { NumberField } from "../kit/NumberField";
import { useTask } from "../kit/use-task";
import { goTo } from "../pages/address-bar";

const KINDS: readonly Option<GridKind>[] = [
  { value: "square", label: "Squares" },
  { value: "hex-pointy", label: "Hexes, pointy top" },
  { value: "hex-flat", label: "Hexes, flat top" },
  { value: "none", label: "No grid" },
];
const SCALES = ([5, 6, 10] as const).map((feet) => ({ value: feet, label: `${feet} feet a space` }));
const ACROSS = { min: 1, max: SCENE_LIMITS.spacesAcross };

interface NewTableProps {
  host: HostApi;
  file?: File;
  onFile(file: File | undefined): void;
  onClose(): void;
}

export function NewTableDialog({ host, file, onFile, onClose }: NewTableProps): ReactNode {
  const [name, setName] = useState("");
  const [game, setGame] = useState(DEFAULT_GAME.id);
  const [grid, setGrid] = useState<GridSpec>({ kind: "square", columns: 30, rows: 20, feet: 5 });
  const [findGrid, setFindGrid] = useState(true);
  const task = useTask();
  const form = useId();

  const { kind, columns, rows, feet } = grid;
  const isPicture = file?.type.startsWith("image/") ?? false;
  const isExport = /\.(sightline|zip)$/i.test(file?.name ?? "");
  const asksGrid = !file || (isPicture && !findGrid);
  const submit = (event: SyntheticEvent): void => {
    event.preventDefault();
    if (task.busy) return;
    const options: NewTable = {
      name: name.trim(),
      game: isExport ? undefined : game,
      file: file?.name,
      ...(asksGrid && { grid: kind, columns, rows: file ? undefined : rows, feet }),
    };
    const create = (body?: File): Promise<TableLinks> => host.createTable(options, body);
    task.run(async () => goTo((await (file ? resaving(file, create) : create())).gmUrl));
  };
  const footer = (
    <>
      {task.busy && file && <Busy>Reading the file…</Busy>}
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
        {!isExport && <GameSelect label="Game" explain value={game} onChange={setGame} />}
        <h3>First map</h3>
        {file ? (
          <div className="card row">
            <FileIcon size={18} />
            <span className="grow truncate">{file.name}</span>
            <IconButton icon={X} label="Use a blank grid instead" onPress={() => onFile(undefined)} />
          </div>
        ) : (
          <div className="drop-hint row wrap">
            <p className="muted small">
              A picture, Universal VTT, Foundry, One Page Dungeon, a scenario or an exported table. Without one, you get
              a blank grid.
            </p>
            <FileButton icon={Upload} onFiles={([picked]) => onFile(picked)}>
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
            <Select label="Grid" options={KINDS} value={kind} onChange={(kind) => setGrid({ ...grid, kind })} />
            <Select label="Scale" options={SCALES} value={feet} onChange={(feet) => setGrid({ ...grid, feet })} />
            <NumberField
              label="Columns"
              {...ACROSS}
              value={columns}
              onChange={(columns) => setGrid({ ...grid, columns })}
            />
            {!file && (
              <NumberField label="Rows" {...ACROSS} value={rows} onChange={(rows) => setGrid({ ...grid, rows })} />
            )}
          </div>
        )}
        {task.error && <Notice tone="bad">{task.error}</Notice>}
      </form>
    </Dialog>
  );
}
