import { type ReactNode, useCallback } from "react";
import { TableApi } from "../../client/api";
import type { Seat } from "../../table/records/play";
import { goTo } from "../entry/address-bar";
import { Busy, Notice } from "../kit/Notice";
import { Dialog } from "../kit/overlays/Dialog";
import { useLoaded } from "../kit/use-task";
import { useClient } from "../use-client";
import { ReplaceLink } from "./ReplaceLink";
import { SharedLink } from "./SharedLink";

export function SeatLinkDialog({ seat, onClose }: { seat: Seat; onClose(): void }): ReactNode {
  const { link, you } = useClient();
  const url = useLoaded(useCallback(() => TableApi.of(link).seatLink(seat.id), [link, seat.id]));
  const mine = seat.id === you?.id;
  const replace = async (): Promise<string> => {
    const fresh = await TableApi.of(link).replaceSeatLink(seat.id);
    // This tab's own key has just stopped working.
    if (mine) goTo(fresh);
    return fresh;
  };
  return (
    <Dialog title={mine ? "Use another device" : `${seat.name}'s link`} onClose={onClose}>
      <p className="muted">
        {mine
          ? "This link opens your own seat. Keep it to yourself."
          : `This link opens ${seat.name}'s seat. Send it to them alone.`}
      </p>
      {url.value ? <SharedLink label="Seat link" url={url.value} /> : url.busy && <Busy>Fetching the link…</Busy>}
      {url.error && <Notice tone="bad">{url.error}</Notice>}
      <ReplaceLink onReplace={() => url.renew(replace)}>
        Every {mine && "other "}device that has this seat is shut out until it opens the new link.
      </ReplaceLink>
    </Dialog>
  );
}
