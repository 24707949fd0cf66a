import { Download, Library } from "lucide-react";
import { addCopy } from "../../client/library/adding";
import { describeEntry, searchEntries } from "../../client/library/search";
import type { TableClient } from "../../client/table-client";
import type { LibraryEntry } from "../../sync/library";
import type { Feature } from "../feature";
import { lazyDialog } from "../kit/overlays/lazy-dialog";
import { exportBundle, reachLibrary, saveToLibrary } from "./saving";

const LibraryDialog = lazyDialog(async () => (await import("./LibraryDialog")).LibraryDialog);

/** The host's library, and the ways in which a token leaves the table. */
export function libraryFeature(client: TableClient): Feature {
  /** As last listed, for the palette. */
  let entries: readonly LibraryEntry[] = [];
  const list = async (): Promise<LibraryEntry[]> => {
    const listed = await (await reachLibrary(client)).list();
    entries = listed;
    return listed;
  };
  void reachLibrary(client);
  const stop = client.ui.subscribe(({ dialog }, before) => {
    // A seat that has no library finds nothing in it.
    if (dialog?.name === "palette" && dialog !== before.dialog) list().catch(() => undefined);
  });

  return {
    actions: [
      {
        label: "The host's library…",
        icon: Library,
        group: "Table",
        places: ["table-menu"],
        run: () => client.openDialog("library"),
      },
      {
        label: "Save to the host's library",
        icon: Library,
        group: "Token",
        places: ["selection"],
        available: () => client.selected.length > 0,
        run: () =>
          saveToLibrary(
            client,
            client.selected.map(({ id }) => ({ from: "characters", id })),
          ),
      },
      {
        label: "Export as a file",
        icon: Download,
        group: "Token",
        available: () => client.selected.length === 1,
        run: () => exportBundle(client, { from: "characters", id: client.selected[0].id }, client.selected[0].name),
      },
    ],
    find: (query) =>
      searchEntries(entries, query)
        .filter(({ kind }) => kind !== "game")
        .map((entry) => ({
          group: "Add from the host's library",
          label: entry.name,
          detail: describeEntry(entry),
          icon: Library,
          run: () => addCopy(client, { entry: entry.id }),
        })),
    stop,
    dialogs: { library: () => <LibraryDialog list={list} /> },
  };
}
