import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { fileFrom } from "../../client/connection/http";
import { type ExportFormat, exportNotes } from "../../client/importing/export-notes";
import { saveFile } from "../kit/files";
import { SubmitDialog } from "../kit/overlays/Dialog";
import { useClient, useRecord } from "../use-client";

const FORMATS = {
  uvtt: { title: "Export as Universal VTT", extension: "uvtt" },
  scenario: { title: "Export as a scenario", extension: "json" },
} as const;

/** Says what the file will give away and leave out, before it is made. */
export function ExportDialog({ sceneId, format }: { sceneId?: string; format: ExportFormat }): ReactNode {
  const client = useClient();
  const scene = useRecord("scenes", sceneId);
  if (!scene) return null;
  const { title, extension } = FORMATS[format];
  const { exposes, leavesOut, changes } = exportNotes(client, scene.id, format);
  const lists = { "Whoever opens it sees": exposes, "It leaves out": leavesOut, "It changes": changes };
  const save = async (): Promise<void> =>
    saveFile(`${scene.name}.${extension}`, await fileFrom(client.link.request(`/scenes/${scene.id}/${format}`)));
  const button = { icon: Download, autoFocus: true };

  return (
    <SubmitDialog title={title} size="narrow" verb="Export" button={button} withCancel submit={save}>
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
    </SubmitDialog>
  );
}
