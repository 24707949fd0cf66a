import { type ReactNode, useEffect, useLayoutEffect, useRef } from "react";
import { SYNC_LIMITS } from "../../sync/limits";
import type { LogLine } from "../../table/log";
import { ONLY } from "../../table/play";
import { Button } from "../kit/Button";
import { Notice } from "../kit/Notice";
import { useClient, useLinkState, useRecord } from "../use-client";
import { Line } from "./Line";
import { useLog } from "./use-log";

const NEAR_END = 24;

function Unsent(): ReactNode {
  const pending = useLinkState((state) => (state.status === "offline" ? state.pending : undefined));
  return [...(pending ?? [])].map(
    ([id, command]) =>
      command.type === "chat" && (
        <div key={id} className="line unsent">
          <div className="line-text">Not sent yet: {command.text}</div>
        </div>
      ),
  );
}

function Lines({ folded }: { folded: boolean }): ReactNode {
  const { isGm } = useClient();
  const { earlier, recent, reachedStart, paging, pageBack } = useLog();
  const top = useRef<HTMLDivElement>(null);
  const reading = useRef<Element>(null);
  const showOlder = (): void => {
    reading.current = top.current?.parentElement?.querySelector(".line") ?? null;
    pageBack();
  };
  // The reader stays where they were, with the older lines above.
  useLayoutEffect(() => void reading.current?.scrollIntoView({ block: "center" }), [earlier[0]?.order]);

  const offered = new Set<string>();
  const draw = (line: LogLine): ReactNode => {
    const undoes =
      isGm && !folded && line.kind === "action" && line.command && !offered.has(line.command)
        ? line.command
        : undefined;
    if (undoes) offered.add(undoes);
    return <Line key={line.order} line={line} undoes={undoes} />;
  };
  const mayHaveMore = recent.length >= SYNC_LIMITS.recentLogLines && !reachedStart;
  return (
    <>
      <div ref={top} className="log-earlier" aria-live="off">
        {recent.length === 0 && <p className="empty small">Rolls, moves and messages appear here.</p>}
        {mayHaveMore && (
          <Button variant="quiet" isPending={paging.busy} onPress={showOlder}>
            Show older lines
          </Button>
        )}
        {paging.error && <Notice tone="bad">{paging.error}</Notice>}
        {earlier.map(draw)}
      </div>
      {recent.map(draw)}
      <Unsent />
    </>
  );
}

/** It follows the newest line, unless the reader has scrolled back. */
export function Log({ folded, onUnfold }: { folded: boolean; onUnfold(): void }): ReactNode {
  const seat = useRecord("you", ONLY)?.id;
  const scroller = useRef<HTMLDivElement>(null);
  // Folding and unfolding start again from the newest line.
  useEffect(() => {
    const box = scroller.current;
    if (!box?.firstElementChild) return;
    let heights = { content: 0, box: 0 };
    const observer = new ResizeObserver(() => {
      const wasAtEnd = box.scrollTop + Math.max(heights.box, box.clientHeight) >= heights.content - NEAR_END;
      heights = { content: box.scrollHeight, box: box.clientHeight };
      if (wasAtEnd) box.scrollTop = box.scrollHeight;
    });
    observer.observe(box);
    observer.observe(box.firstElementChild);
    return () => observer.disconnect();
  }, [folded]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div ref={scroller} className="log" role="log" aria-label="Log" tabIndex={0} onPointerUp={onUnfold}>
      <div className="log-lines">
        <Lines key={seat} folded={folded} />
      </div>
    </div>
  );
}
