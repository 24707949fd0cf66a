import { DoorOpen, Eye, EyeOff, Pause } from "lucide-react";
import type { ReactNode } from "react";
import { succeeded } from "../../../client/connection/http";
import { whyBlind } from "../../../client/fog/why-blind";
import type { SeatRequest } from "../../../sync/protocol";
import { ONLY } from "../../../table/records/play";
import { Button } from "../../kit/Button";
import { useTask } from "../../kit/use-task";
import { useClient, useLinkState, useRecord, useTable } from "../../use-client";
import { Banner } from "./Banner";

/** For a GM: someone at the join page who asks for their old seat. */
function SeatWanted({ id, seat }: SeatRequest): ReactNode {
  const { link } = useClient();
  const name = useRecord("seats", seat)?.name;
  const task = useTask();
  const answer = (word: "allow" | "refuse") => (): void =>
    task.run(() => succeeded(link.request(`/seat-requests/${id}/${word}`, { method: "POST" })));
  const buttons = (
    <>
      <Button variant="primary" aria-label={`Let in ${name}`} isPending={task.busy} onPress={answer("allow")}>
        Let in
      </Button>
      <Button aria-label={`Refuse ${name}`} isPending={task.busy} onPress={answer("refuse")}>
        Refuse
      </Button>
    </>
  );
  return (
    name && (
      <Banner icon={DoorOpen} buttons={buttons}>
        Someone asks to come back as <strong>{name}</strong>. {task.error}
      </Banner>
    )
  );
}

function Blindness(): ReactNode {
  const reason = useTable((client) => client.scene && whyBlind(client));
  return reason && <Banner icon={EyeOff}>{reason}</Banner>;
}

export function TableNotices(): ReactNode {
  const client = useClient();
  const paused = useRecord("settings", ONLY)?.paused;
  const you = useRecord("you", ONLY);
  const viewingAs = useLinkState((state) => state.viewingAs);
  const requests = useLinkState((state) => state.seatRequests);
  const back = (
    <Button variant="primary" onPress={() => client.link.viewAs(undefined)}>
      Back to my view
    </Button>
  );
  const resume = <Button onPress={() => client.run({ type: "configure", paused: false })}>Resume</Button>;
  return (
    <>
      {viewingAs && (
        <Banner icon={Eye} tone="warn" buttons={back}>
          Viewing as <strong>{you?.name}</strong>
        </Banner>
      )}
      {paused && (
        <Banner icon={Pause} tone="warn" buttons={client.isGm && resume}>
          <strong>Paused.</strong> {client.isGm ? "Players can't move or act." : "Wait for the GM."}
        </Banner>
      )}
      {requests?.map((request) => (
        <SeatWanted key={request.id} {...request} />
      ))}
      {you?.role !== "gm" && <Blindness />}
    </>
  );
}
