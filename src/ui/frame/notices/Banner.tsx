import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface BannerProps {
  icon: LucideIcon;
  tone?: "plain" | "warn" | "bad";
  buttons?: ReactNode;
  children: ReactNode;
}

/** A state of the table that lasts, said along the top of the map. */
export function Banner({ icon: Icon, tone = "plain", buttons, children }: BannerProps): ReactNode {
  return (
    <div className={`banner floating row ${tone}`}>
      <Icon size={17} />
      <p role={tone === "bad" ? "alert" : "status"}>{children}</p>
      {buttons}
    </div>
  );
}
