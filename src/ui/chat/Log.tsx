import type { ReactNode } from "react";
import { SYNC_LIMITS } from "../../sync/limits";
import type { LogLine } from "../../table/log";
import { ONLY } from "../../table/records/play";
import { Button } from "../kit/Button";
import { Notice } from "../kit/Notice";
import { useClient, useLinkState, useRecord } from "../use-client";
import { Line } from "./Line";
import { useLog } from "./use-log";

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

function Lines({ folded }: { folded: boolean }): ReactNode {
  const { isGm } = useClient();
  const { earlier, recent, reachedStart, paging, pageBack } = useLog();
  const commands = new Set<string | undefined>();
  const draw = (line: LogLine): ReactNode => {
    const first = !commands.has(line.command);
    commands.add(line.command);
    return <Line key={line.order} line={line} controls={isGm && !folded} first={first} />;
  };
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
        {earlier.map(draw)}
      </div>
      {recent.map(draw)}
      <Unsent />
    </>
  );
}

export function Log({ folded, onUnfold }: { folded: boolean; onUnfold(): void }): ReactNode {
  const seat = useRecord("you", ONLY)?.id;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div key={seat} className="log" role="log" aria-label="Log" tabIndex={0} onPointerUp={onUnfold}>
      <div className="log-lines">
        <Lines folded={folded} />
      </div>
    </div>
  );
}
