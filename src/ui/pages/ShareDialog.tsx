import type { ReactNode } from "react";
import { titleOf } from "../../table/pages/markup";
import { RIGHTS, type Right, sharedRight } from "../../table/pages/page";
import { Segmented } from "../kit/forms/fields";
import { Dialog } from "../kit/overlays/Dialog";
import { useClient, useRecord, useTable } from "../use-client";

const LABELS: Record<Right, string> = { none: "Hidden", read: "Read", write: "Write" };
const OPTIONS = RIGHTS.map((value) => ({ value, label: LABELS[value] }));

export function ShareDialog({ id }: { id: string }): ReactNode {
  const client = useClient();
  const name = useTable(({ records }) => titleOf(records, id));
  const page = useRecord("pages", id)?.managed;
  const everySeat = useTable(({ records }) => [...records.all("seats").values()]);
  if (!page) return null;
  const players = everySeat.filter((seat) => seat.role === "player" && seat.id !== page.owner);
  const share = (everyone: Right, rightOf: (seat: string) => Right): void => {
    const seats = Object.fromEntries(players.map((seat) => [seat.id, rightOf(seat.id)]));
    void client.run({ type: "edit-page", page: id, everyone, seats });
  };
  // To give one player less than everyone has, the others keep theirs by name.
  const shareWith = (one: string, right: Right): void => {
    const everyone = RIGHTS.indexOf(right) < RIGHTS.indexOf(page.everyone) ? right : page.everyone;
    share(everyone, (seat) => (seat === one ? right : sharedRight(page, seat)));
  };
  return (
    <Dialog title={`Share ${name}`} size="narrow">
      <div className="page-sharing stack">
        <Segmented
          label="All players"
          options={OPTIONS}
          value={page.everyone}
          onChange={(right) => share(right, () => "none")}
        />
        {players.length > 0 && <div className="divider" />}
        {players.map((seat) => (
          <Segmented
            key={seat.id}
            label={seat.name}
            options={OPTIONS}
            value={sharedRight(page, seat.id)}
            onChange={(right) => shareWith(seat.id, right)}
          />
        ))}
      </div>
      <p className="muted small">All players includes those who join later. A GM can read and write every page.</p>
    </Dialog>
  );
}
