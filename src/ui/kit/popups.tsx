import { Check } from "lucide-react";
import { Fragment, type ReactNode, type RefObject } from "react";
import {
  Menu,
  MenuItem,
  Popover,
  type PopoverProps,
  Separator,
  Tooltip,
  type TooltipProps,
  TooltipTrigger,
} from "react-aria-components";
import { Keys } from "./Keys";
import type { MenuEntry } from "./Menu";

export interface PopupProps {
  anchor: RefObject<Element | null>;
  label: string;
  placement?: PopoverProps["placement"];
  items: readonly MenuEntry[];
  onClose(): void;
}

export function MenuRow({ entry }: { entry: MenuEntry }): ReactNode {
  const { id, label, detail, icon: Icon, shortcut, checked, danger, isDisabled } = entry;
  return (
    <MenuItem
      id={id}
      textValue={label}
      isDisabled={isDisabled}
      className={`menu-item ${danger ? "danger" : ""}`}
      onAction={() => entry.run()}
    >
      {Icon && <Icon size={16} />}
      <span className={detail ? "grow truncate" : "grow"}>
        {label}
        {detail && <span className="muted small"> · {detail}</span>}
      </span>
      {checked && <Check size={16} role="img" aria-label="on" />}
      {shortcut && (
        <span aria-hidden className="row">
          <Keys shortcut={shortcut} />
        </span>
      )}
    </MenuItem>
  );
}

export function OpenPopup({ anchor, label, placement = "bottom start", items, onClose }: PopupProps): ReactNode {
  return (
    <Popover
      isOpen
      triggerRef={anchor}
      onOpenChange={onClose}
      placement={placement}
      aria-label={label}
      className="popover floating"
    >
      <Menu aria-label={label} className="menu" autoFocus="first" shouldFocusWrap onClose={onClose}>
        {items.map((entry, index) => (
          <Fragment key={entry.id}>
            {index > 0 && entry.section !== items[index - 1].section && <Separator className="menu-line" />}
            <MenuRow entry={entry} />
          </Fragment>
        ))}
      </Menu>
    </Popover>
  );
}

export interface TipProps {
  anchor: RefObject<Element | null>;
  placement: TooltipProps["placement"];
  children: ReactNode;
}

export function OpenTip({ anchor, placement, children }: TipProps): ReactNode {
  return (
    <TooltipTrigger isOpen>
      <Tooltip triggerRef={anchor} className="tooltip row" placement={placement} offset={10}>
        {children}
      </Tooltip>
    </TooltipTrigger>
  );
}
