import { Crown, Dices, Download, Ellipsis, History, Library, Trash2 } from "lucide-react";
import { type ReactNode, useCallback, useMemo, useState } from "react";
import type { HostApi } from "../../client/api";
import type { HostLibrary } from "../../client/library/library-api";
import { titleOf } from "../../rules/registry";
import type { TableSummary } from "../../sync/http";
import { Snapshots, whenText } from "../admin/Snapshots";
import { goTo } from "../entry/address-bar";
import { Button, IconButton } from "../kit/Button";
import { Checkbox } from "../kit/forms/fields";
import { Busy, Empty, Notice } from "../kit/Notice";
import { Confirm, Dialog } from "../kit/overlays/Dialog";
import { Menu, type MenuEntry } from "../kit/overlays/Menu";
import { Thumbnail } from "../kit/Thumbnail";
import { useLoaded, useTask } from "../kit/use-task";
import { exportTable } from "../library/exports";

function describe({ game, playedAt, seats }: TableSummary): string {
  const players = seats.filter((seat) => seat.role === "player").map((seat) => seat.name);
  return [titleOf(game ?? "")?.name ?? game, whenText(playedAt), players.join(", ")].filter(Boolean).join(" · ");
}

function LibraryAccess({ library, table }: { library: HostLibrary; table: string }): ReactNode {
  const open = useLoaded(useCallback(() => library.isOpenToEveryGm(table), [library, table]));
  const change = (allowed: boolean): void =>
    open.renew(() => (allowed ? library.openTo(table) : library.closeTo(table)).then(() => allowed));
  return (
    <>
      <Checkbox
        label="Let this table's GMs use my library"
        hint="They can copy from it and save to it, but not change or delete what is there. A GM's seat that you open in this browser has it anyway."
        isDisabled={open.value === undefined}
        value={open.value ?? false}
        onChange={change}
      />
      {open.error && <Notice tone="bad">{open.error}</Notice>}
    </>
  );
}

function TableRow({ host, table, onGone }: { host: HostApi; table: TableSummary; onGone(): void }): ReactNode {
  const api = useMemo(() => host.table(table.id), [host, table.id]);
  const thumbnail = useCallback(() => api.thumbnail(), [api]);
  const [dialog, setDialog] = useState<"snapshots" | "library" | "delete">();
  const task = useTask();
  const close = (): void => setDialog(undefined);

  const gms = table.seats.filter((seat) => seat.role === "gm");
  const open = (seat: string | undefined): void =>
    task.run(async () => goTo(seat ? await api.seatLink(seat) : (await api.links()).gmUrl));
  const items: MenuEntry[] = [
    ...gms.slice(1).map(({ id, name }) => ({ label: `Open as ${name}`, icon: Crown, run: () => open(id) })),
    {
      label: "Export",
      icon: Download,
      isDisabled: table.fault !== undefined,
      run: () => task.run(() => exportTable(api, table.name)),
    },
    { label: "Snapshots", icon: History, run: () => setDialog("snapshots") },
    { label: "Library access", icon: Library, isDisabled: table.fault !== undefined, run: () => setDialog("library") },
    { label: "Delete", icon: Trash2, danger: true, run: () => setDialog("delete") },
  ];

  return (
    <li className="table-row stack">
      <div className="row">
        {!table.fault && <Thumbnail load={thumbnail} />}
        <div className="grow">
          <h3>{table.name}</h3>
          <p className="muted small">{describe(table)}</p>
        </div>
        {task.busy && <Busy>Working…</Busy>}
        {table.fault ? (
          <Button onPress={() => setDialog("snapshots")}>Restore</Button>
        ) : (
          <Button aria-label={`Open ${table.name}`} onPress={() => open(gms[0]?.id)}>
            Open
          </Button>
        )}
        <Menu
          placement="bottom end"
          items={items}
          trigger={<IconButton icon={Ellipsis} label={`More for ${table.name}`} />}
        />
      </div>
      {table.fault && <Notice tone="warn">{table.fault}</Notice>}
      {task.error && <Notice tone="bad">{task.error}</Notice>}
      {dialog === "snapshots" && (
        <Dialog title={`Snapshots of ${table.name}`} onClose={close}>
          <Snapshots api={api} />
        </Dialog>
      )}
      {dialog === "library" && (
        <Dialog title={`Library access at ${table.name}`} size="narrow" onClose={close}>
          <LibraryAccess library={host.library} table={table.id} />
        </Dialog>
      )}
      {dialog === "delete" && (
        <Confirm
          title={`Delete ${table.name}?`}
          verb="Delete the table"
          onClose={close}
          onConfirm={() => task.run(() => host.deleteTable(table.id).then(onGone))}
        >
          Its scenes, pictures, log and snapshots go for good, and its links stop working. Export it first to keep a
          copy.
        </Confirm>
      )}
    </li>
  );
}

export function TableList({ host, first }: { host: HostApi; first: TableSummary[] }): ReactNode {
  const [tables, setTables] = useState(first);
  return (
    <section className="stack">
      <h2>Your tables</h2>
      {tables.length === 0 ? (
        <Empty icon={Dices}>No tables yet. Those you make are saved here as you play.</Empty>
      ) : (
        <ul className="plain-list floating" aria-label="Your tables">
          {tables.map((table) => (
            <TableRow
              key={table.id}
              host={host}
              table={table}
              onGone={() => setTables((all) => all.filter((other) => other !== table))}
            />
          ))}
        </ul>
      )}
    </section>
  );
}
