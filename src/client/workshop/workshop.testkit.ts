import { described } from "../../formats/formats.testkit";
import { layoutSchemas } from "../../table/records/layout";
import { ONLY } from "../../table/records/play";
import { Records } from "../../table/records/records";
import { editStep } from "../connection/edit-step";
import { clientOnScene, gesturesOn } from "../tool.testkit";
import { editedSceneOf } from "./edit-mode";

/** A GM with one tool in hand, on a 12 by 10 scene drawn at 50 pixels a space. */
export function workshop(makeTool, { kind = "square", walls = [] } = {}) {
  const records = new Records();

  const checkedApply = (writes) => {
    for (const { collection, after } of writes) if (after) layoutSchemas[collection].parse(after);
    return records.apply(writes);
  };
  records.set("you", ONLY, { id: "gm", name: "GM", role: "gm", color: "#ffffff" });

  for (const [i, [x1, y1, x2, y2, kind = "wall"]] of walls.entries()) {
    records.set("walls", `w${i}`, { scene: "s", from: [x1, y1], to: [x2, y2], kind });
  }
  const client = clientOnScene(records, kind, {
    editLayout: (writes) => editStep(writes, checkedApply, () => records),
  });
  const tool = makeTool(client);
  client.addTool(tool);
  client.pickTool(tool.id);

  const plain = { shift: false, alt: false, mod: false };
  const all = (collection) => [...records.on(collection, "s").values()];
  return {
    client,
    records,
    tool,
    sent: client.sent,
    ...gesturesOn(() => tool),
    all,
    edited: editedSceneOf(client),
    set: tool.options.setState,
    press: (key, more?) => tool.key({ key, code: key, ...plain, ...more }),
    walls: () => described(all("walls")),
    marks: () => Object.values(client.marks.getState()).flat(),
    undo: () => client.history.undo(),
  };
}
