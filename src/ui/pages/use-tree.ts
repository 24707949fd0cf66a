import type { Root } from "hast";
import { useEffect, useRef, useState } from "react";
// Inlined, so that it can start while the connection is down.
import TreeWorker from "./tree-worker?worker&inline";

interface Parsed {
  readonly text: string;
  readonly tree?: Root;
}

/** Parses on another thread, since some Markdown takes many seconds. The last answer stands until the next comes. */
export function useTree(text: string): Parsed | undefined {
  const [parsed, setParsed] = useState<Parsed>();
  const reader = useRef<{ worker: Worker; asked?: string }>(undefined);
  useEffect(() => {
    const worker = new TreeWorker();
    reader.current = { worker };
    return () => worker.terminate();
  }, []);
  useEffect(() => {
    const { current } = reader;
    if (!current || current.asked !== undefined || parsed?.text === text) return;
    const answer = (tree?: Root): void => {
      current.asked = undefined;
      setParsed({ text, tree });
    };
    current.asked = text;
    current.worker.onmessage = ({ data }: MessageEvent<Root | undefined>) => answer(data);
    current.worker.onmessageerror = () => answer();
    current.worker.onerror = (event) => {
      event.preventDefault();
      answer();
    };
    current.worker.postMessage(text);
  }, [text, parsed]);
  return parsed;
}
