import { lazy } from "react";
import { Play } from "../../client/play/play";
import { SelectTool } from "../../client/play/select-tool";
import type { TableClient } from "../../client/table-client";
import type { Feature } from "../feature";
import { playActions } from "./actions";
import { doorActions } from "./door-actions";

const Bars = lazy(() => import("./Bars"));

export function playFeature(client: TableClient): Feature {
  const play = new Play(client);
  const stopFollowing = play.store.subscribe((now, before) => {
    // Straight on the page, so that a drag renders no panel.
    document.body.toggleAttribute("data-dragging", now.dragging);
    // Actions are read again only when the client's own state changes.
    if (now.door !== before.door || now.showBands !== before.showBands) client.ui.setState({});
  });
  return {
    tools: [new SelectTool(play)],
    actions: [...doorActions(play), ...playActions(play)],
    Overlay: () => <Bars play={play} />,
    stop() {
      play.stop();
      stopFollowing();
    },
  };
}
