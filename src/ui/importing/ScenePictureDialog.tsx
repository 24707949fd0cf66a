import { FolderOpen } from "lucide-react";
import type { ReactNode } from "react";
import type { MapImport } from "../../client/importing/map-import";
import { hintFor } from "../kit/device";
import { FileButton } from "../kit/files";
import { Dialog } from "../kit/overlays/Dialog";
import { useClient, useRecord } from "../use-client";

export function ScenePictureDialog({ sceneId, imports }: { sceneId?: string; imports: MapImport }): ReactNode {
  const client = useClient();
  const scene = useRecord("scenes", sceneId);
  if (!scene) return null;
  const picked = ([file]: File[]): void => {
    client.closeDialog();
    void imports.setPicture(scene.id, file);
  };
  return (
    <Dialog title={scene.picture ? "Replace the picture" : "Add a picture"} size="narrow">
      <div className="file-well stack">
        <FileButton variant="primary" icon={FolderOpen} onFiles={picked}>
          Choose the picture
        </FileButton>
        <p className="muted small import-name">
          {hintFor("Or drop or paste it here. ", "")}The walls, tokens and fog of <b>{scene.name}</b> stay where they
          are.
        </p>
      </div>
    </Dialog>
  );
}
