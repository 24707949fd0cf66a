import { type LucideIcon, X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../../kit/Button";

interface BannerProps {
  icon: LucideIcon;
  tone?: "plain" | "warn" | "bad";
  buttons?: ReactNode;
  onDismiss?(): void;
  children: ReactNode;
}

/** A state of the table that lasts, said along the top of the map. */
export function Banner({ icon: Icon, tone = "plain", buttons, onDismiss, children }: BannerProps): ReactNode {
  return (
    <div className={`banner floating row ${tone}`}>
      <Icon size={17} />
      <p role={tone === "bad" ? "alert" : "status"}>{children}</p>
      {buttons}
      {onDismiss && <IconButton icon={X} label="Dismiss" onPress={onDismiss} />}
    </div>
  );
}
