import { createContext, type ReactNode, useContext, useState } from "react";
import { createPortal } from "react-dom";

/** The places that the table's frame keeps free for features. */
export interface Slots {
  readonly top: HTMLElement | null;
  readonly bottom: HTMLElement | null;
}

export const SlotsContext = createContext<Slots>({ top: null, bottom: null });

interface BarProps {
  label?: string;
  className?: string;
  children: ReactNode;
}

function Bar({ slot, label, className = "", children }: BarProps & { slot: keyof Slots }): ReactNode {
  const host = useContext(SlotsContext)[slot];
  const bar = (
    <section data-covers-map aria-label={label} className={`bar floating row wrap ${className}`}>
      {children}
    </section>
  );
  return host && createPortal(bar, host);
}

/** A bar under the turn order. */
export function TopBar(props: BarProps): ReactNode {
  return <Bar slot="top" {...props} />;
}

/** A bar along the bottom of the map. Several stack. */
export function BottomBar(props: BarProps): ReactNode {
  return <Bar slot="bottom" {...props} />;
}

/** How to close the dialog that a component is in. */
export const CloseContext = createContext<() => void>(() => {});

export function useClose(): () => void {
  return useContext(CloseContext);
}

/** A dialog that a component opens by itself: what to render, and the way to open one. */
export function useDialog(): [ReactNode, (dialog: ReactNode) => void] {
  const [dialog, open] = useState<ReactNode>();
  const close = (): void => open((now) => (now === dialog ? undefined : now));
  return [dialog && <CloseContext value={close}>{dialog}</CloseContext>, open];
}
