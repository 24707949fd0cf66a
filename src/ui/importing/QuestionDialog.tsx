import { FolderOpen } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import type { MapImport } from "../../client/importing/map-import";
import { Button } from "../kit/Button";
import { hintFor } from "../kit/device";
import { FileButton } from "../kit/files";
import { Select } from "../kit/forms/fields";
import { Notice } from "../kit/Notice";
import { Dialog } from "../kit/overlays/Dialog";

/** Asks for the picture of a map file that holds none, and for which of its scenes if it has several. */
export function QuestionDialog({ imports }: { imports: MapImport }): ReactNode {
  const question = useStore(imports.state, (state) => state.question);
  if (!question) return null;
  const { scene, scenes, wantsPicture, error, answer } = question;
  const footer = (
    <>
      <Button onPress={() => answer({ scene })}>Go on without it</Button>
      <FileButton variant="primary" icon={FolderOpen} onFiles={([picture]) => answer({ scene, picture })}>
        Choose the picture
      </FileButton>
    </>
  );
  return (
    <Dialog title="Add the map's picture" footer={footer} onClose={() => answer()}>
      {error && <Notice tone="bad">{error}</Notice>}
      {scenes && (
        <Select
          label="Scene"
          hint={`The file holds ${scenes.length} scenes.`}
          options={[...new Set(scenes)].map((name) => ({ value: name, label: name }))}
          value={scene}
          onChange={(chosen) => answer({ scene: chosen })}
        />
      )}
      <p className="import-name">
        The file has the walls of <b>{scene}</b>, but not its picture.{" "}
        {wantsPicture && (
          <>
            Look for <b>{wantsPicture}</b>.{" "}
          </>
        )}
        {hintFor("Choose it, drop it here or paste it.", "")}
      </p>
    </Dialog>
  );
}
