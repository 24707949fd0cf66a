import { Check } from "lucide-react";
import { Fragment, type ReactNode, type RefObject } from "react";
import {
  Header,
  Menu,
  MenuItem,
  MenuSection,
  Popover,
  type PopoverProps,
  Separator,
  Tooltip,
  type TooltipProps,
  TooltipTrigger,
} from "react-aria-components";
import { Keys } from "../Keys";
import type { MenuEntry } from "./Menu";

export interface PopupProps {
  anchor: RefObject<Element | null>;
  label: string;
  placement?: PopoverProps["placement"];
  /** Its sections have headings, and stand side by side if they are long. */
  titled?: boolean;
  items: readonly MenuEntry[];
  onClose(): void;
}

function MenuRow({ entry }: { entry: MenuEntry }): ReactNode {
  const { label, detail, icon: Icon, shortcut, checked, danger, isDisabled } = entry;
  return (
    <MenuItem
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

/** So many rows are hard to scan in one column. */
const LONG_MENU = 12;

export function titledRows(items: readonly MenuEntry[]): ReactNode {
  return [...new Set(items.map(({ section }) => section))].map((title) => (
    <MenuSection key={title} className="menu-section">
      <Header className="eyebrow">{title}</Header>
      {items.map((entry, index) => entry.section === title && <MenuRow key={index} entry={entry} />)}
    </MenuSection>
  ));
}

function linedRows(items: readonly MenuEntry[]): ReactNode {
  return items.map((entry, index) => (
    <Fragment key={index}>
      {index > 0 && entry.section !== items[index - 1].section && <Separator className="menu-line" />}
      <MenuRow entry={entry} />
    </Fragment>
  ));
}

/** On a low screen, a menu beside its button has the whole height. */
const LOW = matchMedia("(max-height: 480px)");

/** Open for as long as it is mounted. */
export function Popup({ anchor, label, placement = "bottom start", titled, items, onClose }: PopupProps): ReactNode {
  const className = titled && items.length >= LONG_MENU ? "menu long" : "menu";
  return (
    <Popover
      isOpen
      triggerRef={anchor}
      onOpenChange={onClose}
      placement={LOW.matches ? "right" : placement}
      aria-label={label}
      className="popover floating"
    >
      <Menu aria-label={label} className={className} autoFocus="first" shouldFocusWrap onClose={onClose}>
        {titled ? titledRows(items) : linedRows(items)}
      </Menu>
    </Popover>
  );
}

export interface TipProps {
  anchor: RefObject<Element | null>;
  children: ReactNode;
}

/** Above its button, unless `data-tips` on something round the button names another side. */
export function OpenTip({ anchor, children }: TipProps): ReactNode {
  const placement = anchor.current?.closest("[data-tips]")?.getAttribute("data-tips") as TooltipProps["placement"];
  return (
    <TooltipTrigger isOpen>
      <Tooltip triggerRef={anchor} className="tooltip row" placement={placement ?? "top"} offset={10}>
        {children}
      </Tooltip>
    </TooltipTrigger>
  );
}
