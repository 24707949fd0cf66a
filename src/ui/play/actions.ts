import {
  ArrowDownToLine,
  ChevronsDown,
  ChevronsUp,
  Crosshair,
  MapPinPlus,
  MousePointer2,
  Radar,
  UsersRound,
} from "lucide-react";
import { actorFor } from "../../client/play/known";
import { dropOffLedge, footOfLedge, setHeights } from "../../client/play/moving/placing";
import type { Play } from "../../client/play/play";
import { canChangeHeight, changeHeight, selectNextToken } from "../../client/play/token-actions";
import { SELECT_TOOL } from "../../client/ui-state";
import type { Action } from "../feature";

export function playActions(play: Play): Action[] {
  const { client, store, moving, pointing } = play;
  const hasActor = (): boolean => actorFor(client) !== undefined;
  return [
    {
      id: "select",
      label: "Select and move",
      icon: MousePointer2,
      group: "Tools",
      keys: ["v"],
      places: ["rail"],
      pinned: true,
      active: () => client.ui.getState().tool === SELECT_TOOL,
      run: () => client.pickTool(SELECT_TOOL),
    },
    {
      id: "target",
      label: "Next target",
      icon: Crosshair,
      group: "Token",
      keys: ["t"],
      places: ["selection"],
      available: hasActor,
      run() {
        client.pickTool(SELECT_TOOL);
        pointing.targetNext();
      },
    },
    {
      id: "range-bands",
      label: "Range bands",
      icon: Radar,
      group: "Token",
      keys: ["g"],
      places: ["selection"],
      available: hasActor,
      active: () => store.getState().showBands,
      run: () => store.setState(({ showBands }) => ({ showBands: !showBands })),
    },
    {
      id: "raise",
      label: "Go up",
      icon: ChevronsUp,
      group: "Token",
      keys: ["]"],
      places: ["selection"],
      available: () => canChangeHeight(client),
      run: () => changeHeight(play, 1),
    },
    {
      id: "lower",
      label: "Go down",
      icon: ChevronsDown,
      group: "Token",
      keys: ["["],
      places: ["selection"],
      available: () => canChangeHeight(client),
      run: () => changeHeight(play, -1),
    },
    {
      id: "fall",
      label: "Fall to the ground",
      icon: ArrowDownToLine,
      group: "Token",
      places: ["selection"],
      available: () => client.isGm && client.selected.some(({ elevation }) => elevation > 0),
      run: () => setHeights(client, ({ elevation }) => Math.min(0, elevation), true),
    },
    {
      id: "fall-off",
      label: "Fall off the ledge",
      icon: ArrowDownToLine,
      group: "Token",
      places: ["selection"],
      available: () => client.isGm && client.selected.some((token) => footOfLedge(client, token)),
      run: () => dropOffLedge(client),
    },
    {
      id: "waypoint",
      label: "Add a waypoint to a move",
      icon: MapPinPlus,
      group: "Token",
      keys: ["f", "q"],
      available: () => moving.plan !== undefined,
      run: () => moving.addWaypoint(),
    },
    {
      id: "next-token",
      label: "Next token",
      icon: UsersRound,
      group: "Token",
      keys: ["n"],
      available: () => client.ownTokens.length > 0,
      run: () => selectNextToken(client),
    },
  ];
}
