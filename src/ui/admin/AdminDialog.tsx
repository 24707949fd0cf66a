import { Download } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { TableApi } from "../../client/api";
import { Button } from "../kit/Button";
import { Notice } from "../kit/Notice";
import { Dialog } from "../kit/overlays/Dialog";
import { useTask } from "../kit/use-task";
import { exportTable } from "../library/saving";
import { useClient } from "../use-client";
import { CreditsDialog } from "./CreditsDialog";
import { InviteDialog } from "./InviteDialog";
import { SeatLinkDialog, SeatsDialog } from "./SeatsDialog";
import { SettingsDialog } from "./SettingsDialog";
import { Snapshots } from "./Snapshots";

function MyLinkDialog(): ReactNode {
  const { you } = useClient();
  return you && <SeatLinkDialog seat={you} />;
}

function SnapshotsDialog(): ReactNode {
  const { link, settings } = useClient();
  const api = useMemo(() => TableApi.of(link), [link]);
  const exporting = useTask();
  return (
    <Dialog title="Export and snapshots">
      <p className="muted">
        An export is one file with the whole table, pictures included and links left out. Open it on any host's page.
      </p>
      <div className="row">
        <Button
          icon={Download}
          isPending={exporting.busy}
          onPress={() => exporting.run(() => exportTable(api, settings?.name ?? "Table"))}
        >
          Export the table
        </Button>
      </div>
      {exporting.error && <Notice tone="bad">{exporting.error}</Notice>}
      <h3>Snapshots</h3>
      <Snapshots api={api} />
    </Dialog>
  );
}

const DIALOGS = {
  invite: InviteDialog,
  seats: SeatsDialog,
  "my-link": MyLinkDialog,
  settings: SettingsDialog,
  snapshots: SnapshotsDialog,
  credits: CreditsDialog,
};

export type AdminDialogName = keyof typeof DIALOGS;

/** The dialogs about the table itself, which load as one script. */
export function AdminDialog({ name }: { name: AdminDialogName }): ReactNode {
  const Named = DIALOGS[name];
  return <Named />;
}
