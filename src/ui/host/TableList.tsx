import { Crown, Dices, Download, History, Library, Trash2 } from "lucide-react";
import { type ReactNode, useCallback, useMemo, useState } from "react";
import type { HostApi } from "../../client/api";
import type { HostLibrary } from "../../client/library/library-api";
import { titleOf } from "../../rules/registry";
import type { TableSummary } from "../../sync/http";
import { Snapshots, whenText } from "../admin/Snapshots";
import { goTo } from "../entry/address-bar";
import { Button } from "../kit/Button";
import { Checkbox } from "../kit/forms/fields";
import { Busy, Empty, Notice } from "../kit/Notice";
import { Confirm, Dialog } from "../kit/overlays/Dialog";
import { type MenuEntry, MoreMenu } from "../kit/overlays/Menu";
import { useDialog } from "../kit/overlays/slots";
import { Thumbnail } from "../kit/Thumbnail";
import { useLoaded, useTask } from "../kit/use-task";
import { exportTable } from "../library/saving";

function describe({ game, playedAt, seats }: TableSummary): string {
  const players = seats.filter((seat) => seat.role === "player").map((seat) => seat.name);
  return [titleOf(game ?? "")?.name ?? game, whenText(playedAt), players.join(", ")].filter(Boolean).join(" · ");
}

function LibraryAccess({ library, table: { id, name } }: { library: HostLibrary; table: TableSummary }): ReactNode {
  const open = useLoaded(useCallback(() => library.isOpenToEveryGm(id), [library, id]));
  const change = (allowed: boolean): void =>
    open.renew(() => (allowed ? library.openTo(id) : library.closeTo(id)).then(() => allowed));
  return (
    <Dialog title={`Library access at ${name}`} size="narrow">
      <Checkbox
        label="Let this table's GMs use my library"
        hint="They can copy from it and save to it, but not change or delete what is there. A GM's seat that you open in this browser has it anyway."
        isDisabled={open.value === undefined}
        value={open.value ?? false}
        onChange={change}
      />
      {open.error && <Notice tone="bad">{open.error}</Notice>}
    </Dialog>
  );
}

function TableRow({ host, table, onGone }: { host: HostApi; table: TableSummary; onGone(): void }): ReactNode {
  const api = useMemo(() => host.table(table.id), [host, table.id]);
  const thumbnail = useCallback(() => api.thumbnail(), [api]);
  const [dialog, show] = useDialog();
  const task = useTask();
  const snapshots = (
    <Dialog title={`Snapshots of ${table.name}`}>
      <Snapshots api={api} />
    </Dialog>
  );
  const remove = (): void => task.run(() => host.deleteTable(table.id).then(onGone));
  const removal = (
    <Confirm title={`Delete ${table.name}?`} verb="Delete the table" submit={remove}>
      Its scenes, pictures, log and snapshots go for good, and its links stop working. Export it first to keep a copy.
    </Confirm>
  );
  const isDisabled = table.fault !== undefined;

  const gms = table.seats.filter((seat) => seat.role === "gm");
  const open = (seat: string | undefined): void =>
    task.run(async () => goTo(seat ? await api.seatLink(seat) : (await api.links()).gmUrl));
  const items: MenuEntry[] = [
    ...gms.slice(1).map(({ id, name }) => ({ label: `Open as ${name}`, icon: Crown, run: () => open(id) })),
    {
      label: "Export",
      icon: Download,
      isDisabled,
      run: () => task.run(() => exportTable(api, table.name)),
    },
    { label: "Snapshots", icon: History, run: () => show(snapshots) },
    {
      label: "Library access",
      icon: Library,
      isDisabled,
      run: () => show(<LibraryAccess library={host.library} table={table} />),
    },
    { label: "Delete", icon: Trash2, danger: true, run: () => show(removal) },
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
          <Button onPress={() => show(snapshots)}>Restore</Button>
        ) : (
          <Button aria-label={`Open ${table.name}`} onPress={() => open(gms[0]?.id)}>
            Open
          </Button>
        )}
        <MoreMenu label={`More for ${table.name}`} items={items} />
      </div>
      {table.fault && <Notice tone="warn">{table.fault}</Notice>}
      {task.error && <Notice tone="bad">{task.error}</Notice>}
      {dialog}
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
