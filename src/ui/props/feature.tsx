import { TreePine } from "lucide-react";
import type { ReactNode } from "react";
import type { TableClient } from "../../client/table-client";
import { editedSceneOf } from "../../client/workshop/edit-mode";
import { propTool } from "../../client/workshop/props/tool";
import { type Feature, togglingTool } from "../feature";
import { addPicture } from "../importing/dropped-pictures";
import { ToolOptions } from "../kit/overlays/slots";
import { useUi } from "../use-client";
import { SelectedProp } from "./SelectedProp";
import { StampBar } from "./StampBar";
import "./props.css";

export function propsFeature(client: TableClient): Feature {
  const tool = propTool(client);

  function Overlay(): ReactNode {
    const inHand = useUi((state) => state.tool === tool.id);
    return (
      <>
        <ToolOptions tool={tool.id} label="Prop options">
          <StampBar tool={tool} onPicture={(file) => addPicture(client, file, "prop")} />
        </ToolOptions>
        {inHand && <SelectedProp tool={tool} />}
      </>
    );
  }

  return {
    tools: [tool],
    actions: [
      {
        id: "props-tool",
        label: "Props",
        about: "trees, tables and cover",
        icon: TreePine,
        keys: ["o"],
        places: ["build"],
        available: () => editedSceneOf(client) !== undefined,
        ...togglingTool(client, tool.id),
      },
    ],
    Overlay,
  };
}
