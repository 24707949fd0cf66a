import { Download, EyeOff, LocateFixed, Lock, Pin, PinOff, Presentation, Trash2, Users } from "lucide-react";
import type { ReactNode } from "react";
import { closePage } from "../../client/pages/pages";
import type { TableClient } from "../../client/table-client";
import { newId } from "../../sync/new-id";
import { titleOf, wholeText } from "../../table/pages/markup";
import { isShared, type Page } from "../../table/pages/page";
import { Button } from "../kit/Button";
import { PHONE } from "../kit/device";
import { saveFile } from "../kit/files";
import { Confirm } from "../kit/overlays/Dialog";
import { Menu, type MenuEntry, MoreMenu } from "../kit/overlays/Menu";
import { useDialog } from "../kit/overlays/slots";
import { useClient, useRecord, useTable } from "../use-client";
import { ShareDialog } from "./ShareDialog";
import { readersOf } from "./wording";

function showEntries(client: TableClient, id: string, { shown }: Page): MenuEntry[] {
  const show = (to: "all" | string[]): void => void client.run({ type: "show-page", page: id, to });
  const players = [...client.records.all("seats").values()].filter(({ role }) => role === "player");
  const already = Array.isArray(shown?.to) ? shown.to.filter((seat) => players.some(({ id }) => id === seat)) : [];
  return [
    { label: "Show to everyone", icon: Users, run: () => show("all") },
    ...players.map((seat) => ({
      label: `Show to ${seat.name}`,
      section: "players",
      checked: already.includes(seat.id),
      run: () => show([...new Set([...already, seat.id])]),
    })),
  ];
}

function pinEntries(client: TableClient, page: string): MenuEntry[] {
  const scene = client.scene?.id;
  if (!client.isGm || scene === undefined) return [];
  const pins = [...client.records.all("notes")].filter(([, pin]) => pin.page === page);
  const here = pins.filter(([, pin]) => pin.scene === scene);
  const [, nearest] = here[0] ?? pins[0] ?? [];
  const pin = (): void => {
    const at = client.viewCentre;
    if (!client.editLayout([{ collection: "notes", id: newId(), after: { scene, at, page } }])) return;
    closePage(client);
    client.pickTool("notes");
    client.toast("Pinned in the middle of your view. Drag it to its place.");
  };
  const unpin = (): void => void client.editLayout(here.map(([id]) => ({ collection: "notes", id, after: undefined })));
  const locate = nearest && {
    label: "Show on the map",
    icon: LocateFixed,
    run(): void {
      if (PHONE.matches) closePage(client);
      client.lookAt(nearest.scene, nearest.at);
    },
  };
  return [
    ...(locate ? [locate] : []),
    here.length > 0
      ? { label: "Unpin from this map", icon: PinOff, run: unpin }
      : { label: "Pin to this map", icon: Pin, run: pin },
  ];
}

/** Who has the page, and what can be done with it. */
export function PageFooter({ id }: { id: string }): ReactNode {
  const client = useClient();
  const view = useRecord("pages", id);
  const readers = useTable((client) => view && readersOf(client, view));
  const [dialog, open] = useDialog();
  const { records } = client;
  const page = view?.managed;
  const save = (): void =>
    saveFile(`${titleOf(records, id)}.md`, new Blob([wholeText(records, id)], { type: "text/markdown" }));
  const remove = (): unknown => client.run({ type: "delete-page", page: id });
  const confirmRemoval = (): void =>
    open(
      <Confirm title={`Delete ${titleOf(records, id)}?`} verb="Delete" submit={remove}>
        It goes from everyone's journal, and its pins from the maps.
      </Confirm>,
    );
  const more = (): MenuEntry[] => [
    ...pinEntries(client, id),
    { label: "Save as Markdown", icon: Download, run: save },
    ...(page ? [{ label: "Delete", icon: Trash2, danger: true, run: confirmRemoval }] : []),
  ];
  return (
    <footer className="page-foot row">
      {page ? (
        <Button
          variant="quiet"
          className="page-readers"
          icon={isShared(page) ? Users : Lock}
          onPress={() => open(<ShareDialog id={id} />)}
        >
          <span className="visually-hidden">Share: </span>
          <span className="truncate">{readers}</span>
        </Button>
      ) : (
        <span className="page-readers muted small truncate">{readers}</span>
      )}
      {client.isGm && page?.shown && (
        <Button icon={EyeOff} onPress={() => client.run({ type: "show-page", page: id, to: [] })}>
          Stop showing
        </Button>
      )}
      {client.isGm && page && (
        <Menu
          trigger={<Button icon={Presentation}>Show</Button>}
          placement="top end"
          items={() => showEntries(client, id, page)}
        />
      )}
      <MoreMenu label="More for this page" placement="top end" items={more} />
      {dialog}
    </footer>
  );
}
