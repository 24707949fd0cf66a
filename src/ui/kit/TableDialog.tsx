import { lazy, type ReactNode, Suspense, useDeferredValue } from "react";
import { useClient, useUi } from "../use-client";
import type { DialogProps } from "./Dialog";
import { Guard } from "./Guard";

const Dialog = lazy(async () => ({ default: (await import("./Dialog")).Dialog }));

type Content = ReactNode | ((subject: string | undefined) => ReactNode);

/** Mounts its content, which may be lazy, while `client.openDialog(name)` holds. The content brings its own `Dialog`. */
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

interface TableDialogProps extends Omit<DialogProps, "onClose" | "children"> {
  name: string;
  children: Content;
}

/** A dialog that `client.openDialog(name, subject)` opens. */
export function TableDialog({ name, children, ...rest }: TableDialogProps): ReactNode {
  const client = useClient();
  return (
    <WhenOpen name={name}>
      {(subject) => (
        <Dialog {...rest} onClose={() => client.closeDialog()}>
          {typeof children === "function" ? children(subject) : children}
        </Dialog>
      )}
    </WhenOpen>
  );
}
