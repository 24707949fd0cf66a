import "./roster.css";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { useShallow } from "zustand/shallow";
import { initials } from "../../board/tokens/names";
import type { Seat } from "../../table/records/play";
import { Button } from "../kit/Button";
import { useClient, useTable } from "../use-client";

const MOST_SHOWN = 3;

/** The ids of the seats that are here now, this one first. */
export function usePresentSeats(): string[] {
  const client = useClient();
  const others = useStore(
    client.link.others,
    useShallow((presences) => [...presences.keys()]),
  );
  return [...new Set([client.you?.id ?? "", ...others])];
}

export function Avatar({ seat, here = true }: { seat: Seat; here?: boolean }): ReactNode {
  return (
    <span
      aria-hidden
      className={`avatar ${here ? "" : "away"}`}
      style={{ borderColor: seat.color }}
      data-initials={initials(seat.name)}
    />
  );
}

export function People(): ReactNode {
  const client = useClient();
  const seats = useTable(({ records }) => records.all("seats"));
  const here = usePresentSeats()
    .flatMap((id) => seats.get(id) ?? [])
    .filter((seat) => seat.role !== "display");
  const shown = here.length > MOST_SHOWN ? here.slice(0, MOST_SHOWN - 1) : here;
  return (
    <Button
      variant="quiet"
      className="people"
      aria-label={`Who is here: ${here.map((seat) => seat.name).join(", ")}`}
      onPress={() => client.openDialog("seats")}
    >
      {shown.map((seat) => (
        <Avatar key={seat.id} seat={seat} />
      ))}
      {shown !== here && <span aria-hidden className="avatar" data-initials={`+${here.length - shown.length}`} />}
    </Button>
  );
}
