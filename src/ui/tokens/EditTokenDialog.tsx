import { ScrollText } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Reply } from "../../table/decision";
import type { Profile } from "../../table/records/play";
import { Button } from "../kit/Button";
import { Checkbox, Select } from "../kit/forms/fields";
import { Notice } from "../kit/Notice";
import { Dialog, SubmitDialog } from "../kit/overlays/Dialog";
import { useClient, useRecord, useTable } from "../use-client";
import { ProfileFields } from "./ProfileFields";

const NOBODY = "";

/** Edits the tokens that were selected as it opened. Only what is touched is sent, so that a wound dealt meanwhile stays. */
export function EditTokenDialog(): ReactNode {
  const client = useClient();
  const [patch, setPatch] = useState<Partial<Profile>>({});
  const [hidden, setHidden] = useState<boolean>();
  const [seat, setSeat] = useState<string>();
  const [ids] = useState(client.ui.getState().selection);
  const tokens = useTable(({ records }) => ids.flatMap((id) => records.get("tokens", id) ?? []));
  const first = useRecord("characters", tokens.at(0)?.id);
  const seats = useTable(({ records }) => [...records.all("seats").values()]);
  if (!first) {
    return (
      <Dialog title="Edit token">
        <Notice>That token is no longer on the map.</Notice>
      </Dialog>
    );
  }

  const profile = { ...first, ...patch };
  const players = seats.filter(({ role }) => role === "player");
  const characters = tokens.map(({ id }) => id);
  const save = (): Promise<Reply> =>
    client.run({ type: "edit-characters", characters, patch, hidden, seat: seat === NOBODY ? null : seat });
  const openSheet = (): unknown => save().then(({ ok }) => ok && client.openDialog("edit-sheet", first.id));
  const isDisabled = profile.name.trim() === "" || profile.side.trim() === "";
  const title = tokens.length === 1 ? "Edit token" : `Edit ${tokens.length} tokens`;
  const footer = tokens.length === 1 && (
    <Button icon={ScrollText} isDisabled={isDisabled} onPress={openSheet}>
      Save and open sheet
    </Button>
  );

  return (
    <SubmitDialog title={title} footer={footer} verb="Save" button={{ isDisabled }} submit={save}>
      <ProfileFields
        existing
        profile={profile}
        nameless={tokens.length > 1}
        onChange={(more) => setPatch((before) => ({ ...before, ...more }))}
      >
        <Checkbox label="Hidden from players" value={hidden ?? tokens[0].hidden} onChange={setHidden} />
        <Select<string>
          className="player-field"
          label="Played by"
          options={[{ value: NOBODY, label: "Nobody" }, ...players.map(({ id, name }) => ({ value: id, label: name }))]}
          value={seat ?? first.seat ?? NOBODY}
          onChange={setSeat}
        />
      </ProfileFields>
    </SubmitDialog>
  );
}
