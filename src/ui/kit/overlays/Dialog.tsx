import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from "react-aria-components";
import { Button } from "../Button";

interface DialogProps {
  title: string;
  size?: "narrow" | "medium" | "wide" | "full";
  /** Buttons that stay in view while the body scrolls. With them it is a form, which a stray click doesn't close. */
  footer?: ReactNode;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is mounted. On a phone it is a sheet. */
export function Dialog({ title, size = "medium", footer, onClose, children }: DialogProps): ReactNode {
  return (
    <ModalOverlay isOpen isDismissable={!footer} onOpenChange={onClose} className="scrim">
      <Modal className={`modal floating ${size}`}>
        <AriaDialog className="dialog">
          <div className="dialog-head row">
            <Heading slot="title" className="grow">
              {title}
            </Heading>
            <Button variant="quiet" className="icon-only" icon={X} aria-label="Close" onPress={onClose} />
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

interface ConfirmProps {
  title: string;
  /** The label of the button that goes ahead. */
  verb: string;
  onConfirm(): void;
  onClose(): void;
  children: ReactNode;
}

/** Asks before something that can't be undone. */
export function Confirm({ title, verb, onConfirm, onClose, children }: ConfirmProps): ReactNode {
  const confirm = (): void => {
    onClose();
    onConfirm();
  };
  const footer = (
    <>
      <Button onPress={onClose}>Cancel</Button>
      <Button variant="danger" onPress={confirm}>
        {verb}
      </Button>
    </>
  );
  return (
    <Dialog title={title} size="narrow" footer={footer} onClose={onClose}>
      <p>{children}</p>
    </Dialog>
  );
}
