import { DoorClosed, DoorOpen, X } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { doorsWithinReach, middleOf, toggleDoor, willBeOpen } from "../../client/play/doors";
import { actorFor } from "../../client/play/known";
import type { Play } from "../../client/play/play";
import { changeDoorKind } from "../../client/play/token-actions";
import { compass } from "../../map/plane";
import { anchorAt, tokenCentre } from "../../tokens/footprint";
import { Button, IconButton } from "../kit/Button";
import { Select } from "../kit/forms/fields";
import { BottomBar } from "../kit/overlays/slots";
import { useClient, useLinkState, useTable, useUi } from "../use-client";
import { DOOR_CHANGES, DOOR_KINDS } from "./door-actions";

/** All that the GM can do with the door that they have picked. */
export function PickedDoor({ play }: { play: Play }): ReactNode {
  const { client, store } = play;
  const id = useStore(store, (state) => state.door);
  useLinkState((state) => state.pending);
  const ground = useTable(({ ground }) => ground);
  const door = ground?.walls.get(id ?? "");
  if (!ground || !door) return null;
  const { kind, open, locked } = door.wall;
  const [column, row] = anchorAt(ground.grid, 1, middleOf(door)).map((index) => Math.round(index) + 1);
  return (
    <BottomBar label="Door" className="offer">
      <span role="status" className="play-words">
        {open ? "Open" : locked ? "Locked" : "Shut"} {kind.replace("-", " ")}
        <span className="visually-hidden">{` at column ${column}, row ${row}`}</span>
      </span>
      {DOOR_CHANGES.filter(({ fits }) => fits(client, door)).map(({ verb, icon, toggle }) => (
        // One button for both ways of a toggle, so that it keeps the focus.
        <Button
          key={DOOR_CHANGES.findIndex((change) => change.toggle === toggle)}
          icon={icon}
          onPress={() => toggle(client, door)}
        >
          {verb}
        </Button>
      ))}
      <Select
        label="Kind"
        hideLabel
        options={DOOR_KINDS}
        value={kind}
        onChange={(to) => changeDoorKind(play, door, to)}
      />
      <IconButton
        icon={X}
        label="Done with this door"
        shortcut="Escape"
        onPress={() => store.setState({ door: undefined })}
      />
    </BottomBar>
  );
}

/** Where a player's token is next to several doors, "the door" won't do. */
export function DoorsInReach(): ReactNode {
  const client = useClient();
  useLinkState((state) => state.pending);
  useUi((state) => state.selection);
  const token = useTable(({ isGm }) => (isGm ? undefined : actorFor(client)));
  const doors = useTable(() => (token ? doorsWithinReach(client, token) : []));
  const grid = client.ground?.grid;
  if (!token || !grid || doors.length < 2) return null;
  return (
    <BottomBar label="Doors within reach" className="offer">
      {doors.map((door) => (
        <Button
          key={door.id}
          icon={willBeOpen(client, door) ? DoorClosed : DoorOpen}
          onPress={() => toggleDoor(client, door)}
        >
          {willBeOpen(client, door) ? "Shut" : "Open"} the {compass(tokenCentre(grid, token), middleOf(door))} door
        </Button>
      ))}
    </BottomBar>
  );
}
