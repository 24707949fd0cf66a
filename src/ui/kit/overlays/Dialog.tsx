import { X } from "lucide-react";
import { type ComponentProps, type ReactNode, type SyntheticEvent, useId } from "react";
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from "react-aria-components";
import { isRefusal } from "../../../refusal";
import { Button } from "../Button";
import { Notice } from "../Notice";
import { useTask } from "../use-task";
import { useClose } from "./slots";

interface DialogProps {
  title: string;
  size?: "narrow" | "medium" | "wide" | "full";
  /** Buttons that stay in view while the body scrolls. With them, a stray click doesn't close it. */
  footer?: ReactNode;
  /** In place of `useClose`. */
  onClose?(): void;
  children: ReactNode;
}

/** Open for as long as it is mounted. On a phone it is a sheet. */
export function Dialog({ title, size = "medium", footer, onClose, children }: DialogProps): ReactNode {
  const usual = useClose();
  const close = onClose ?? usual;
  return (
    <ModalOverlay isOpen isDismissable={!footer} onOpenChange={close} className="scrim">
      <Modal className={`modal floating ${size}`}>
        <AriaDialog className="dialog">
          <div className="dialog-head row">
            <Heading slot="title" className="grow">
              {title}
            </Heading>
            <Button variant="quiet" className="icon-only" icon={X} aria-label="Close" onPress={close} />
          </div>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
          <div className="dialog-body stack" tabIndex={0}>
            {children}
          </div>
          {footer && <div className="dialog-foot row wrap">{footer}</div>}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}

interface SubmitProps extends DialogProps {
  /** The label of the button that goes ahead, which comes after the `footer`. */
  verb: string;
  button?: ComponentProps<typeof Button>;
  withCancel?: boolean;
  /** Whether Enter in a field goes ahead too. */
  isForm?: boolean;
  /** The dialog then closes, unless this gives `false` or a refusal, or throws an error, which is shown. */
  submit(): unknown;
}

export function SubmitDialog({
  verb,
  button,
  withCancel,
  isForm,
  submit,
  children,
  ...dialog
}: SubmitProps): ReactNode {
  const usual = useClose();
  const close = dialog.onClose ?? usual;
  const task = useTask();
  const form = useId();
  const send = (event: SyntheticEvent): void => {
    event.preventDefault();
    if (task.busy) return;
    task.run(async () => {
      const result = await submit();
      if (result !== false && !isRefusal(result)) close();
    });
  };
  const footer = (
    <>
      {dialog.footer}
      {withCancel && <Button onPress={close}>Cancel</Button>}
      <Button
        variant="primary"
        isPending={task.busy}
        {...(isForm ? { type: "submit", form } : { onPress: send })}
        {...button}
      >
        {verb}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} footer={footer}>
      {isForm ? (
        <form id={form} className="stack" onSubmit={send}>
          {children}
        </form>
      ) : (
        children
      )}
      {task.error && <Notice tone="bad">{task.error}</Notice>}
    </Dialog>
  );
}

/** Asks before something that can't be undone. It closes without waiting for the work. */
export function Confirm({
  submit,
  children,
  ...dialog
}: Pick<SubmitProps, "title" | "verb" | "submit" | "children">): ReactNode {
  return (
    <SubmitDialog {...dialog} size="narrow" withCancel button={{ variant: "danger" }} submit={() => void submit()}>
      <p>{children}</p>
    </SubmitDialog>
  );
}
