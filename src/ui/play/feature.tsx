import { Footprints } from "lucide-react";
import { lazy } from "react";
import { actorFor } from "../../client/play/known";
import { Play } from "../../client/play/play";
import { SelectTool } from "../../client/play/select-tool";
import { followAcrossStairs, takeStairs, waysOnFrom } from "../../client/play/stairs";
import { stopAll, type TableClient } from "../../client/table-client";
import { type Action, actingOn, type Feature } from "../feature";
import { playActions } from "./actions";
import { doorActions } from "./door-actions";

const Bars = lazy(() => import("./Bars"));

function stairsAction(client: TableClient): Action {
  const offer = (): [token: string, stairs: string] | undefined => {
    const token = client.onBoard("stairs").size > 0 ? actorFor(client) : undefined;
    const way = token && waysOnFrom(client, token).at(0);
    return way && [token.id, way.id];
  };
  const take = actingOn(offer, (taken) => takeStairs(client, ...taken));
  return { label: "Take the stairs", icon: Footprints, group: "Token", keys: ["u"], ...take };
}

export function playFeature(client: TableClient): Feature {
  const play = new Play(client);
  const stopFollowing = play.store.subscribe((now, before) => {
    // Straight on the page, so that a drag renders no panel.
    document.body.toggleAttribute("data-dragging", now.dragging);
    // Actions are read again only when the client's own state changes.
    if (now.door !== before.door || now.showBands !== before.showBands) client.ui.setState({});
  });

  return {
    tools: [{ tool: new SelectTool(play) }],
    actions: [...doorActions(play), ...playActions(play), stairsAction(client)],
    Overlay: () => <Bars play={play} />,
    stop: stopAll(() => play.stop(), stopFollowing, followAcrossStairs(client)),
  };
}
