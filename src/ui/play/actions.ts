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
import { type Action, inGroup } from "../feature";

export function playActions(play: Play): Action[] {
  const { client, store, moving, pointing } = play;
  const hasActor = (): boolean => actorFor(client) !== undefined;
  return [
    {
      label: "Select and move",
      icon: MousePointer2,
      group: "Tools",
      keys: ["v"],
      places: ["rail"],
      pinned: true,
      active: () => client.ui.getState().tool === SELECT_TOOL,
      run: () => client.pickTool(SELECT_TOOL),
    },
    ...inGroup("Token", { places: ["selection"] }, [
      {
        label: "Next target",
        icon: Crosshair,
        keys: ["t"],
        available: hasActor,
        run() {
          client.pickTool(SELECT_TOOL);
          pointing.targetNext();
        },
      },
      {
        label: "Range bands",
        icon: Radar,
        keys: ["g"],
        available: hasActor,
        active: () => store.getState().showBands,
        run: () => store.setState(({ showBands }) => ({ showBands: !showBands })),
      },
      {
        label: "Go up",
        icon: ChevronsUp,
        keys: ["]"],
        available: () => canChangeHeight(client),
        run: () => changeHeight(play, 1),
      },
      {
        label: "Go down",
        icon: ChevronsDown,
        keys: ["["],
        available: () => canChangeHeight(client),
        run: () => changeHeight(play, -1),
      },
      {
        label: "Fall to the ground",
        icon: ArrowDownToLine,
        available: () => client.isGm && client.selected.some(({ elevation }) => elevation > 0),
        run: () => setHeights(client, ({ elevation }) => Math.min(0, elevation), true),
      },
      {
        label: "Fall off the ledge",
        icon: ArrowDownToLine,
        available: () => client.isGm && client.selected.some((token) => footOfLedge(client, token)),
        run: () => dropOffLedge(client),
      },
    ]),
    ...inGroup("Token", {}, [
      {
        label: "Add a waypoint to a move",
        icon: MapPinPlus,
        keys: ["f", "q"],
        available: () => moving.plan !== undefined,
        run: () => moving.addWaypoint(),
      },
      {
        label: "Next token",
        icon: UsersRound,
        keys: ["n"],
        available: () => client.ownTokens.length > 0,
        run: () => selectNextToken(client),
      },
    ]),
  ];
}
