import { Cast, Magnet, Pencil, Radar, Radius, Ruler, Tv } from "lucide-react";
import { DrawTool } from "../../client/drawing/draw-tool";
import { pointOfInterest } from "../../client/drawing/keyboard-point";
import { RulerTool } from "../../client/measuring/ruler";
import { showTemplates, TemplateTool } from "../../client/measuring/templates";
import { Steering } from "../../client/presence/display";
import { showOthers } from "../../client/presence/others";
import { ping } from "../../client/presence/pings";
import { stopAll, type TableClient } from "../../client/table-client";
import type { Tool } from "../../client/tool";
import { type Action, type Feature, togglingTool } from "../feature";
import { Bars } from "./Bars";
import { templateActions } from "./template-actions";
import { viewActions } from "./view-actions";

function toolAction(client: TableClient, tool: Tool, rest: Pick<Action, "label" | "icon" | "keys">): Action {
  return {
    id: tool.id,
    places: ["rail"],
    available: () => client.scene !== undefined && client.link.state.getState().viewingAs === undefined,
    ...togglingTool(client, tool.id),
    ...rest,
  };
}

function pingActions(client: TableClient): Action[] {
  const pingHere = (pull: boolean): void => {
    const at = client.ui.getState().menu?.at ?? pointOfInterest(client);
    if (at) ping(client, at, pull);
  };
  const common = { group: "Scene", places: ["map-menu"] } as const;
  return [
    {
      ...common,
      id: "ping",
      label: "Ping here",
      icon: Radar,
      keys: ["q"],
      available: () => !!client.scene,
      run: () => pingHere(false),
    },
    {
      ...common,
      id: "pull-views",
      label: "Bring everyone's view here",
      icon: Magnet,
      keys: ["shift+q"],
      available: () => client.isGm && !!client.scene,
      run: () => pingHere(true),
    },
  ];
}

function displayActions(client: TableClient, steering: Steering): Action[] {
  const available = (): boolean =>
    client.isGm && [...client.records.all("seats").values()].some(({ role }) => role === "display");
  const toggle = (): void => {
    steering.following.setState((on) => !on, true);
    client.ui.setState({});
  };
  return [
    {
      id: "steer",
      label: "Steer the display",
      icon: Tv,
      group: "View",
      places: ["view"],
      available,
      active: steering.following.getState,
      run: toggle,
    },
    {
      id: "send-view",
      label: "Send my view to the display",
      icon: Cast,
      group: "View",
      places: ["map-menu"],
      available,
      run: () => steering.send(),
    },
  ];
}

/** Measuring, drawing and pointing for each other; the camera's keys; and the display. */
export function sharingFeature(client: TableClient): Feature {
  const [ruler, draw, template] = [new RulerTool(client), new DrawTool(client), new TemplateTool(client)];
  const steering = new Steering(client);

  return {
    tools: [ruler, draw, template],
    actions: [
      toolAction(client, ruler, { label: "Ruler", icon: Ruler, keys: ["r", "m"] }),
      toolAction(client, template, { label: "Area template", icon: Radius, keys: ["x"] }),
      toolAction(client, draw, { label: "Draw", icon: Pencil, keys: ["d"] }),
      ...pingActions(client),
      ...templateActions(client),
      ...displayActions(client, steering),
      ...viewActions(client),
    ],
    Overlay: () => <Bars ruler={ruler} draw={draw} template={template} />,
    stop: stopAll(showOthers(client), showTemplates(client), steering.stop),
  };
}
