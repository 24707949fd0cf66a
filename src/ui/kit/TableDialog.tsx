import { lazy, type ReactNode, Suspense } from "react";
import { useClient, useUi } from "../use-client";
import type { DialogProps } from "./Dialog";
import { Guard } from "./Guard";

const Dialog = lazy(async () => ({ default: (await import("./Dialog")).Dialog }));

type Content = ReactNode | ((subject: string | undefined) => ReactNode);

/** Mounts its content, which may be lazy, while `client.openDialog(name)` holds. The content brings its own `Dialog`. */
export function WhenOpen({ name, children }: { name: string; children: Content }): ReactNode {
  const client = useClient();
  const dialog = useUi((state) => (state.dialog?.name === name ? state.dialog : undefined));
  if (!dialog) return null;
  const giveUp = (): void => {
    client.closeDialog();
    client.toast("That couldn't be opened. Check your connection, then reload the page.", "bad");
  };
  return (
    <Guard key={dialog.subject} onFault={giveUp}>
      <Suspense>{typeof children === "function" ? children(dialog.subject) : children}</Suspense>
    </Guard>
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
