import { ScrollText } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Profile } from "../../table/records/play";
import { Button } from "../kit/Button";
import { Checkbox, Select } from "../kit/forms/fields";
import { Notice } from "../kit/Notice";
import { Dialog } from "../kit/overlays/Dialog";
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
  const close = (): void => client.closeDialog();
  if (!first) {
    return (
      <Dialog title="Edit token" onClose={close}>
        <Notice>That token is no longer on the map.</Notice>
      </Dialog>
    );
  }

  const profile = { ...first, ...patch };
  const players = seats.filter(({ role }) => role === "player");
  const save = async (next: () => void): Promise<void> => {
    const characters = tokens.map(({ id }) => id);
    const reply = await client.run({
      type: "edit-characters",
      characters,
      patch,
      hidden,
      seat: seat === NOBODY ? null : seat,
    });
    if (reply.ok) next();
  };
  const isUnnamed = profile.name.trim() === "" || profile.side.trim() === "";
  const footer = (
    <>
      {tokens.length === 1 && (
        <Button
          icon={ScrollText}
          isDisabled={isUnnamed}
          onPress={() => save(() => client.openDialog("edit-sheet", first.id))}
        >
          Save and open sheet
        </Button>
      )}
      <Button variant="primary" isDisabled={isUnnamed} onPress={() => save(close)}>
        Save
      </Button>
    </>
  );
  return (
    <Dialog title={tokens.length === 1 ? "Edit token" : `Edit ${tokens.length} tokens`} footer={footer} onClose={close}>
      <ProfileFields
        existing
        profile={profile}
        nameless={tokens.length > 1}
        onChange={(more) => setPatch((before) => ({ ...before, ...more }))}
      >
        <Checkbox label="Hidden from players" value={hidden ?? tokens[0].hidden} onChange={setHidden} />
        <Select<string>
          className="cast-player"
          label="Played by"
          options={[{ value: NOBODY, label: "Nobody" }, ...players.map(({ id, name }) => ({ value: id, label: name }))]}
          value={seat ?? first.seat ?? NOBODY}
          onChange={setSeat}
        />
      </ProfileFields>
    </Dialog>
  );
}
