import { Cast, Magnet, Pencil, Radar, Radius, Ruler, Tv } from "lucide-react";
import { lazy, type ReactNode } from "react";
import { DrawTool, TEXT_DIALOG } from "../../client/drawing/draw-tool";
import { pointOfInterest } from "../../client/drawing/keyboard-point";
import { RulerTool } from "../../client/measuring/ruler";
import { showTemplates, TemplateTool } from "../../client/measuring/templates";
import { Steering } from "../../client/presence/display";
import { showOthers } from "../../client/presence/others";
import { ping } from "../../client/presence/pings";
import { stopAll, type TableClient } from "../../client/table-client";
import { ONLY } from "../../table/records/play";
import { type Action, type Feature, inGroup, togglingTool } from "../feature";
import { lazyDialog } from "../kit/overlays/lazy-dialog";
import { useRecord } from "../use-client";
import { DrawBar } from "./DrawBar";
import { RulerBar, TemplateBar } from "./MeasureBars";
import { templateActions } from "./template-actions";
import { viewActions } from "./view-actions";

const Display = lazy(async () => ({ default: (await import("./Display")).Display }));
const TextDialog = lazyDialog(async () => (await import("./TextDialog")).TextDialog);

function Overlay(): ReactNode {
  return useRecord("you", ONLY)?.role === "display" && <Display />;
}

function pingActions(client: TableClient): Action[] {
  const pingHere = (pull: boolean): void => {
    const at = client.ui.getState().menu?.at ?? pointOfInterest(client);
    if (at) ping(client, at, pull);
  };
  return inGroup("Scene", { places: ["map-menu"] }, [
    { label: "Ping here", icon: Radar, keys: ["q"], available: () => !!client.scene, run: () => pingHere(false) },
    {
      label: "Bring everyone's view here",
      icon: Magnet,
      keys: ["shift+q"],
      available: () => client.isGm && !!client.scene,
      run: () => pingHere(true),
    },
  ]);
}

function displayActions(client: TableClient, steering: Steering): Action[] {
  const available = (): boolean =>
    client.isGm && [...client.records.all("seats").values()].some(({ role }) => role === "display");
  const toggle = (): void => {
    steering.following.setState((on) => !on, true);
    client.ui.setState({});
  };
  return inGroup("View", { available }, [
    { label: "Steer the display", icon: Tv, places: ["view"], active: steering.following.getState, run: toggle },
    { label: "Send my view to the display", icon: Cast, places: ["map-menu"], run: () => steering.send() },
  ]);
}

/** Measuring, drawing and pointing for each other; the camera's keys; and the display. */
export function sharingFeature(client: TableClient): Feature {
  const [ruler, draw, template] = [new RulerTool(client), new DrawTool(client), new TemplateTool(client)];
  const steering = new Steering(client);
  const available = (): boolean => client.scene !== undefined && client.link.state.getState().viewingAs === undefined;

  return {
    tools: [
      { tool: ruler, label: "Ruler", bar: <RulerBar tool={ruler} /> },
      { tool: draw, label: "Drawing", bar: <DrawBar tool={draw} /> },
      { tool: template, label: "Area template", bar: <TemplateBar tool={template} /> },
    ],
    actions: [
      ...inGroup("Tools", { places: ["rail"], available }, [
        { label: "Ruler", icon: Ruler, keys: ["r", "m"], ...togglingTool(client, ruler) },
        { label: "Area template", icon: Radius, keys: ["x"], ...togglingTool(client, template) },
        { label: "Draw", icon: Pencil, keys: ["d"], ...togglingTool(client, draw) },
      ]),
      ...pingActions(client),
      ...templateActions(client),
      ...displayActions(client, steering),
      ...viewActions(client),
    ],
    dialogs: { [TEXT_DIALOG]: () => <TextDialog tool={draw} /> },
    Overlay,
    stop: stopAll(showOthers(client), showTemplates(client), steering.stop),
  };
}
