import { DoorOpen } from "lucide-react";
import type { ReactNode } from "react";
import { succeeded } from "../../../client/connection/http";
import type { SeatRequest } from "../../../sync/protocol";
import { Button } from "../../kit/Button";
import { useTask } from "../../kit/use-task";
import { useClient, useLinkState, useRecord } from "../../use-client";
import { Banner } from "./Banner";

function Request({ id, seat }: SeatRequest): ReactNode {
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

/** For a GM: those at the join page who ask for their old seats. */
export function SeatRequests(): ReactNode {
  return useLinkState((state) => state.seatRequests)?.map((request) => <Request key={request.id} {...request} />);
}
