import { Link as LinkIcon, UserMinus } from "lucide-react";
import { type ReactNode, useCallback } from "react";
import { TableApi } from "../../client/api";
import type { Character, Seat } from "../../table/records/play";
import { isPlayerCharacter } from "../../tokens/sides";
import { goTo } from "../entry/address-bar";
import { Button, IconButton } from "../kit/Button";
import { Select } from "../kit/forms/fields";
import { NameField } from "../kit/forms/NameField";
import { Confirm, Dialog } from "../kit/overlays/Dialog";
import { useDialog } from "../kit/overlays/slots";
import { TokenFace } from "../kit/TokenFace";
import { useLoaded } from "../kit/use-task";
import { Avatar, usePresentSeats } from "../roster/People";
import { useClient, useTable } from "../use-client";
import { ReplaceableLink } from "./SharedLink";

export function SeatLinkDialog({ seat }: { seat: Seat }): ReactNode {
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
    <Dialog title={mine ? "Use another device" : `${seat.name}'s link`}>
      <p className="muted">
        {mine
          ? "This link opens your own seat. Keep it to yourself."
          : `This link opens ${seat.name}'s seat. Send it to them alone.`}
      </p>
      <ReplaceableLink label="Seat link" url={url.value} task={url} replace={() => url.renew(replace)}>
        Every {mine && "other "}device that has this seat is shut out until it opens the new link.
      </ReplaceableLink>
    </Dialog>
  );
}

const ROLES = { gm: "GM", player: "Player", display: "Display" };
const NOBODY = "";

function SeatRow({ seat, here, plays }: { seat: Seat; here: boolean; plays: string[] }): ReactNode {
  const client = useClient();
  const [dialog, open] = useDialog();
  const mine = seat.id === client.you?.id;
  const about = [
    ROLES[seat.role],
    mine ? "you" : here ? "here" : "away",
    plays.length > 0 && `plays ${plays.join(", ")}`,
  ];
  const removal = (
    <Confirm
      title={`Remove ${seat.name}?`}
      verb="Remove the seat"
      submit={() => client.run({ type: "remove-seat", seat: seat.id })}
    >
      They leave at once, and their characters become free. To keep them from joining again, replace the invitation link
      too.
    </Confirm>
  );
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
        <IconButton
          icon={LinkIcon}
          label={`${seat.name}'s link`}
          onPress={() => open(<SeatLinkDialog seat={seat} />)}
        />
      )}
      {client.isGm && !mine && (
        <IconButton icon={UserMinus} label={`Remove ${seat.name}`} onPress={() => open(removal)} />
      )}
      {dialog}
    </li>
  );
}

interface CharactersProps {
  title: string;
  characters: Character[];
  /** What stands beside each name. */
  control(character: Character): ReactNode;
}

function Characters({ title, characters, control }: CharactersProps): ReactNode {
  if (characters.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <ul className="plain-list stack">
        {characters.map((character) => (
          <li key={character.id} className="row">
            <TokenFace token={character} />
            <span className="grow truncate">{character.name}</span>
            {control(character)}
          </li>
        ))}
      </ul>
    </>
  );
}

export function SeatsDialog(): ReactNode {
  const client = useClient();
  const present = usePresentSeats();
  const seats = useTable(({ records }) => [...records.all("seats").values()]);
  const heroes = useTable(({ records }) => [...records.all("characters").values()]).filter(isPlayerCharacter);
  const assign = (character: string, seat: string): unknown =>
    client.run({ type: "edit-characters", characters: [character], patch: {}, seat: seat || null });
  const players = seats.filter(({ role }) => role === "player").map(({ id, name }) => ({ value: id, label: name }));
  const playerOf = ({ id, name, seat = NOBODY }: Character): ReactNode => (
    <Select
      className="grow"
      label={`Player of ${name}`}
      hideLabel
      options={[{ value: NOBODY, label: "Free" }, ...players]}
      value={seat}
      onChange={(chosen) => assign(id, chosen)}
    />
  );
  const giveBack = ({ id, name }: Character): ReactNode => (
    <Button aria-label={`Give back ${name}`} onPress={() => assign(id, NOBODY)}>
      Give back
    </Button>
  );
  const footer = (
    <Button icon={LinkIcon} onPress={() => client.openDialog("my-link")}>
      Use another device
    </Button>
  );
  return (
    <Dialog title="Seats" footer={footer}>
      <ul className="plain-list stack" aria-label="Seats">
        {seats.map((seat) => (
          <SeatRow
            key={seat.id}
            seat={seat}
            here={present.includes(seat.id)}
            plays={heroes.filter((character) => character.seat === seat.id).map(({ name }) => name)}
          />
        ))}
      </ul>
      {client.isGm && <Characters title="Who plays whom" characters={heroes} control={playerOf} />}
      <Characters title="Your characters" characters={heroes.filter((hero) => client.owns(hero))} control={giveBack} />
    </Dialog>
  );
}
