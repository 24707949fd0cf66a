import type { LucideIcon } from "lucide-react";
import type { ReactNode, Ref } from "react";
import {
  Button as AriaButton,
  type ButtonProps as AriaButtonProps,
  Tooltip,
  type TooltipProps,
  TooltipTrigger,
} from "react-aria-components";
import { Keys } from "./Keys";

interface ButtonProps extends Omit<AriaButtonProps, "children" | "className"> {
  variant?: "plain" | "primary" | "quiet" | "danger";
  icon?: LucideIcon;
  /** For a toggle: whether it is on. */
  active?: boolean;
  className?: string;
  children?: ReactNode;
  ref?: Ref<HTMLButtonElement>;
}

export function Button({
  variant = "plain",
  icon: Icon,
  active,
  className = "",
  children,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <AriaButton aria-pressed={active} {...rest} className={`button ${variant} ${className}`}>
      {Icon && <Icon size={children ? 16 : 19} />}
      {children}
    </AriaButton>
  );
}

interface IconButtonProps extends Omit<ButtonProps, "children"> {
  icon: LucideIcon;
  label: string;
  shortcut?: string;
  tip?: TooltipProps["placement"];
}

export function IconButton({ label, shortcut, tip = "top", className = "", ...rest }: IconButtonProps): ReactNode {
  return (
    <TooltipTrigger delay={400} closeDelay={0}>
      <Button variant="quiet" aria-label={label} {...rest} className={`icon-only ${className}`} />
      <Tooltip className="tooltip row" placement={tip} offset={10}>
        {label}
        {shortcut && <Keys shortcut={shortcut} />}
      </Tooltip>
    </TooltipTrigger>
  );
}
