import { ArrowDown, Lock } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { SYNC_LIMITS } from "../../sync/limits";
import type { LogQuery } from "../../table/chat/reading";
import { ONLY } from "../../table/records/play";
import { counted } from "../../words";
import { Button } from "../kit/Button";
import { Notice } from "../kit/Notice";
import { lazyDialog } from "../kit/overlays/lazy-dialog";
import { useClient, useLinkState, useRecord, useUi } from "../use-client";
import { Lines } from "./Line";
import { useLog, useUnseen } from "./use-log";

const LogTools = lazyDialog(async () => (await import("./LogSearch")).LogTools);
const FoundLines = lazyDialog(async () => (await import("./LogSearch")).FoundLines);

/** Scrolled up by less than this, the log still shows most of its latest line. */
const NEAR_END = 24;

function Unsent(): ReactNode {
  const pending = useLinkState((state) => (state.status === "offline" ? state.pending : undefined));
  return [...(pending ?? [])].map(
    ([id, command]) =>
      command.type === "chat" && (
        <div key={id} className="line unsent">
          <div className="line-text">
            Not sent yet{command.to && " (a whisper)"}: {command.text}
          </div>
        </div>
      ),
  );
}

function LatestLines({ folded }: { folded: boolean }): ReactNode {
  const { isGm } = useClient();
  const { earlier, recent, reachedStart, paging, pageBack } = useLog();
  const controls = isGm && !folded;
  const mayHaveMore = recent.length >= SYNC_LIMITS.recentLogLines && !reachedStart;
  return (
    <>
      <div className="log-earlier" aria-live="off">
        {recent.length === 0 && <p className="empty small">Rolls, moves and messages appear here.</p>}
        {mayHaveMore && (
          <Button variant="quiet" isPending={paging.busy} onPress={pageBack}>
            Show older lines
          </Button>
        )}
        {paging.error && <Notice tone="bad">{paging.error}</Notice>}
        <Lines lines={earlier} controls={controls} />
      </div>
      <Lines lines={recent} previous={earlier.at(-1)} controls={controls} />
      <Unsent />
    </>
  );
}

interface LogProps {
  folded: boolean;
  onUnfold(): void;
}

function SeatsLog({ folded, onUnfold }: LogProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const { ui } = useClient();
  const asked = useUi((state) => state.logQuery);
  const setQuery = (logQuery: LogQuery | undefined): void => ui.setState({ logQuery });
  const [atEnd, setAtEnd] = useState(true);
  const query = folded ? undefined : asked;
  const narrowed = query?.only || query?.search?.trim() ? query : undefined;
  const [{ count, whisper }, forget] = useUnseen(atEnd && !folded && !narrowed);

  const catchUp = (): void => {
    flushSync(() => {
      onUnfold();
      setQuery(undefined);
      forget();
    });
    const line = scroller.current?.querySelector(`[data-order="${whisper?.order}"]`);
    scroller.current?.scrollTo({ top: 0 });
    line?.scrollIntoView({ block: "nearest" });
    // So much has happened since that it has left the recent lines.
    if (whisper && !line) setQuery({ only: "talk" });
  };
  return (
    <div className="log-frame">
      {query && <LogTools query={query} onChange={setQuery} />}
      <div
        ref={scroller}
        className="log"
        role="log"
        aria-label="Log"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        tabIndex={0}
        onPointerUp={onUnfold}
        onScroll={({ currentTarget }) => setAtEnd(currentTarget.scrollTop > -NEAR_END)}
      >
        <div className="log-lines">
          {narrowed ? <FoundLines key={JSON.stringify(narrowed)} query={narrowed} /> : <LatestLines folded={folded} />}
        </div>
      </div>
      {(whisper || (count > 0 && !folded)) && (
        <Button
          className="log-unseen"
          variant={whisper ? "primary" : "plain"}
          icon={whisper ? Lock : ArrowDown}
          onPress={catchUp}
        >
          <span className="truncate">{whisper ? `New whisper from ${whisper.by}` : counted(count, "new line")}</span>
        </Button>
      )}
    </div>
  );
}

export function Log(props: LogProps): ReactNode {
  return <SeatsLog key={useRecord("you", ONLY)?.id} {...props} />;
}
