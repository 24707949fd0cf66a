import "./pages.css";
import { BookOpen, EyeOff, FilePlus, FileText, Image } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { addPage, closePage, excerptOf, findPages, openPage, shownPage } from "../../client/pages/pages";
import type { TableClient } from "../../client/table-client";
import { type Feature, inGroup } from "../feature";
import { lazyDialog } from "../kit/overlays/lazy-dialog";
import { useClient, useTable, useUi } from "../use-client";

const PagesPanel = lazyDialog(async () => (await import("./PagesPanel")).PagesPanel);
const PageWindow = lazyDialog(async () => (await import("./PageWindow")).PageWindow);
const PictureDialog = lazyDialog(async () => (await import("./PictureDialog")).PictureDialog);

/** A handout opens by itself, once in each browser, and closes when the GM stops showing it. */
function useHandout(): void {
  const client = useClient();
  const { id, at } = useTable(shownPage) ?? {};
  useEffect(() => {
    const slot = `sightline/handout/${client.link.tableId}/${client.you?.id}`;
    if (!id || !at || at <= Number(localStorage.getItem(slot))) return;
    localStorage.setItem(slot, String(at));
    // Or the rest of their sentence would be taken for the table's shortcuts.
    if (client.ui.getState().page?.editing) return client.toast("The GM is showing a handout. It is in your journal.");
    openPage(client, id);
    return () => {
      const { page } = client.ui.getState();
      if (page?.id === id && !page.editing) closePage(client);
    };
  }, [client, id, at]);
}

function Overlay(): ReactNode {
  const page = useUi((state) => state.page);
  useHandout();
  return page && <PageWindow {...page} />;
}

/** The journal, and handouts. */
export function pagesFeature(client: TableClient): Feature {
  const beingShown = (): string[] =>
    client.isGm ? [...client.records.all("pages")].flatMap(([id, { managed }]) => (managed?.shown ? id : [])) : [];
  const actions = inGroup("Table", {}, [
    { label: "Open the journal", icon: BookOpen, keys: ["j"], run: () => client.ui.setState({ panel: "pages" }) },
    {
      label: "New page",
      icon: FilePlus,
      keys: ["shift+j"],
      available: () => !client.link.state.getState().viewingAs,
      run: () => void addPage(client),
    },
    {
      label: "Show a picture",
      icon: Image,
      places: ["table-menu"],
      available: () => client.isGm,
      run: () => client.openDialog("show-picture"),
    },
    {
      label: "Stop showing handouts",
      icon: EyeOff,
      places: ["table-menu"],
      available: () => beingShown().length > 0,
      run: () => {
        for (const page of beingShown()) void client.run({ type: "show-page", page, to: [] });
      },
    },
  ]);

  return {
    actions,
    dialogs: { "show-picture": PictureDialog },
    panels: [{ id: "pages", label: "Journal", icon: BookOpen, Body: PagesPanel }],
    find: (query) =>
      findPages(client, query).map((page) => ({
        group: "Pages",
        label: page.name,
        detail: excerptOf(client, page, query),
        icon: FileText,
        run: () => openPage(client, page.id),
      })),
    Overlay,
  };
}
