const TOUCH = matchMedia("(pointer: coarse)");

/** A hint in the words that suit this device: a phone has no clicks and no keys. */
export function hintFor(mouse: string, finger: string): string {
  return TOUCH.matches ? finger : mouse;
}
