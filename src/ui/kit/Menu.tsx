import { Check, type LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import {
  Menu as AriaMenu,
  Popover as AriaPopover,
  Dialog,
  DialogTrigger,
  MenuItem,
  MenuTrigger,
  type PopoverProps,
} from "react-aria-components";
import { Keys } from "./Keys";

export interface MenuEntry {
  readonly id: string;
  readonly label: string;
  readonly icon?: LucideIcon;
  readonly shortcut?: string;
  readonly checked?: boolean;
  readonly danger?: boolean;
  readonly isDisabled?: boolean;
  run(): void;
}

export function MenuRow({ entry }: { entry: MenuEntry }): ReactNode {
  const { id, label, icon: Icon, shortcut, checked, danger, isDisabled } = entry;
  return (
    <MenuItem
      id={id}
      textValue={label}
      isDisabled={isDisabled}
      className={`menu-item ${danger ? "danger" : ""}`}
      onAction={() => entry.run()}
    >
      {Icon && <Icon size={16} />}
      <span className="grow">{label}</span>
      {checked && <Check size={16} role="img" aria-label="on" />}
      {shortcut && (
        <span aria-hidden>
          <Keys shortcut={shortcut} />
        </span>
      )}
    </MenuItem>
  );
}

interface TriggeredProps {
  /** A `Button` or an `IconButton`, with no `onPress`. */
  trigger: ReactElement;
  placement?: PopoverProps["placement"];
}

export function Menu({ trigger, placement, items }: TriggeredProps & { items: readonly MenuEntry[] }): ReactNode {
  return (
    <MenuTrigger>
      {trigger}
      <AriaPopover className="popover floating" placement={placement}>
        <AriaMenu className="menu">
          {items.map((entry) => (
            <MenuRow key={entry.id} entry={entry} />
          ))}
        </AriaMenu>
      </AriaPopover>
    </MenuTrigger>
  );
}

interface PopoverContent {
  label: string;
  children: ReactNode | ((close: () => void) => ReactNode);
}

/** A small form that hangs from a button. */
export function Popover({ trigger, placement, label, children }: TriggeredProps & PopoverContent): ReactNode {
  return (
    <DialogTrigger>
      {trigger}
      <AriaPopover className="popover floating" placement={placement}>
        <Dialog aria-label={label} className="popover-body stack">
          {({ close }) => (typeof children === "function" ? children(close) : children)}
        </Dialog>
      </AriaPopover>
    </DialogTrigger>
  );
}
