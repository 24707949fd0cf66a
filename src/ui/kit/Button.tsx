import type { LucideIcon } from "lucide-react";
import {
  type ComponentProps,
  lazy,
  type MouseEvent,
  type ReactNode,
  Suspense,
  useEffect,
  useRef,
  useState,
} from "react";
import { Guard } from "./Guard";
import { Keys } from "./Keys";
import type { TipProps } from "./overlays/popups";

const TIP_DELAY_MS = 400;

// A button can do without its tooltip if the script can't be fetched.
const Tip = lazy<(props: TipProps) => ReactNode>(() =>
  import("./overlays/popups").then(
    ({ OpenTip }) => ({ default: OpenTip }),
    () => ({ default: () => null }),
  ),
);

interface ButtonProps extends Omit<ComponentProps<"button">, "onClick" | "disabled"> {
  variant?: "plain" | "primary" | "quiet" | "danger";
  icon?: LucideIcon;
  /** For a toggle: whether it is on. */
  active?: boolean;
  isDisabled?: boolean;
  /** Ignores presses, but keeps the focus. */
  isPending?: boolean;
  /** Leaves the focus where it is, and with it a phone's keyboard. */
  preventFocusOnPress?: boolean;
  onPress?(event: MouseEvent<HTMLButtonElement>): void;
}

/** The browser's own button: React Aria's would add 20 kB to the script that must load before the map shows. */
export function Button(props: ButtonProps): ReactNode {
  const {
    variant = "plain",
    icon: Icon,
    active,
    isDisabled,
    isPending,
    preventFocusOnPress,
    onPress,
    className = "",
    children,
    ...rest
  } = props;
  const press = (event: MouseEvent<HTMLButtonElement>): void => {
    if (isPending) event.preventDefault();
    else onPress?.(event);
  };
  return (
    <button
      type="button"
      aria-pressed={active}
      aria-disabled={isPending || undefined}
      disabled={isDisabled}
      {...rest}
      className={`button ${variant} ${className}`}
      onClick={press}
      onMouseDown={preventFocusOnPress ? (event) => event.preventDefault() : undefined}
    >
      {Icon && <Icon size={children ? 16 : 19} />}
      {children}
    </button>
  );
}

interface IconButtonProps extends Omit<ButtonProps, "children"> {
  icon: LucideIcon;
  label: string;
  shortcut?: string;
}

/** Its label and key show when a mouse rests on it, or the keyboard reaches it. */
export function IconButton({ label, shortcut, className = "", ...rest }: IconButtonProps): ReactNode {
  const anchor = useRef<Element>(null);
  const timer = useRef<number>(undefined);
  const [tipped, setTipped] = useState(false);
  const hide = (): void => {
    clearTimeout(timer.current);
    setTipped(false);
  };
  const show = (button: Element): void => {
    hide();
    anchor.current = button;
    timer.current = window.setTimeout(() => setTipped(true), TIP_DELAY_MS);
  };
  useEffect(() => () => clearTimeout(timer.current), []);
  // A disabled button hears no pointer leave.
  if (tipped && rest.isDisabled) setTipped(false);

  return (
    <>
      <Button
        variant="quiet"
        aria-label={label}
        {...rest}
        className={`icon-only ${className}`}
        onPointerEnter={(event) => event.pointerType === "mouse" && event.buttons === 0 && show(event.currentTarget)}
        onFocus={(event) => event.target.matches(":focus-visible") && show(event.currentTarget)}
        onPointerLeave={hide}
        onPointerDown={hide}
        onKeyDown={hide}
        onBlur={hide}
      />
      {tipped && (
        <Guard>
          <Suspense>
            <Tip anchor={anchor}>
              {label}
              {shortcut && <Keys shortcut={shortcut} />}
            </Tip>
          </Suspense>
        </Guard>
      )}
    </>
  );
}
