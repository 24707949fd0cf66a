import type { ReactNode } from "react";
import { Button } from "../kit/Button";
import { Dialog } from "../kit/overlays/Dialog";
import { useClient, useUi } from "../use-client";

export function RewindDialog(): ReactNode {
  const client = useClient();
  const offer = useUi((state) => state.offer);
  if (!offer) return null;
  const { message, takesBack, count } = offer;
  const close = (): void => client.closeDialog();
  const rewind = (): void => {
    close();
    void client.run(offer.rewind);
  };
  const footer = (
    <>
      <Button onPress={close}>Cancel</Button>
      <Button variant="primary" onPress={rewind}>
        Rewind
      </Button>
    </>
  );
  return (
    <Dialog title="Rewind play?" size="narrow" footer={footer} onClose={close}>
      <p>
        {message} A rewind takes back {count === 1 ? "this step" : `these ${count} steps`}, and you can redo it.
      </p>
      <ol className="rewind-steps">
        {takesBack.map((text, index) => (
          <li key={index}>{text}</li>
        ))}
      </ol>
      {count > takesBack.length && <p className="muted">And {count - takesBack.length} more.</p>}
    </Dialog>
  );
}
