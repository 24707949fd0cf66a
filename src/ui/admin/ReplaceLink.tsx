import { RefreshCw } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../kit/Button";
import { Confirm } from "../kit/overlays/Dialog";

/** `children` say what replacing it will do. */
export function ReplaceLink({ onReplace, children }: { onReplace(): void; children: ReactNode }): ReactNode {
  const [asking, setAsking] = useState(false);
  return (
    <div className="row">
      <span className="grow muted small">Did the wrong person get it?</span>
      <Button variant="quiet" icon={RefreshCw} onPress={() => setAsking(true)}>
        Replace link
      </Button>
      {asking && (
        <Confirm title="Replace this link?" verb="Replace it" onClose={() => setAsking(false)} onConfirm={onReplace}>
          {children}
        </Confirm>
      )}
    </div>
  );
}
