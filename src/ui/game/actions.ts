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
import { type Action, inGroup } from "../feature";

function timeActions(client: TableClient): Action[] {
  const available = (): boolean => client.isGm && client.scene !== undefined && !client.encounter;
  const pass = (moment: "round-end" | "day"): unknown =>
    client.run({ type: "pass-time", scene: client.scene?.id ?? "", moment });
  return inGroup("Turn", { places: ["table-menu", "map-menu"], available }, [
    { label: "Pass a round", icon: Hourglass, run: () => pass("round-end") },
    { label: "Take a night's rest", icon: BedDouble, run: () => client.openDialog("rest") },
    { label: "Start a new day", icon: Sunrise, run: () => pass("day") },
  ]);
}

export function gameActions(client: TableClient, answer: RefObject<(() => void) | null>): Action[] {
  const selected = (): Character | undefined => {
    const { selection } = client.ui.getState();
    return selection.length === 1 ? client.records.get("characters", selection[0]) : undefined;
  };
  const isOpen = (name: string): boolean => client.ui.getState().dialog?.name === name;
  const toggle = (name: string): void => (isOpen(name) ? client.closeDialog() : client.openDialog(name));
  const torchIsLit = (): boolean => (selected()?.torch ?? 0) > 0;
  return [
    ...inGroup("Turn", {}, [
      {
        label: "Attack the target",
        icon: Sword,
        keys: ["Enter"],
        available: () => acting(client) !== undefined,
        run: () => takeAction(client),
      },
      {
        label: "Choose the next attack",
        icon: Repeat,
        keys: ["shift+a"],
        available: () => actorFor(client) !== undefined,
        run: () => chooseNextAttack(client),
      },
      {
        label: "Call for a check",
        icon: Megaphone,
        keys: ["shift+k"],
        places: ["rail"],
        available: () => client.isGm && client.scene !== undefined,
        run: () => client.openDialog("call-check"),
      },
      {
        label: "Roll the called check or reaction",
        icon: Dices,
        keys: ["k"],
        available: () => answer.current !== null,
        run: () => answer.current?.(),
      },
    ]),
    ...inGroup("Token", { places: ["selection"] }, [
      {
        label: "Open the sheet",
        icon: ScrollText,
        keys: ["Enter"],
        available: () => selected() !== undefined,
        run: () => client.ui.setState({ sheet: selected()?.id }),
      },
      {
        label: "Conditions",
        icon: Tags,
        keys: ["s"],
        pinned: true,
        available: () => ownSelection(client).length > 0,
        run: () => toggle("conditions"),
      },
      {
        label: "Harm or heal",
        icon: HeartPulse,
        keys: ["shift+h"],
        pinned: true,
        available: () => healthSpec(client, "harm") !== undefined,
        run: () => toggle("health"),
      },
      {
        label: "Torch",
        icon: Flame,
        available: () => actorFor(client) !== undefined,
        active: torchIsLit,
        run: () =>
          client.run({
            type: "edit-characters",
            characters: ownSelection(client),
            patch: { torch: torchIsLit() ? 0 : TORCH_RADIUS },
          }),
      },
    ]),
    {
      label: "Dice tray",
      icon: Dices,
      group: "Table",
      places: ["rail"],
      pinned: true,
      active: () => isOpen("dice"),
      run: () => toggle("dice"),
    },
    ...timeActions(client),
  ];
}
