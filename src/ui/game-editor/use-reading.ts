import { useEffect, useState } from "react";
import { type LineFault, readGameFile } from "../../rules/file/read";
import type { Game } from "../../rules/game";

const PAUSE_MS = 250;

export interface LastReading {
  readonly text: string;
  readonly faults: readonly LineFault[];
  /** From the last text that had no fault, so that a half-typed line doesn't blank the sheet. */
  readonly game?: Game;
}

function readingOf(text: string, before?: LastReading): LastReading {
  if (text.trim() === "") return { text, faults: [] };
  const read = readGameFile(text);
  return read.ok ? { text, faults: [], game: read.game } : { text, faults: read.faults, game: before?.game };
}

/** Reads a game file again at each pause in the typing. */
export function useReading(text: string): LastReading {
  const [reading, setReading] = useState(() => readingOf(text));
  useEffect(() => {
    if (text === reading.text) return;
    const timer = setTimeout(() => setReading(readingOf(text, reading)), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, reading]);
  return reading;
}
