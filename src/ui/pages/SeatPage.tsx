import { type ReactNode, useEffect } from "react";
import { connect } from "../../client/connection/connect";
import { TableClient } from "../../client/table-client";
import type { Role } from "../../sync/http";
import { ONLY } from "../../table/play";
import { SaveRejected } from "../frame/LinkNotices";
import { TablePage } from "../frame/TablePage";
import { ClientContext, useLinkState, useRecord } from "../use-client";
import { Loading, Trouble } from "./Cover";
import { DisplayPage } from "./DisplayPage";

/** Browsers offer this on HTTPS and localhost alone, and take it back whenever the tab is hidden. */
function useWakeLock(): void {
  useEffect(() => {
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    const hold = (): void => {
      if (!document.hidden) lock = navigator.wakeLock?.request().catch(() => undefined);
    };
    hold();
    document.addEventListener("visibilitychange", hold);
    return () => {
      document.removeEventListener("visibilitychange", hold);
      void lock?.then((held) => held?.release());
    };
  }, []);
}

function SeatPage({ onSeated }: { onSeated(role: Role): void }): ReactNode {
  const status = useLinkState((state) => state.status);
  const reason = useLinkState((state) => state.reason);
  const viewingAs = useLinkState((state) => state.viewingAs);
  const loaded = useLinkState((state) => state.loaded);
  const shownRole = useRecord("you", ONLY)?.role;
  const role = viewingAs ? "gm" : shownRole;
  useEffect(() => role && onSeated(role), [role, onSeated]);
  useWakeLock();

  if (status === "refused") {
    return (
      <Trouble title="This seat is closed" extra={<SaveRejected />}>
        {reason ?? "Ask the GM for a new link."}
      </Trouble>
    );
  }
  if (!loaded && status === "outdated") return <Trouble title="Sightline was updated">{reason}</Trouble>;
  if (!loaded) {
    return (
      <Loading>
        {status === "offline" ? (reason ?? "The server isn't answering. Trying again…") : "Opening the table…"}
      </Loading>
    );
  }
  return role === "display" ? <DisplayPage /> : <TablePage />;
}

export function takeSeat(tableId: string, key: string, onSeated: (role: Role) => void): ReactNode {
  const client = new TableClient(connect({ origin: location.origin, tableId, key }));
  return (
    <ClientContext value={client}>
      <SeatPage onSeated={onSeated} />
    </ClientContext>
  );
}
