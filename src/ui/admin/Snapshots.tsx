import { Camera, History } from "lucide-react";
import { type ReactNode, useCallback } from "react";
import type { TableApi } from "../../client/api";
import { goTo } from "../entry/address-bar";
import { Button } from "../kit/Button";
import { Busy, Empty, Notice } from "../kit/Notice";
import { useLoaded } from "../kit/use-task";

export function whenText(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function Snapshots({ api }: { api: TableApi }): ReactNode {
  const { value: snapshots, busy, error, run, renew } = useLoaded(useCallback(() => api.snapshots(), [api]));
  return (
    <>
      <p className="muted">
        Snapshots are taken as you play. Restoring one opens it as a new table with new links, and leaves this one as it
        is.
      </p>
      {snapshots?.length === 0 && <Empty icon={History}>No snapshots yet.</Empty>}
      <ul className="plain-list stack" aria-label="Snapshots">
        {snapshots?.map((snapshot) => (
          <li key={snapshot.takenAt} className="row">
            <span className="grow">{whenText(snapshot.takenAt)}</span>
            <Button
              aria-label={`Restore ${whenText(snapshot.takenAt)}`}
              isPending={busy}
              onPress={() => run(async () => goTo((await api.restore(snapshot)).gmUrl))}
            >
              Restore
            </Button>
          </li>
        ))}
      </ul>
      {error && <Notice tone="bad">{error}</Notice>}
      <div className="row">
        <Button icon={Camera} isPending={busy} onPress={() => renew(() => api.takeSnapshot())}>
          Take a snapshot now
        </Button>
        {busy && <Busy>Working…</Busy>}
      </div>
    </>
  );
}
