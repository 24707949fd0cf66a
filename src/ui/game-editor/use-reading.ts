import { useEffect, useState } from "react";
import { iconNames } from "../../board/icons";
import { type LineFault, readGameFile } from "../../rules/file/read";
import type { Game } from "../../rules/game";
import { useLoaded } from "../kit/use-task";

const PAUSE_MS = 250;

export interface LastReading {
  readonly text: string;
  /** The names that its icons were checked against, once those have come. */
  readonly icons?: readonly string[];
  readonly faults: readonly LineFault[];
  /** From the last text that had no fault, so that a half-typed line doesn't blank the sheet. */
  readonly game?: Game;
}

function readingOf(text: string, icons?: readonly string[], before?: LastReading): LastReading {
  if (text.trim() === "") return { text, icons, faults: [] };
  const read = readGameFile(text, icons);
  return { text, icons, faults: read.ok ? [] : read.faults, game: read.ok ? read.game : before?.game };
}

/** Reads a game file again at each pause in the typing. */
export function useReading(text: string): LastReading {
  const [reading, setReading] = useState(() => readingOf(text));
  const icons = useLoaded(iconNames).value;
  useEffect(() => {
    if (text === reading.text && icons === reading.icons) return;
    const timer = setTimeout(() => setReading(readingOf(text, icons, reading)), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, icons, reading]);
  return reading;
}
