import { HostApi, type TableApi } from "../../client/api";
import { fileFrom } from "../../client/connection/http";
import { TableLibrary } from "../../client/library/library-api";
import type { TableClient } from "../../client/table-client";
import type { Source } from "../../table/bundles/bundle";
import { listOf } from "../../words";
import { HOST_KEY_SLOT } from "../entry/address-bar";
import { saveFile } from "../kit/files";
import { messageOf } from "../kit/use-task";

/** A GM's seat that is open in the host's own browser gets the library, and keeps it on its other devices. */
export async function reachLibrary({ link, you }: TableClient): Promise<TableLibrary> {
  const hostKey = localStorage.getItem(HOST_KEY_SLOT);
  if (hostKey && you?.role === "gm") {
    // With an outdated key the library says itself that it isn't open.
    await new HostApi(location.origin, hostKey).library.openTo(link.tableId, you.id).catch(() => undefined);
  }
  return new TableLibrary(link);
}

export async function saveToLibrary(client: TableClient, sources: readonly Source[]): Promise<void> {
  try {
    const library = await reachLibrary(client);
    const names = new Set<string>();
    for (const source of sources) names.add((await library.save(source)).name);
    client.toast(`In the host's library as ${listOf([...names])}.`);
  } catch (error) {
    client.toast(messageOf(error), "bad");
  }
}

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
