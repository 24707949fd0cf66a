import { FolderOpen } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { MapImport } from "../../client/importing/map-import";
import { showNewScene } from "../../client/library/adding";
import { SCENE_LIMITS } from "../../map/limits";
import type { GridKind, GridSpec } from "../../map/scene";
import { blankPlan } from "../../table/records/scene-plan";
import { Button } from "../kit/Button";
import { hintFor } from "../kit/device";
import { FileButton } from "../kit/files";
import { Checkbox, TextField } from "../kit/forms/fields";
import { Dialog } from "../kit/overlays/Dialog";
import { useClient } from "../use-client";
import { CountField, GridFields, KindField } from "./grid-fields";

function FromFile({ imports }: { imports: MapImport }): ReactNode {
  const client = useClient();
  const [given, setGiven] = useState(false);
  const [kind, setKind] = useState<GridKind>("square");
  const [columns, setColumns] = useState(30);
  const picked = (files: File[]): void => {
    client.closeDialog();
    void imports.add(files, { grid: given ? { kind, columns } : undefined });
  };
  return (
    <>
      <div className="file-well stack">
        <FileButton variant="primary" icon={FolderOpen} multiple onFiles={picked}>
          Choose a map
        </FileButton>
        <p className="muted small">
          A picture, a Universal VTT file, a Foundry scene with its picture, a One Page Dungeon or a scenario.
          {hintFor(" You can also drop or paste one on the table at any time.", "")}
        </p>
      </div>
      <Checkbox
        label="Give a picture's columns myself"
        hint="Otherwise its grid is found for you."
        value={given}
        onChange={setGiven}
      />
      {given && (
        <div className="field-pairs">
          <KindField label="The picture's grid" value={kind} onChange={setKind} />
          <CountField label="Columns across the picture" fractions value={columns} onChange={setColumns} />
        </div>
      )}
    </>
  );
}

export function NewSceneDialog({ imports }: { imports: MapImport }): ReactNode {
  const client = useClient();
  const suggested = `Scene ${client.records.all("scenes").size + 1}`;
  const [name, setName] = useState("");
  const [grid, setGrid] = useState<GridSpec>({ kind: "square", feet: 5, ...client.scene?.grid, columns: 30, rows: 20 });

  const makeBlank = async (): Promise<void> => {
    client.closeDialog();
    const reply = await client.run({ type: "add-scene", plan: blankPlan(name.trim() || suggested, grid) });
    if (reply.ok && reply.ids) showNewScene(client, reply.ids[0]);
  };

  return (
    <Dialog title="New scene" footer={<Button onPress={makeBlank}>Make a blank scene</Button>}>
      <FromFile imports={imports} />
      <h3 className="eyebrow">Or start from a blank grid</h3>
      <TextField
        label="Name"
        placeholder={suggested}
        maxLength={SCENE_LIMITS.nameLength}
        value={name}
        onChange={setName}
        onKeyDown={(event) => event.key === "Enter" && makeBlank()}
      />
      <GridFields value={grid} onChange={setGrid} />
    </Dialog>
  );
}
