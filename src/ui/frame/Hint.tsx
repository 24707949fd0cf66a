import type { ReactNode } from "react";
import { Button } from "../kit/Button";
import { hintFor, useFlag } from "../kit/device";
import { useClient, useLinkState, useTable, useUi } from "../use-client";

function firstSteps(isGm: boolean): string {
  if (isGm) return "Invite players, add tokens, then start an encounter. Hatched ground is hidden from them.";
  return hintFor(
    "Drag your token to move it. Click an enemy to aim at it. Press ? for the keys.",
    "Tap your token, tap a space, then confirm. Tap an enemy to aim at it.",
  );
}

/** Shown outside encounters until it is dismissed, once for each role in each browser, and again from the menu. */
export function Hint(): ReactNode {
  const client = useClient();
  const asked = useUi((state) => state.dialog?.name === "hint");
  const viewingAs = useLinkState((state) => state.viewingAs);
  const [seen, setSeen] = useFlag(`hint/${client.you?.role}`);
  const ready = useTable(({ isGm, tokens }) => !viewingAs && (isGm || tokens.some((token) => client.controls(token))));
  const fighting = useTable(({ encounter }) => encounter !== undefined);
  if (!asked && (seen || !ready || fighting)) return null;
  const dismiss = (): void => {
    setSeen(true);
    client.closeDialog();
  };
  return (
    <div className="hint row">
      <p className="grow" role="status">
        {firstSteps(client.isGm)}
      </p>
      <Button variant="quiet" onPress={dismiss}>
        Got it
      </Button>
    </div>
  );
}
