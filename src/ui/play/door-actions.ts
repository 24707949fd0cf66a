import { DoorClosed, DoorOpen, Eye, EyeOff, KeyRound, Lock, LockOpen, type LucideIcon, Replace } from "lucide-react";
import { doorsAround, toggleDoor, toggleLock, toggleSecret, wasSecret, willBeOpen } from "../../client/play/doors";
import type { Play } from "../../client/play/play";
import { changeDoorKind, doorAtHand, pickNextDoor } from "../../client/play/token-actions";
import type { TableClient } from "../../client/table-client";
import type { PlacedWall } from "../../map/wall-index";
import { type Action, actingOn, inGroup } from "../feature";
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
  const doorIf = (fits: (door: PlacedWall) => boolean) => (): PlacedWall | undefined => {
    const { menu } = client.ui.getState();
    const door = menu ? doorsAround(client, menu.at, MENU_REACH).at(0) : doorAtHand(play);
    return door && fits(door) ? door : undefined;
  };

  return inGroup("Scene", { places: ["map-menu"] }, [
    ...DOOR_CHANGES.map(({ verb, icon, toggle, fits }) => {
      const find = doorIf((door) => fits(client, door));
      const usual = toggle === toggleDoor && ({ keys: ["o"], places: ["selection", "map-menu"] } as const);
      return { label: `${verb} the door`, icon, ...usual, ...actingOn(find, (door) => toggle(client, door)) };
    }),
    ...DOOR_KINDS.map(({ value, label }) => {
      const find = doorIf(({ wall }) => client.isGm && wall.kind !== value);
      const change = (door: PlacedWall): void => changeDoorKind(play, door, value);
      return { label: `Make it a ${label.toLowerCase()}`, icon: Replace, ...actingOn(find, change) };
    }),
    {
      label: "Next door",
      icon: KeyRound,
      keys: ["shift+o"],
      places: [],
      available: () => client.isGm,
      run: () => pickNextDoor(play),
    },
  ]);
}
