import type { TableApi } from "../../client/api";
import { fileFrom } from "../../client/connection/http";
import type { TableClient } from "../../client/table-client";
import type { Source } from "../../table/bundles/bundle";
import { saveFile } from "../kit/files";
import { messageOf } from "../kit/use-task";

/** Saves a scene or a character as a file with everything in it. */
export async function exportBundle(client: TableClient, { from, id }: Source, name: string): Promise<void> {
  try {
    saveFile(`${name}.sightline`, await fileFrom(client.link.request(`/bundles/${from}/${id}`)));
  } catch (error) {
    client.toast(messageOf(error), "bad");
  }
}

export async function exportTable(api: TableApi, name: string): Promise<void> {
  saveFile(`${name}.sightline`, await api.exportFile());
}
