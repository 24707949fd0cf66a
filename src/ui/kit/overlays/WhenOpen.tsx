import { type ReactNode, Suspense, useDeferredValue } from "react";
import { useClient, useUi } from "../../use-client";
import { Guard } from "../Guard";

type Content = ReactNode | ((subject: string | undefined) => ReactNode);

/** Mounts its content, which may be while `client.openDialog(name)` holds. The content brings its own `Dialog`. */
export function WhenOpen({ name, children }: { name: string; children: Content }): ReactNode {
  const client = useClient();
  const dialog = useUi((state) => (state.dialog?.name === name ? state.dialog : undefined));
  // Deferred, it shows as soon as its script is here. After a fallback, Suspense would hold it back for 300 ms.
  const shown = useDeferredValue(dialog);
  const giveUp = (): void => {
    client.closeDialog();
    client.toast("That couldn't be opened. Check your connection, then reload the page.", "bad");
  };
  return (
    <Suspense>
      {dialog && !shown && <span hidden data-dialog-opening />}
      {dialog && shown && (
        <Guard key={shown.subject} onFault={giveUp}>
          {typeof children === "function" ? children(shown.subject) : children}
        </Guard>
      )}
    </Suspense>
  );
}
