import { MapPin } from "lucide-react";
import type { ReactNode } from "react";
import { bringHere, type DropTool } from "../../client/tokens/drop-tool";
import { SELECT_TOOL } from "../../client/ui-state";
import { seesForPlayers } from "../../tokens/sides";
import { listOf } from "../../words";
import { Button } from "../kit/Button";
import { TopBar } from "../kit/overlays/slots";
import { useClient, useTable, useUi } from "../use-client";

/** Players' characters that had nowhere to arrive wait for the GM to say where. */
export function WaitingHeroes({ dropTool }: { dropTool: DropTool }): ReactNode {
  const client = useClient();
  const scene = useUi((state) => (state.tool === SELECT_TOOL ? state.scene : undefined));
  const waiting = useTable(({ records }) => {
    if (!client.isGm || scene === undefined || scene !== client.you?.scene || client.tokens.some(seesForPlayers))
      return [];
    return [...records.all("characters").values()].filter(({ id, seat }) => seat && !records.get("tokens", id));
  });
  if (waiting.length === 0) return null;
  return (
    <TopBar label="Waiting heroes">
      <span role="status">
        {listOf(waiting.map(({ name }) => name))} {waiting.length === 1 ? "is" : "are"} not on the map yet.
      </span>
      <Button variant="primary" icon={MapPin} onPress={() => dropTool.hold(bringHere(client, waiting))}>
        Place
      </Button>
    </TopBar>
  );
}
