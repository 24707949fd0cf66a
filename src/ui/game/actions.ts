import {
  BedDouble,
  Dices,
  Flame,
  HeartPulse,
  Hourglass,
  Megaphone,
  Repeat,
  ScrollText,
  Sunrise,
  Sword,
  Tags,
} from "lucide-react";
import type { RefObject } from "react";
import { acting, chooseNextAttack, takeAction } from "../../client/game/acting";
import { healthSpec, ownSelection } from "../../client/game/health";
import { actorFor } from "../../client/play/known";
import type { TableClient } from "../../client/table-client";
import type { Character } from "../../table/records/play";
import { TORCH_RADIUS } from "../../table/records/profiles";
import type { Action } from "../feature";

const PASSING_TIME = [
  { moment: "round-end", label: "Pass a round", icon: Hourglass },
  { moment: "rest", label: "Take a night's rest", icon: BedDouble },
  { moment: "day", label: "Start a new day", icon: Sunrise },
] as const;

function timeActions(client: TableClient): Action[] {
  const scene = (): string => client.scene?.id ?? "";
  return PASSING_TIME.map(({ moment, ...look }) => ({
    ...look,
    id: `pass-${moment}`,
    group: "Turn",
    places: ["table-menu", "map-menu"],
    available: () => client.isGm && client.scene !== undefined && !client.records.all("encounters").has(scene()),
    run: () =>
      moment === "rest" ? client.openDialog("rest") : client.run({ type: "pass-time", scene: scene(), moment }),
  }));
}

export function gameActions(client: TableClient, answer: RefObject<(() => void) | null>): Action[] {
  const selected = (): Character | undefined => {
    const { selection } = client.ui.getState();
    return selection.length === 1 ? client.records.get("characters", selection[0]) : undefined;
  };
  const trayIsOpen = (): boolean => client.ui.getState().dialog?.name === "dice";
  const toggle = (name: string): void =>
    client.ui.getState().dialog?.name === name ? client.closeDialog() : client.openDialog(name);
  const torchIsLit = (): boolean => (selected()?.torch ?? 0) > 0;
  return [
    {
      id: "attack",
      label: "Attack the target",
      icon: Sword,
      group: "Turn",
      keys: ["Enter"],
      available: () => acting(client) !== undefined,
      run: () => takeAction(client),
    },
    {
      id: "next-attack",
      label: "Choose the next attack",
      icon: Repeat,
      group: "Turn",
      keys: ["shift+a"],
      available: () => actorFor(client) !== undefined,
      run: () => chooseNextAttack(client),
    },
    {
      id: "sheet",
      label: "Open the sheet",
      icon: ScrollText,
      group: "Token",
      keys: ["Enter"],
      places: ["selection"],
      available: () => selected() !== undefined,
      run: () => client.ui.setState({ sheet: selected()?.id }),
    },
    {
      id: "conditions",
      label: "Conditions",
      icon: Tags,
      group: "Token",
      keys: ["s"],
      places: ["selection"],
      pinned: true,
      available: () => ownSelection(client).length > 0,
      run: () => toggle("conditions"),
    },
    {
      id: "change-health",
      label: "Harm or heal",
      icon: HeartPulse,
      group: "Token",
      keys: ["shift+h"],
      places: ["selection"],
      pinned: true,
      available: () => healthSpec(client, "harm") !== undefined,
      run: () => toggle("health"),
    },
    {
      id: "torch",
      label: "Torch",
      icon: Flame,
      group: "Token",
      places: ["selection"],
      available: () => actorFor(client) !== undefined,
      active: torchIsLit,
      run: () =>
        client.run({
          type: "edit-characters",
          characters: [...client.ui.getState().selection],
          patch: { torch: torchIsLit() ? 0 : TORCH_RADIUS },
        }),
    },
    {
      id: "call-check",
      label: "Call for a check",
      icon: Megaphone,
      group: "Turn",
      keys: ["shift+k"],
      places: ["rail"],
      available: () => client.isGm && client.scene !== undefined,
      run: () => client.openDialog("call-check"),
    },
    {
      id: "answer-check",
      label: "Roll the called check or reaction",
      icon: Dices,
      group: "Turn",
      keys: ["k"],
      available: () => answer.current !== null,
      run: () => answer.current?.(),
    },
    {
      id: "dice",
      label: "Dice tray",
      icon: Dices,
      group: "Table",
      places: ["rail"],
      pinned: true,
      active: trayIsOpen,
      run: () => toggle("dice"),
    },
    ...timeActions(client),
  ];
}
