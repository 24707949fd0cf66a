import copy from "copy-to-clipboard";
import { Check, Copy, RefreshCw } from "lucide-react";
import { create } from "qrcode";
import { type ReactNode, useCallback, useState } from "react";
import { TableApi } from "../../client/api";
import { Button } from "../kit/Button";
import { Select, TextField } from "../kit/forms/fields";
import { Busy, Notice } from "../kit/Notice";
import { Confirm } from "../kit/overlays/Dialog";
import { useDialog } from "../kit/overlays/slots";
import { type Task, useLoaded } from "../kit/use-task";
import { useClient } from "../use-client";

const QUIET_ZONE = 4;
const ADDRESS_SLOT = "sightline/address";

function QrCode({ text }: { text: string }): ReactNode {
  const { size, data } = create(text).modules;
  const path = Array.from(data, (dark, i) => (dark ? `M${i % size} ${Math.floor(i / size)}h1v1h-1z` : "")).join("");
  const side = size + 2 * QUIET_ZONE;
  return (
    <svg
      className="qr-code"
      role="img"
      aria-label="QR code of the link"
      viewBox={`${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`}
      shapeRendering="crispEdges"
    >
      <path d={path} />
    </svg>
  );
}

function isLocal(url: string): boolean {
  return /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);
}

/** A link to pass on: as a QR code, as text, and with a button that copies it on plain HTTP too. */
function SharedLink({ label, url: given }: { label: string; url: string }): ReactNode {
  const { link, isGm } = useClient();
  const { value: origins = [] } = useLoaded(
    useCallback(async () => (isGm ? TableApi.of(link).addresses() : []), [link, isGm]),
  );
  const [chosen, setChosen] = useState(localStorage.getItem(ADDRESS_SLOT));
  const choose = (origin: string): void => {
    localStorage.setItem(ADDRESS_SLOT, origin);
    setChosen(origin);
  };
  const { origin: likeliest, pathname, hash } = new URL(given);
  const origin = origins.find((each) => each === chosen) ?? likeliest;
  const url = origin + pathname + hash;
  const [attempt, setAttempt] = useState<{ url: string; copied: boolean }>();
  const copied = attempt?.url === url ? attempt.copied : undefined;
  return (
    <>
      <QrCode text={url} />
      <div className="row">
        <TextField
          className="grow"
          label={label}
          hideLabel
          readOnly
          value={url}
          onChange={() => {}}
          onFocus={(event) => event.target.select()}
        />
        <Button
          variant="primary"
          icon={copied ? Check : Copy}
          onPress={async () => setAttempt({ url, copied: await copy(url) })}
        >
          <span aria-live="polite">{copied ? "Copied" : "Copy link"}</span>
        </Button>
      </div>
      {origins.length > 1 && (
        <Select
          label="If the link doesn't open, try another address"
          options={origins.map((value) => ({ value, label: new URL(value).host }))}
          value={origin}
          onChange={choose}
        />
      )}
      {copied === false && (
        <Notice tone="bad">This browser wouldn't copy it. Select the link and copy it yourself.</Notice>
      )}
      {isLocal(url) && (
        <Notice tone="warn">
          This link works on this computer alone, because the server can't be reached from a network. Start it with{" "}
          <code>--tunnel</code> to let others in.
        </Notice>
      )}
    </>
  );
}

interface ReplaceableProps {
  label: string;
  url?: string;
  /** The fetching of the link. */
  task: Task;
  replace(): void;
  /** What replacing it will do. */
  children: ReactNode;
}

export function ReplaceableLink({ label, url, task, replace, children }: ReplaceableProps): ReactNode {
  const [dialog, open] = useDialog();
  const question = (
    <Confirm title="Replace this link?" verb="Replace it" submit={replace}>
      {children}
    </Confirm>
  );
  return (
    <>
      {url ? <SharedLink label={label} url={url} /> : task.busy && <Busy>Fetching the link…</Busy>}
      {task.error && <Notice tone="bad">{task.error}</Notice>}
      <div className="row">
        <span className="grow muted small">Did the wrong person get it?</span>
        <Button variant="quiet" icon={RefreshCw} onPress={() => open(question)}>
          Replace link
        </Button>
      </div>
      {dialog}
    </>
  );
}
