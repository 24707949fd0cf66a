import { CircleAlert, Info, LoaderCircle, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

const ICONS = { plain: Info, warn: TriangleAlert, bad: CircleAlert };

export function Notice({ tone = "plain", children }: { tone?: keyof typeof ICONS; children: ReactNode }): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={`notice ${tone}`} role={tone === "bad" ? "alert" : undefined}>
      <Icon size={16} />
      <div className="grow">{children}</div>
    </div>
  );
}

/** Stands in for an empty list, and says what to do next. */
export function Empty({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <Icon size={22} />
      {children}
    </div>
  );
}

export function Busy({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="row muted" role="status">
      <LoaderCircle size={16} className="spinner" />
      {children}
    </div>
  );
}
