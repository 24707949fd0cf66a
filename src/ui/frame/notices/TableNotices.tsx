import { Eye, EyeOff, Pause } from "lucide-react";
import type { ReactNode } from "react";
import { whyBlind } from "../../../client/fog/why-blind";
import { ONLY } from "../../../table/records/play";
import { Button } from "../../kit/Button";
import { useClient, useLinkState, useRecord, useTable } from "../../use-client";
import { Banner } from "./Banner";
import { SeatRequests } from "./SeatRequests";

function Blindness(): ReactNode {
  const reason = useTable((client) => client.scene && whyBlind(client));
  return reason && <Banner icon={EyeOff}>{reason}</Banner>;
}

export function TableNotices(): ReactNode {
  const client = useClient();
  const paused = useRecord("settings", ONLY)?.paused;
  const you = useRecord("you", ONLY);
  const viewingAs = useLinkState((state) => state.viewingAs);
  return (
    <>
      {viewingAs && (
        <Banner
          icon={Eye}
          tone="warn"
          buttons={
            <Button variant="primary" onPress={() => client.link.viewAs(undefined)}>
              Back to my view
            </Button>
          }
        >
          Viewing as <strong>{you?.name}</strong>
        </Banner>
      )}
      {paused && (
        <Banner
          icon={Pause}
          tone="warn"
          buttons={
            client.isGm && <Button onPress={() => client.run({ type: "configure", paused: false })}>Resume</Button>
          }
        >
          <strong>Paused.</strong> {client.isGm ? "Players can't move or act." : "Wait for the GM."}
        </Banner>
      )}
      <SeatRequests />
      {you?.role !== "gm" && <Blindness />}
    </>
  );
}
