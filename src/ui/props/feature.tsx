import { TreePine } from "lucide-react";
import type { TableClient } from "../../client/table-client";
import { editedSceneOf } from "../../client/workshop/edit-mode";
import { propTool } from "../../client/workshop/props/tool";
import { type Feature, togglingTool } from "../feature";
import { addPicture } from "../importing/dropped-pictures";
import { SelectedProp } from "./SelectedProp";
import { StampBar } from "./StampBar";
import "./props.css";

export function propsFeature(client: TableClient): Feature {
  const tool = propTool(client);

  const bar = (
    <>
      <StampBar tool={tool} onPicture={(file) => addPicture(client, file, "prop")} />
      <SelectedProp tool={tool} />
    </>
  );

  return {
    tools: [{ tool, label: "Prop options", bar }],
    actions: [
      {
        label: "Props",
        about: "trees, tables and cover",
        icon: TreePine,
        group: "Tools",
        keys: ["o"],
        places: ["build"],
        available: () => editedSceneOf(client) !== undefined,
        ...togglingTool(client, tool),
      },
    ],
  };
}
