import "./sharing.css";
import { lazy, type ReactNode } from "react";
import { type DrawTool, TEXT_DIALOG } from "../../client/drawing/draw-tool";
import type { RulerTool } from "../../client/measuring/ruler";
import type { TemplateTool } from "../../client/measuring/templates";
import { ONLY } from "../../table/records/play";
import { lazyDialog } from "../kit/overlays/lazy-dialog";
import { ToolOptions } from "../kit/overlays/slots";
import { WhenOpen } from "../kit/overlays/WhenOpen";
import { useRecord } from "../use-client";
import { DrawBar } from "./DrawBar";
import { RulerBar, TemplateBar } from "./MeasureBars";

const Display = lazy(async () => ({ default: (await import("./Display")).Display }));
const TextDialog = lazyDialog(async () => (await import("./TextDialog")).TextDialog);

interface Tools {
  ruler: RulerTool;
  draw: DrawTool;
  template: TemplateTool;
}

export function Bars({ ruler, draw, template }: Tools): ReactNode {
  if (useRecord("you", ONLY)?.role === "display") return <Display />;
  return (
    <>
      <ToolOptions tool={ruler.id} label="Ruler">
        <RulerBar tool={ruler} />
      </ToolOptions>
      <ToolOptions tool={draw.id} label="Drawing">
        <DrawBar tool={draw} />
      </ToolOptions>
      <ToolOptions tool={template.id} label="Area template">
        <TemplateBar tool={template} />
      </ToolOptions>
      <WhenOpen name={TEXT_DIALOG}>
        <TextDialog tool={draw} />
      </WhenOpen>
    </>
  );
}
