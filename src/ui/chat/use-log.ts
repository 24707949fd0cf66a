import { useEffect, useState } from "react";
import { linesAddedBy } from "../../client/link";
import { SYNC_LIMITS } from "../../sync/limits";
import { isWhisper } from "../../table/chat/reading";
import type { LogLine } from "../../table/log";
import { type Task, useTask } from "../kit/use-task";
import { useClient, useTable } from "../use-client";

interface Unseen {
  readonly count: number;
  /** The first whisper among them. */
  readonly whisper?: LogLine;
}

const NONE: Unseen = { count: 0 };

/** Others' lines that have come since the log's end was last in view, and a way to forget them. */
export function useUnseen(following: boolean): [Unseen, () => void] {
  const client = useClient();
  const [unseen, setUnseen] = useState(NONE);
  useEffect(() => {
    if (following) return setUnseen(NONE);
    return client.records.subscribe((changes) => {
      const lines = linesAddedBy(changes).filter(({ seat }) => seat !== client.you?.id);
      if (lines.length === 0) return;
      setUnseen(({ count, whisper }) => ({ count: count + lines.length, whisper: whisper ?? lines.find(isWhisper) }));
    });
  }, [client, following]);
  return [unseen, () => setUnseen(NONE)];
}

interface PagedLog {
  /** Lines that have left the view, oldest first. */
  readonly earlier: readonly LogLine[];
  readonly recent: readonly LogLine[];
  readonly reachedStart: boolean;
  readonly paging: Task;
  pageBack(): void;
}

/** The view holds only the latest lines. Once the reader has paged back, those that it drops are kept too. */
export function useLog(): PagedLog {
  const { link, records } = useClient();
  const recent = useTable(({ records }) => [...records.all("log").values()]).sort((a, b) => a.order - b.order);
  const [kept, setKept] = useState<readonly LogLine[]>();
  const [reachedStart, setReachedStart] = useState(false);
  const paging = useTask();

  useEffect(
    () =>
      records.subscribe((changes) => {
        // The view says which of its own lines have been struck through, but not which older ones.
        const added = linesAddedBy(changes);
        if (added.some(({ takesBack }) => takesBack !== undefined)) setKept(undefined);
        const dropped = changes.flatMap(
          (change) => (change.collection === "log" && !change.after && change.before) || [],
        );
        if (dropped.length === 0) return;
        setKept((lines) => {
          // After a long absence no old line is left, and what was missed would lie between.
          const joined = records.all("log").size > added.length;
          if (!lines || !joined) return undefined;
          return [...lines, ...dropped.sort((a, b) => a.order - b.order)];
        });
      }),
    [records],
  );

  const pageBack = (): void => {
    const oldest = kept?.[0] ?? recent[0];
    setKept(kept ?? []);
    paging.run(async () => {
      const page = await link.olderLog(oldest.order);
      setReachedStart(page.length < SYNC_LIMITS.logPageLines);
      setKept((lines) => lines && [...page, ...lines]);
    });
  };
  return { earlier: kept ?? [], recent, reachedStart: reachedStart && kept !== undefined, paging, pageBack };
}
