import { lazy, type ReactNode, Suspense, useEffect } from "react";
import type { TableClient } from "../../client/table-client";
import type { Role } from "../../sync/http";
import { ONLY } from "../../table/records/play";
import { SaveRejected } from "../frame/notices/SaveRejected";
import { TablePage } from "../frame/TablePage";
import { ClientContext, useLinkState, useRecord } from "../use-client";
import { Loading, Trouble } from "./CardPage";

const DisplayPage = lazy(async () => ({ default: (await import("./DisplayPage")).DisplayPage }));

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

function Seated({ onSeated }: { onSeated(role: Role): void }): ReactNode {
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
  if (!loaded || !role) {
    return (
      <Loading>
        {status === "offline" ? (reason ?? "The server isn't answering. Trying again…") : "Opening the table…"}
      </Loading>
    );
  }
  return role === "display" ? (
    <Suspense>
      <DisplayPage />
    </Suspense>
  ) : (
    <TablePage forGm={role === "gm"} />
  );
}

export function SeatPage({ client, onSeated }: { client: TableClient; onSeated(role: Role): void }): ReactNode {
  return (
    <ClientContext value={client}>
      <Seated onSeated={onSeated} />
    </ClientContext>
  );
}
