import { Play } from "../../client/play/play";
import { SelectTool } from "../../client/play/select-tool";
import type { TableClient } from "../../client/table-client";
import type { Feature } from "../feature";
import { playActions } from "./actions";
import { DoorsInReach, PickedDoor } from "./DoorBars";
import { doorActions } from "./door-actions";
import { MoveBar } from "./MoveBar";
import { ShadingKey } from "./ShadingKey";
import "./play.css";

export function playFeature(client: TableClient): Feature {
  const play = new Play(client);
  // Actions are read again only when the client's own state changes.
  const stopPoking = play.store.subscribe(() => client.ui.setState({}));
  return {
    tools: [new SelectTool(play)],
    actions: [...doorActions(play), ...playActions(play)],
    Overlay: () => (
      <>
        <ShadingKey play={play} />
        <PickedDoor play={play} />
        <DoorsInReach />
        <MoveBar play={play} />
      </>
    ),
    stop() {
      stopPoking();
      play.stop();
    },
  };
}
