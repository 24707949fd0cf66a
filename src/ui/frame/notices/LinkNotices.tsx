import { CircleAlert, Hourglass, LoaderCircle, RefreshCw, TriangleAlert, WifiOff, X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { TableClient } from "../../../client/table-client";
import type { Command } from "../../../table/commands/schema";
import { ONLY } from "../../../table/records/play";
import { belongsToTurn } from "../../../table/verdicts/knowledge";
import { counted, listOf } from "../../../words";
import { Button, IconButton } from "../../kit/Button";
import { useWindowEvent } from "../../kit/device";
import { useClient, useLinkState, useRecord } from "../../use-client";
import { Banner } from "./Banner";
import { SaveRejected } from "./SaveRejected";

const SLOW_MS = 600;

function Rejected(): ReactNode {
  const { link } = useClient();
  const rejected = useLinkState((state) => state.rejected);
  const buttons = (
    <>
      <SaveRejected />
      <IconButton icon={X} label="Discard them" onPress={() => link.state.setState({ rejected: undefined })} />
    </>
  );
  return (
    rejected && (
      <Banner icon={CircleAlert} tone="bad" buttons={buttons}>
        Your latest edits weren't kept. {rejected.reason}
      </Banner>
    )
  );
}

function nameOf(client: TableClient, command: Command): string {
  const whose = (token: string): string => `${client.records.get("tokens", token)?.name ?? "a token"}'s`;
  if (command.type === "move") return `${whose(command.token)} move`;
  if (command.type === "act") return `${whose(command.token)} ${command.target || command.aim ? "attack" : "action"}`;
  if (command.type === "set-door") return command.open ? "opening a door" : "a change to a door";
  if (command.type === "chat") return `your message “${command.text}”`;
  return command.type === "next-turn" ? "End turn" : `a change (${command.type.replaceAll("-", " ")})`;
}

function DroppedCommands(): ReactNode {
  const client = useClient();
  const dropped = useLinkState((state) => state.dropped);
  const lines = [...new Set(dropped.map(({ reason }) => reason))].map((reason) => {
    const names = dropped.filter((each) => each.reason === reason).map(({ command }) => nameOf(client, command));
    return `Dropped: ${listOf([...new Set(names)])}. ${reason}`;
  });
  return (
    dropped.length > 0 && (
      <Banner icon={TriangleAlert} tone="warn" onDismiss={() => client.link.state.setState({ dropped: [] })}>
        {lines.map((line) => (
          <span key={line} className="banner-line">
            {line}
          </span>
        ))}
      </Banner>
    )
  );
}

function Ignored(): ReactNode {
  const ignored = useLinkState((state) => state.ignored);
  const [seen, setSeen] = useState<readonly string[]>();
  if (ignored.length === 0 || ignored === seen) return null;
  return (
    <Banner icon={TriangleAlert} tone="warn" onDismiss={() => setSeen(ignored)}>
      The map leaves out {counted(ignored.length, "damaged item")}. Draw what is missing again, or restore a snapshot.
      <span className="small muted"> First: {ignored[0]}</span>
    </Banner>
  );
}

function Waiting(): ReactNode {
  const pending = useLinkState((state) => state.pending.size);
  const unsent = useLinkState((state) => state.unsent);
  if (pending > 0) return `${counted(pending, "action")} will be sent when it is back.`;
  return unsent ? "Your edits will be sent when it is back." : "Reconnecting…";
}

/** Shows only when an answer is slow, and renders nothing again for a quick one. */
function Slow(): ReactNode {
  const { link, isGm } = useClient();
  const paused = useRecord("settings", ONLY)?.paused;
  const waits = useLinkState((state) => paused && [...state.pending.values()].some(belongsToTurn));
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    let timer: number | undefined;
    let oldest: string | undefined;
    const stop = link.state.subscribe(({ pending }) => {
      const first = pending.keys().next().value;
      if (first === oldest) return;
      oldest = first;
      clearTimeout(timer);
      setSlow(false);
      if (first) timer = window.setTimeout(() => setSlow(true), SLOW_MS);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [link]);
  if (waits && !isGm) return <Banner icon={Hourglass}>Your turn will be sent when play resumes.</Banner>;
  return slow && <Banner icon={LoaderCircle}>Waiting for the server…</Banner>;
}

function Connection(): ReactNode {
  const status = useLinkState((state) => state.status);
  const reason = useLinkState((state) => state.reason);
  if (status === "outdated") {
    const reload = (
      <Button variant="primary" onPress={() => location.reload()}>
        Reload
      </Button>
    );
    return (
      <Banner icon={RefreshCw} tone="bad" buttons={reload}>
        {reason}
      </Banner>
    );
  }
  if (status === "offline") {
    return (
      <Banner icon={WifiOff} tone="warn">
        <strong>Offline.</strong> {reason ?? "The connection is lost."} <Waiting />
      </Banner>
    );
  }
  return reason ? (
    <Banner icon={CircleAlert} tone="bad">
      {reason}
    </Banner>
  ) : (
    <Slow />
  );
}

/** All that is wrong between this browser and the server, and a warning before unsent work is lost. */
export function LinkNotices(): ReactNode {
  const { link } = useClient();
  useWindowEvent("beforeunload", (event) => {
    const { unsent, pending, rejected } = link.state.getState();
    if (unsent || pending.size > 0 || rejected) event.preventDefault();
  });
  return (
    <>
      <Connection />
      <Rejected />
      <DroppedCommands />
      <Ignored />
    </>
  );
}
