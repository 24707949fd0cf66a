import type { ToolKey } from "../../../client/tool";

/** Whether a key press is a shortcut such as `r`, `mod+shift+z`, `?` or `Delete`. */
export function matches(shortcut: string, pressed: ToolKey): boolean {
  const parts = shortcut.toLowerCase().split(/\+(?=.)/);
  const wanted = parts.pop() ?? "";
  if (parts.includes("mod") !== pressed.mod) return false;

  // Which of Shift and Option a sign or a digit takes depends on the keyboard's layout.
  if (/^[^a-z]$/.test(wanted)) return pressed.key === wanted && (!pressed.alt || !/\d/.test(wanted));
  if (parts.includes("shift") !== pressed.shift || parts.includes("alt") !== pressed.alt) return false;

  // On a layout without Latin letters, a letter's shortcut stays where the letter would be.
  const foreign = /^\p{L}$/u.test(pressed.key) && !/\p{Script=Latin}/u.test(pressed.key);
  return (foreign ? pressed.code.replace(/^Key/, "") : pressed.key).toLowerCase() === wanted;
}
