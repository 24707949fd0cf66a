import { CircleAlert, Info } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { createPortal } from "react-dom";
import type { Toast } from "../../../client/ui-state";
import { useClient, useUi } from "../../use-client";

const SHOWN_MS = 4_000;
const MS_PER_LETTER = 60;

function ToastView({ toast: { id, text, tone } }: { toast: Toast }): ReactNode {
  const client = useClient();
  useEffect(() => {
    const timer = setTimeout(() => client.dismissToast(id), SHOWN_MS + text.length * MS_PER_LETTER);
    return () => clearTimeout(timer);
  }, [client, id, text]);
  return (
    <div className={`toast floating row ${tone}`} role={tone === "bad" ? "alert" : undefined}>
      {tone === "bad" ? <CircleAlert size={17} /> : <Info size={17} />}
      <span>{text}</span>
    </div>
  );
}

/** Above any dialog, whose command may be the one that was refused. They let the pointer through. */
export function Toasts(): ReactNode {
  const toasts = useUi((state) => state.toasts);
  return createPortal(
    <section className="toasts" aria-label="Messages" aria-live="polite" data-react-aria-top-layer>
      {toasts.map((toast) => (
        <ToastView key={toast.id} toast={toast} />
      ))}
    </section>,
    document.body,
  );
}
