import type { ReactNode } from "react";
import { CardPage } from "../entry/CardPage";
import { Notice } from "../kit/Notice";

export function VisitorPage({ wrongKey }: { wrongKey?: boolean }): ReactNode {
  return (
    <CardPage title="You need a link">
      {wrongKey && <Notice tone="bad">That host key doesn't belong to this server.</Notice>}
      <div>
        <h2 className="eyebrow">Here to play?</h2>
        <p>Ask your GM for the table's invitation link. You need no account.</p>
      </div>
      <div>
        <h2 className="eyebrow">Running this server?</h2>
        <p>Open the link that Sightline printed when it started. It prints the same one at every start.</p>
      </div>
    </CardPage>
  );
}
