import { Ellipsis, type LucideIcon } from "lucide-react";
import { cloneElement, type KeyboardEvent, type ReactElement, type ReactNode, useRef, useState } from "react";
import { IconButton } from "../Button";
// Not fetched on first use: a browser that is offline then would never ask for the script again.
import { Popup, type PopupProps } from "./popups";

export interface MenuEntry {
  readonly label: string;
  readonly detail?: string;
  readonly icon?: LucideIcon;
  readonly shortcut?: string;
  /** A line is drawn wherever this changes or, in a `titled` menu, this as a heading. */
  readonly section?: string;
  readonly checked?: boolean;
  readonly danger?: boolean;
  readonly isDisabled?: boolean;
  run(): void;
}

interface MenuProps {
  /** A `Button` or an `IconButton`, with no `onPress`. */
  trigger: ReactElement;
  placement?: PopupProps["placement"];
  titled?: boolean;
  /** A function is called only while the menu is open. */
  items: readonly MenuEntry[] | (() => readonly MenuEntry[]);
}

export function Menu({ trigger, placement, titled, items }: MenuProps): ReactNode {
  const anchor = useRef<HTMLButtonElement>(null);
  const [open, setOpen] = useState(false);
  const wiring: object = {
    ref: anchor,
    "aria-haspopup": "menu",
    "aria-expanded": open,
    onPress: () => setOpen(true),
    // React Aria takes the click that a key makes for a screen reader's, and then leaves the first row unfocused.
    onKeyDownCapture(event: KeyboardEvent): void {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      setOpen(true);
    },
  };
  return (
    <>
      {cloneElement(trigger, wiring)}
      {open && (
        <Popup
          anchor={anchor}
          label={anchor.current?.ariaLabel ?? anchor.current?.textContent ?? "Menu"}
          placement={placement}
          titled={titled}
          items={typeof items === "function" ? items() : items}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

/** A menu behind three dots. */
export function MoreMenu({ label, ...menu }: { label: string } & Omit<MenuProps, "trigger">): ReactNode {
  return <Menu placement="bottom end" {...menu} trigger={<IconButton icon={Ellipsis} label={label} />} />;
}
