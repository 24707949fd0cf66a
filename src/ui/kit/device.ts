import { createContext, useEffect, useEffectEvent, useState, useSyncExternalStore } from "react";

const TOUCH = matchMedia("(pointer: coarse)");

/** A hint in the words that suit this device: a phone has no clicks and no keys. */
export function hintFor(mouse: string, finger: string): string {
  return TOUCH.matches ? finger : mouse;
}

/** A yes or no that this browser remembers. */
export function useFlag(name: string): [boolean, (value: boolean) => void] {
  const slot = `sightline/${name}`;
  const [, setWrites] = useState(0);
  const set = (value: boolean): void => {
    if (value) localStorage.setItem(slot, "yes");
    else localStorage.removeItem(slot);
    setWrites((count) => count + 1);
  };
  return [localStorage.getItem(slot) !== null, set];
}

export const PHONE = matchMedia("(max-width: 720px), (max-height: 480px)");

function followPhone(changed: () => void): () => void {
  PHONE.addEventListener("change", changed);
  return () => PHONE.removeEventListener("change", changed);
}

export function useIsPhone(): boolean {
  return useSyncExternalStore(followPhone, () => PHONE.matches);
}

/** Folds the panel where it covers the map, so that what was just done there can be seen. */
export const FoldPanelContext = createContext<() => void>(() => {});

/** Gives the keys to the map. */
export function focusMap(): void {
  document.querySelector<HTMLElement>(".map")?.focus();
}

/** Hears an event of the window for as long as the component is mounted. */
export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
  { capture = false } = {},
): void {
  const hear = useEffectEvent(listener);
  useEffect(() => {
    const listening = new AbortController();
    addEventListener(type, (event) => hear(event), { capture, signal: listening.signal });
    return () => listening.abort();
  }, [type, capture]);
}
