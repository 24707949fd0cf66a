import { type ReactNode, useCallback, useState } from "react";
import { TableApi } from "../../client/api";
import type { Role } from "../../sync/http";
import { Segmented } from "../kit/forms/fields";
import { Dialog } from "../kit/overlays/Dialog";
import { useLoaded } from "../kit/use-task";
import { useClient } from "../use-client";
import { ReplaceableLink } from "./SharedLink";

const KINDS = {
  player: {
    label: "Player",
    about: "Send this to your players, or let them scan it. They type a name and pick a character.",
    replacing: "Players who have joined keep their seats.",
  },
  gm: {
    label: "GM",
    about: "Whoever opens this is a GM, and sees every secret. Keep it from your players.",
    replacing: "GMs who have joined keep their seats. Remove a seat under Seats.",
  },
  display: {
    label: "Display",
    about: "Open this on a TV. It shows what the party sees, with no controls.",
    replacing: "Displays that use it go dark.",
  },
} as const;
const OPTIONS = (["player", "gm", "display"] as const).map((value) => ({ value, label: KINDS[value].label }));

export function InviteDialog(): ReactNode {
  const { link } = useClient();
  const [role, setRole] = useState<Role>("player");
  const links = useLoaded(useCallback(() => TableApi.of(link).links(), [link]));
  const kind = KINDS[role];
  return (
    <Dialog title="Invite to the table">
      <Segmented label="Kind of link" hideLabel options={OPTIONS} value={role} onChange={setRole} />
      <p className="muted">{kind.about}</p>
      <ReplaceableLink
        label={`${kind.label} link`}
        url={links.value?.[`${role}Url`]}
        task={links}
        replace={() => links.renew(() => TableApi.of(link).replaceLink(role))}
      >
        The old link stops working at once. {kind.replacing}
      </ReplaceableLink>
    </Dialog>
  );
}
