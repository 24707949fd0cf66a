import type { LucideIcon } from "lucide-react";
import { cloneElement, lazy, type ReactElement, type ReactNode, Suspense, useRef, useState } from "react";
import { Guard } from "./Guard";
import type { PopupProps } from "./popups";

const OpenPopup = lazy(async () => ({ default: (await import("./popups")).OpenPopup }));

export interface MenuEntry {
  readonly id: string;
  readonly label: string;
  readonly detail?: string;
  readonly icon?: LucideIcon;
  readonly shortcut?: string;
  /** A line is drawn wherever this changes. */
  readonly section?: string;
  readonly checked?: boolean;
  readonly danger?: boolean;
  readonly isDisabled?: boolean;
  run(): void;
}

/** Open for as long as it is mounted. Its script loads on first use. */
export function Popup(props: PopupProps): ReactNode {
  return (
    <Guard onFault={props.onClose}>
      <Suspense>
        <OpenPopup {...props} />
      </Suspense>
    </Guard>
  );
}

interface MenuProps {
  /** A `Button` or an `IconButton`, with no `onPress`. */
  trigger: ReactElement;
  placement?: PopupProps["placement"];
  /** A function is called only while the menu is open. */
  items: readonly MenuEntry[] | (() => readonly MenuEntry[]);
}

export function Menu({ trigger, placement, items }: MenuProps): ReactNode {
  const anchor = useRef<HTMLButtonElement>(null);
  const [open, setOpen] = useState(false);
  const wiring: object = { ref: anchor, "aria-haspopup": "menu", "aria-expanded": open, onPress: () => setOpen(true) };
  return (
    <>
      {cloneElement(trigger, wiring)}
      {open && (
        <Popup
          anchor={anchor}
          label={anchor.current?.ariaLabel ?? anchor.current?.textContent ?? "Menu"}
          placement={placement}
          items={typeof items === "function" ? items() : items}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
