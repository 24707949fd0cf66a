import { CircleAlert, LoaderCircle, RefreshCw, TriangleAlert, WifiOff, X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { counted } from "../../rules/rolls";
import { Button, IconButton } from "../kit/Button";
import { useClient, useLinkState } from "../use-client";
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

function Ignored(): ReactNode {
  const ignored = useLinkState((state) => state.ignored);
  const [seen, setSeen] = useState<readonly string[]>();
  if (ignored.length === 0 || ignored === seen) return null;
  return (
    <Banner
      icon={TriangleAlert}
      tone="warn"
      buttons={<IconButton icon={X} label="Dismiss" onPress={() => setSeen(ignored)} />}
    >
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
  const { link } = useClient();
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
  useEffect(() => {
    const warn = (event: BeforeUnloadEvent): void => {
      const { unsent, pending, rejected } = link.state.getState();
      if (unsent || pending.size > 0 || rejected) event.preventDefault();
    };
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [link]);
  return (
    <>
      <Connection />
      <Rejected />
      <Ignored />
    </>
  );
}
