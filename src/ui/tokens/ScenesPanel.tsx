import { CopyPlus, Download, Grid3x3, ImageUp, Library, Map as MapIcon, Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import { TableApi } from "../../client/api";
import { addCopy } from "../../client/library/adding";
import type { DropTool } from "../../client/tokens/drop-tool";
import { SCENE_LIMITS } from "../../map/limits";
import { formatLength } from "../../map/scale";
import type { Scene } from "../../map/scene";
import { Button } from "../kit/Button";
import { TextField } from "../kit/forms/fields";
import { Empty } from "../kit/Notice";
import { type MenuEntry, MoreMenu } from "../kit/overlays/Menu";
import { Thumbnail } from "../kit/Thumbnail";
import { exportBundle, saveToLibrary } from "../library/saving";
import { useClient, useTable, useUi } from "../use-client";
import { PartyMover } from "./PartyMover";

const DRAWN = ["scenes", "terrain", "props", "walls"] as const;

function Renamer({ scene, onDone }: { scene: Scene; onDone(): void }): ReactNode {
  const client = useClient();
  const [name, setName] = useState(scene.name);
  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        if (client.editLayout([{ collection: "scenes", id: scene.id, after: { ...scene, name: name.trim() } }]))
          onDone();
      }}
    >
      <TextField
        className="grow"
        label="Scene's name"
        hideLabel
        autoFocus
        maxLength={SCENE_LIMITS.nameLength}
        value={name}
        onChange={setName}
      />
      <Button type="submit">Rename</Button>
    </form>
  );
}

function SceneRow({ scene }: { scene: Scene }): ReactNode {
  const client = useClient();
  const isShown = useUi((state) => state.scene === scene.id);
  const [renaming, setRenaming] = useState(false);
  const { id, name, grid } = scene;
  const hasPlayers = useTable(
    ({ you, records }) => you?.scene === id || [...records.on("tokens", id).values()].some(({ seat }) => seat),
  );
  const thumbnail = useCallback(() => TableApi.of(client.link).thumbnail(id), [client, id]);
  const drawn = useTable(({ records }) => DRAWN.map((collection) => records.version(collection)).join());
  if (renaming) return <Renamer scene={scene} onDone={() => setRenaming(false)} />;

  const align = (): void => {
    client.showScene(id);
    client.openDialog("align-grid", id);
  };
  const remove = async (): Promise<void> => {
    if ((await client.run({ type: "delete-scene", scene: id })).ok)
      client.toast(`${name} is deleted. Undo brings it back.`);
  };
  const source = { from: "scenes", id } as const;
  const entries: MenuEntry[] = [
    { label: "Rename", icon: Pencil, run: () => setRenaming(true) },
    { label: "Grid and scale", icon: Grid3x3, run: align },
    {
      label: scene.picture ? "Replace the picture" : "Add a picture",
      icon: ImageUp,
      run: () => client.openDialog("scene-picture", id),
    },
    { label: "Duplicate", icon: CopyPlus, run: () => addCopy(client, source) },
    { label: "Save to the host's library", icon: Library, run: () => saveToLibrary(client, [source]) },
    { label: "Export with everything in it", icon: Download, run: () => exportBundle(client, source, name) },
    { label: "Export as Universal VTT", icon: Download, run: () => client.openDialog("export-uvtt", id) },
    { label: "Export as a scenario", icon: Download, run: () => client.openDialog("export-scenario", id) },
    { label: "Delete", icon: Trash2, danger: true, run: remove },
  ];
  return (
    <div className="row">
      <Button
        variant="quiet"
        className="grow list-entry scene-entry"
        active={isShown}
        onPress={() => client.showScene(id)}
      >
        <Thumbnail load={thumbnail} version={isShown ? drawn : undefined} />
        <span className="grow">
          <span className="scene-name">{name}</span>
          <span className="muted small">
            {grid.columns} × {grid.rows}, {formatLength(grid, grid.feet)}
          </span>
          <span className={hasPlayers ? "tag accent" : "tag"}>{hasPlayers ? "Players here" : "Private"}</span>
        </span>
      </Button>
      <MoreMenu label={`More for ${name}`} placement="bottom start" items={entries} />
    </div>
  );
}

export function ScenesPanel({ dropTool }: { dropTool: DropTool }): ReactNode {
  const client = useClient();
  const scenes = useTable(({ records }) => [...records.all("scenes").values()]).sort((a, b) => a.order - b.order);
  return (
    <div className="stack">
      {scenes.length === 0 && <Empty icon={MapIcon}>No scenes yet. Make one, or bring a map.</Empty>}
      <ul className="plain-list" aria-label="Scenes">
        {scenes.map((scene) => (
          <li key={scene.id}>
            <SceneRow scene={scene} />
          </li>
        ))}
      </ul>
      <div className="row">
        <Button icon={Plus} onPress={() => client.openDialog("new-scene")}>
          New scene
        </Button>
        <Button className="grow" icon={Library} onPress={() => client.openDialog("library")}>
          Library
        </Button>
      </div>
      <PartyMover dropTool={dropTool} />
    </div>
  );
}
