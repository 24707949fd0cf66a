import type { ReactNode } from "react";

const ON_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);
const CAPS: Readonly<Record<string, string>> = { mod: ON_APPLE ? "⌘" : "Ctrl", Escape: "Esc", " ": "Space" };

function cap(part: string): string {
  return CAPS[part] ?? part.charAt(0).toUpperCase() + part.slice(1);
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
