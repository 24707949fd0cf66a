import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { fileFrom } from "../../client/connection/http";
import { type ExportFormat, exportNotes } from "../../client/importing/export-notes";
import { Button } from "../kit/Button";
import { saveFile } from "../kit/files";
import { Notice } from "../kit/Notice";
import { Dialog } from "../kit/overlays/Dialog";
import { useTask } from "../kit/use-task";
import { useClient, useRecord } from "../use-client";

const FORMATS = {
  uvtt: { title: "Export as Universal VTT", extension: "uvtt" },
  scenario: { title: "Export as a scenario", extension: "json" },
} as const;

/** Says what the file will give away and leave out, before it is made. */
export function ExportDialog({ sceneId, format }: { sceneId?: string; format: ExportFormat }): ReactNode {
  const client = useClient();
  const scene = useRecord("scenes", sceneId);
  const task = useTask();
  if (!scene) return null;
  const { title, extension } = FORMATS[format];
  const { exposes, leavesOut, changes } = exportNotes(client, scene.id, format);
  const lists = { "Whoever opens it sees": exposes, "It leaves out": leavesOut, "It changes": changes };
  const close = (): void => client.closeDialog();
  const save = async (): Promise<void> => {
    saveFile(`${scene.name}.${extension}`, await fileFrom(client.link.request(`/scenes/${scene.id}/${format}`)));
    if (client.ui.getState().dialog?.name === `export-${format}`) close();
  };
  const footer = (
    <>
      <Button onPress={close}>Cancel</Button>
      <Button variant="primary" icon={Download} autoFocus isPending={task.busy} onPress={() => task.run(save)}>
        Export
      </Button>
    </>
  );
  return (
    <Dialog title={title} size="narrow" footer={footer} onClose={close}>
      {Object.entries(lists).map(
        ([heading, lines]) =>
          lines.length > 0 && (
            <section key={heading}>
              <h3 className="eyebrow">{heading}</h3>
              <ul className="import-notes">
                {lines.map((line) => (
                  <li key={line}>{line}</li>
                ))}
              </ul>
            </section>
          ),
      )}
      {task.error && <Notice tone="bad">{task.error}</Notice>}
    </Dialog>
  );
}
