import type { ReactNode } from "react";
import { capitalized } from "../../words";

const ON_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);
const CAPS: Readonly<Record<string, string>> = {
  mod: ON_APPLE ? "⌘" : "Ctrl",
  Escape: "Esc",
  " ": "Space",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
};

function cap(part: string): string {
  return CAPS[part] ?? capitalized(part);
}

/** Draws a shortcut such as `mod+z`. */
export function Keys({ shortcut }: { shortcut: string }): ReactNode {
  return (
    <span className="keys">
      {shortcut.split(/\+(?=.)/).map((part) => (
        <kbd key={part}>{cap(part)}</kbd>
      ))}
    </span>
  );
}
