import { type ReactNode, useState } from "react";
import { ONLY } from "../../table/records/play";
import { lazyDialog } from "../kit/lazy-dialog";
import { useClient, useRecord, useUi } from "../use-client";
import { SHOW_PICTURE_DIALOG } from "./dialog-names";

const PictureDialog = lazyDialog(async () => (await import("./PictureDialog")).PictureDialog);

/** The picture that the GM is showing opens by itself for a player, who can put it away and look again. */
export function Showing(): ReactNode {
  const client = useClient();
  const showing = useRecord("settings", ONLY)?.showing;
  const asked = useUi((state) => state.dialog?.name === SHOW_PICTURE_DIALOG);
  const [putAway, setPutAway] = useState<string>();
  if (putAway !== undefined && putAway !== showing) setPutAway(undefined);
  const open = client.isGm ? asked : showing !== undefined && (asked || putAway !== showing);
  const close = (): void => {
    setPutAway(showing);
    if (asked) client.closeDialog();
  };
  return open && <PictureDialog picture={showing} onClose={close} />;
}
