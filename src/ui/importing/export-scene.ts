import { succeeded } from "../../client/connection/http";
import { refusing } from "../../client/importing/upload";
import type { TableClient } from "../../client/table-client";
import { isRefusal } from "../../map/refusal";
import { saveFile } from "../kit/files";

const EXTENSIONS = { uvtt: "uvtt", scenario: "json" } as const;

export async function exportScene(
  client: TableClient,
  sceneId: string,
  format: keyof typeof EXTENSIONS,
): Promise<void> {
  const scene = client.records.get("scenes", sceneId);
  if (!scene) return;
  const file = await refusing(async () =>
    (await succeeded(client.link.request(`/scenes/${sceneId}/${format}`))).blob(),
  );
  if (isRefusal(file)) return client.toast(file.message, "bad");
  saveFile(`${scene.name}.${EXTENSIONS[format]}`, file);
  if (format === "uvtt" && scene.grid.kind !== "square")
    client.toast("Universal VTT knows only squares, so the file has a square grid.");
}
