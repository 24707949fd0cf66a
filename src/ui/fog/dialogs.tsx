import { Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { FogStart } from "../../map/scene";
import { Button } from "../kit/Button";
import { Segmented } from "../kit/forms/fields";
import { Empty } from "../kit/Notice";
import { Dialog, SubmitDialog } from "../kit/overlays/Dialog";
import { useClient, useTable } from "../use-client";
import { resetFog } from "./FogBar";

const STARTS = [
  { value: "sight", label: "By sight" },
  { value: "covered", label: "Covered" },
  { value: "uncovered", label: "Uncovered" },
] as const;

const MEANINGS: Record<FogStart, string> = {
  sight: "Players find the map by walking it.",
  covered: "Players see nothing but their own party until you reveal it.",
  uncovered: "Players know the whole map, but see only the tokens in their sight.",
};

export function ResetDialog(): ReactNode {
  const client = useClient();
  const [start, setStart] = useState(client.records.get("sceneStates", client.scene?.id ?? "")?.fog ?? "sight");
  return (
    <SubmitDialog title="Reset the fog" size="narrow" verb="Reset" submit={() => resetFog(client, start)}>
      <p>This forgets what the party has explored on this scene, and what you have brushed. You can undo it.</p>
      <Segmented label="Start again" options={STARTS} value={start} onChange={setStart} hint={MEANINGS[start]} />
    </SubmitDialog>
  );
}

export function ViewAsDialog(): ReactNode {
  const client = useClient();
  const seats = useTable(({ records }) => [...records.all("seats").values()]).filter(({ role }) => role !== "gm");
  const viewAs = (seat: string): void => {
    client.closeDialog();
    client.link.viewAs(seat);
  };
  return (
    <Dialog title="View as a player" size="narrow">
      {seats.length === 0 ? (
        <Empty icon={Users}>
          Nobody has joined yet. Invite a player, or open the display link, to check what they get.
        </Empty>
      ) : (
        <div className="stack">
          <p>You get what their browser gets, but for their private rolls and whispers. They aren't told.</p>
          {seats.map(({ id, name }) => (
            <Button key={id} onPress={() => viewAs(id)}>
              <span className="truncate">View as {name}</span>
            </Button>
          ))}
        </div>
      )}
    </Dialog>
  );
}
