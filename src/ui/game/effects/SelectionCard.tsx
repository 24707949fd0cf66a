import "./effects.css";
import { X } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { IconButton } from "../../kit/Button";
import { BottomBar } from "../../kit/overlays/slots";
import { useClient, useTable, useUi } from "../../use-client";

/** The open dialog, as a card that leaves the map in reach. It follows the selection, and closes with none. */
export function SelectionCard({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const client = useClient();
  useUi((state) => state.selection);
  const tokens = useTable(({ selected }) => selected.filter((token) => client.controls(token)));
  const nobody = tokens.length === 0;
  useEffect(() => {
    if (nobody) client.closeDialog();
    else client.bringIntoView(client.selected[0]);
  }, [client, nobody]);
  if (nobody) return null;
  return (
    <BottomBar label={label} className="roll-card selection-card">
      <div className="row">
        <h2 className="grow truncate">
          {label}: {tokens.length === 1 ? tokens[0].name : `${tokens.length} tokens`}
        </h2>
        <IconButton icon={X} label="Close" onPress={() => client.closeDialog()} />
      </div>
      {children}
    </BottomBar>
  );
}
