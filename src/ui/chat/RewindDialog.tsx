import type { ReactNode } from "react";
import { SubmitDialog } from "../kit/overlays/Dialog";
import { useClient, useUi } from "../use-client";

export function RewindDialog(): ReactNode {
  const client = useClient();
  const offer = useUi((state) => state.offer);
  if (!offer) return null;
  const { message, takesBack, count, rewind } = offer;
  return (
    <SubmitDialog title="Rewind play?" size="narrow" verb="Rewind" withCancel submit={() => void client.run(rewind)}>
      <p>
        {message} A rewind takes back {count === 1 ? "this step" : `these ${count} steps`}, and you can redo it.
      </p>
      <ol className="rewind-steps">
        {takesBack.map((text, index) => (
          <li key={index}>{text}</li>
        ))}
      </ol>
      {count > takesBack.length && <p className="muted">And {count - takesBack.length} more.</p>}
    </SubmitDialog>
  );
}
