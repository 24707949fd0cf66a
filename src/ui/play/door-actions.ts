import { DoorClosed, DoorOpen, Eye, EyeOff, KeyRound, Lock, LockOpen, type LucideIcon, Replace } from "lucide-react";
import { doorsAround, toggleDoor, toggleLock, toggleSecret, wasSecret, willBeOpen } from "../../client/play/doors";
import type { Play } from "../../client/play/play";
import { changeDoorKind, doorAtHand, pickNextDoor } from "../../client/play/token-actions";
import type { TableClient } from "../../client/table-client";
import type { PlacedWall } from "../../map/wall-index";
import type { Action } from "../feature";
import { kindOptions } from "../workshop/wall-kinds";

export const DOOR_KINDS = kindOptions(["door", "secret-door", "window", "wall"]);

interface DoorChange {
  readonly verb: string;
  readonly icon: LucideIcon;
  /** Changes of one `toggle` undo each other, and just one of them fits a door at a time. */
  toggle(client: TableClient, door: PlacedWall): void;
  fits(client: TableClient, door: PlacedWall): boolean;
}

export const DOOR_CHANGES: readonly DoorChange[] = [
  { verb: "Open", icon: DoorOpen, toggle: toggleDoor, fits: (client, door) => !willBeOpen(client, door) },
  { verb: "Shut", icon: DoorClosed, toggle: toggleDoor, fits: willBeOpen },
  { verb: "Lock", icon: Lock, toggle: toggleLock, fits: ({ isGm }, { wall }) => isGm && !wall.locked },
  { verb: "Unlock", icon: LockOpen, toggle: toggleLock, fits: ({ isGm }, { wall }) => isGm && wall.locked === true },
  { verb: "Reveal", icon: Eye, toggle: toggleSecret, fits: (_, { wall }) => wall.kind === "secret-door" },
  {
    verb: "Hide",
    icon: EyeOff,
    toggle: toggleSecret,
    fits: (client, door) => door.wall.kind === "door" && wasSecret(client, door),
  },
];

/** How near to a door, in spaces, a right click is about it. */
const MENU_REACH = 0.4;

export function doorActions(play: Play): Action[] {
  const { client } = play;
  const door = (): PlacedWall | undefined => {
    const { menu } = client.ui.getState();
    return menu ? doorsAround(client, menu.at, MENU_REACH).at(0) : doorAtHand(play);
  };
  const changes = DOOR_CHANGES.map(
    ({ verb, icon, toggle, fits }): Action => ({
      label: `${verb} the door`,
      icon,
      group: "Scene",
      keys: toggle === toggleDoor ? ["o"] : undefined,
      places: toggle === toggleDoor ? ["selection", "map-menu"] : ["map-menu"],
      available() {
        const found = door();
        return found !== undefined && fits(client, found);
      },
      run() {
        const found = door();
        if (found) toggle(client, found);
      },
    }),
  );
  const kinds = DOOR_KINDS.map(
    ({ value, label }): Action => ({
      label: `Make it a ${label.toLowerCase()}`,
      icon: Replace,
      group: "Scene",
      places: ["map-menu"],
      available: () => client.isGm && (door()?.wall.kind ?? value) !== value,
      run() {
        const found = door();
        if (found) changeDoorKind(play, found, value);
      },
    }),
  );
  const next: Action = {
    label: "Next door",
    icon: KeyRound,
    group: "Scene",
    keys: ["shift+o"],
    available: () => client.isGm,
    run: () => pickNextDoor(play),
  };
  return [...changes, ...kinds, next];
}
