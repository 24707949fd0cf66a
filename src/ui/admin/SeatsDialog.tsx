import { Link as LinkIcon, UserMinus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Character, Seat } from "../../table/records/play";
import { isPlayerCharacter } from "../../tokens/sides";
import { Button, IconButton } from "../kit/Button";
import { Select } from "../kit/forms/fields";
import { NameField } from "../kit/forms/NameField";
import { Confirm, Dialog } from "../kit/overlays/Dialog";
import { TokenFace } from "../kit/TokenFace";
import { Avatar, usePresentSeats } from "../roster/People";
import { useClient, useTable } from "../use-client";
import { SeatLinkDialog } from "./SeatLinkDialog";

const ROLES = { gm: "GM", player: "Player", display: "Display" };
const NOBODY = "";

function SeatRow({ seat, here, plays }: { seat: Seat; here: boolean; plays: string[] }): ReactNode {
  const client = useClient();
  const [dialog, setDialog] = useState<"link" | "remove">();
  const close = (): void => setDialog(undefined);
  const mine = seat.id === client.you?.id;
  const about = [
    ROLES[seat.role],
    mine ? "you" : here ? "here" : "away",
    plays.length > 0 && `plays ${plays.join(", ")}`,
  ];
  return (
    <li className="seat row">
      <Avatar seat={seat} here={here} />
      <div className="grow">
        {mine || client.isGm ? (
          <NameField
            label={`Name of ${seat.name}`}
            hideLabel
            value={seat.name}
            save={(name) => client.run({ type: "rename-seat", seat: seat.id, name })}
          />
        ) : (
          <strong>{seat.name}</strong>
        )}
        <p className="muted small">{about.filter(Boolean).join(" · ")}</p>
      </div>
      {client.isGm && seat.role === "player" && (
        <IconButton icon={LinkIcon} label={`${seat.name}'s link`} onPress={() => setDialog("link")} />
      )}
      {client.isGm && !mine && (
        <IconButton icon={UserMinus} label={`Remove ${seat.name}`} onPress={() => setDialog("remove")} />
      )}
      {dialog === "link" && <SeatLinkDialog seat={seat} onClose={close} />}
      {dialog === "remove" && (
        <Confirm
          title={`Remove ${seat.name}?`}
          verb="Remove the seat"
          onClose={close}
          onConfirm={() => client.run({ type: "remove-seat", seat: seat.id })}
        >
          They leave at once, and their characters become free. To keep them from joining again, replace the invitation
          link too.
        </Confirm>
      )}
    </li>
  );
}

function Casting({ characters, seats }: { characters: Character[]; seats: Seat[] }): ReactNode {
  const client = useClient();
  const players = seats.filter((seat) => seat.role === "player").map(({ id, name }) => ({ value: id, label: name }));
  const assign = (character: string, seat: string): void =>
    void client.run({ type: "edit-characters", characters: [character], patch: {}, seat: seat || null });
  return (
    <>
      <h3>Who plays whom</h3>
      <ul className="plain-list stack">
        {characters.map((character) => (
          <li key={character.id} className="row">
            <TokenFace token={character} />
            <span className="grow truncate">{character.name}</span>
            <Select
              className="grow"
              label={`Player of ${character.name}`}
              hideLabel
              options={[{ value: NOBODY, label: "Free" }, ...players]}
              value={character.seat ?? NOBODY}
              onChange={(seat) => assign(character.id, seat)}
            />
          </li>
        ))}
      </ul>
    </>
  );
}

function OwnCharacters({ characters }: { characters: Character[] }): ReactNode {
  const client = useClient();
  const giveBack = (id: string): void =>
    void client.run({ type: "edit-characters", characters: [id], patch: {}, seat: null });
  return (
    <>
      <h3>Your characters</h3>
      <ul className="plain-list stack">
        {characters.map((character) => (
          <li key={character.id} className="row">
            <TokenFace token={character} />
            <span className="grow truncate">{character.name}</span>
            <Button aria-label={`Give back ${character.name}`} onPress={() => giveBack(character.id)}>
              Give back
            </Button>
          </li>
        ))}
      </ul>
    </>
  );
}

export function SeatsDialog({ onClose }: { onClose(): void }): ReactNode {
  const client = useClient();
  const present = usePresentSeats();
  const seats = useTable(({ records }) => [...records.all("seats").values()]);
  const cast = useTable(({ records }) => [...records.all("characters").values()]).filter(isPlayerCharacter);
  const own = cast.filter((each) => client.owns(each));
  const footer = (
    <Button icon={LinkIcon} onPress={() => client.openDialog("my-link")}>
      Use another device
    </Button>
  );
  return (
    <Dialog title="Seats" footer={footer} onClose={onClose}>
      <ul className="plain-list stack" aria-label="Seats">
        {seats.map((seat) => (
          <SeatRow
            key={seat.id}
            seat={seat}
            here={present.includes(seat.id)}
            plays={cast.filter((character) => character.seat === seat.id).map(({ name }) => name)}
          />
        ))}
      </ul>
      {client.isGm && cast.length > 0 && <Casting characters={cast} seats={seats} />}
      {own.length > 0 && <OwnCharacters characters={own} />}
    </Dialog>
  );
}
