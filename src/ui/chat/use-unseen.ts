import { useEffect, useState } from "react";
import { linesAddedBy } from "../../client/link";
import { isWhisper } from "../../table/chat/reading";
import type { LogLine } from "../../table/log";
import { useClient } from "../use-client";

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
