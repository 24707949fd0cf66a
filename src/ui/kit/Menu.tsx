import type { LucideIcon } from "lucide-react";
import { cloneElement, lazy, type ReactElement, type ReactNode, Suspense, useRef, useState } from "react";
import { Guard } from "./Guard";
import type { PopupProps } from "./popups";

const OpenPopup = lazy(async () => ({ default: (await import("./popups")).OpenPopup }));

export interface MenuEntry {
  readonly id: string;
  readonly label: string;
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

interface TriggeredProps {
  /** A `Button` or an `IconButton`, with no `onPress`. */
  trigger: ReactElement;
  placement?: PopupProps["placement"];
}

interface Hanging {
  kind: "menu" | "dialog";
  content(close: () => void): Pick<PopupProps, "items" | "children"> & { label?: string };
}

function Triggered({ trigger, placement, kind, content }: TriggeredProps & Hanging): ReactNode {
  const anchor = useRef<HTMLButtonElement>(null);
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  const wiring: object = { ref: anchor, "aria-haspopup": kind, "aria-expanded": open, onPress: () => setOpen(true) };
  const label = open && (anchor.current?.getAttribute("aria-label") ?? anchor.current?.textContent);
  return (
    <>
      {cloneElement(trigger, wiring)}
      {open && (
        <Popup anchor={anchor} label={label || "Menu"} placement={placement} onClose={close} {...content(close)} />
      )}
    </>
  );
}

/** `items` may be a function, which is called only while the menu is open. */
export function Menu({
  items,
  ...rest
}: TriggeredProps & { items: readonly MenuEntry[] | (() => readonly MenuEntry[]) }): ReactNode {
  return <Triggered {...rest} kind="menu" content={() => ({ items: typeof items === "function" ? items() : items })} />;
}

interface PopoverProps extends TriggeredProps {
  label: string;
  children: ReactNode | ((close: () => void) => ReactNode);
}

/** A small form that hangs from a button. */
export function Popover({ label, children, ...rest }: PopoverProps): ReactNode {
  return (
    <Triggered
      {...rest}
      kind="dialog"
      content={(close) => ({ label, children: typeof children === "function" ? children(close) : children })}
    />
  );
}
