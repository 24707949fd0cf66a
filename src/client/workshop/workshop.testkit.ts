import { createStore } from "zustand/vanilla";
import { described } from "../../formats/formats.testkit";
import { layoutSchemas } from "../../table/records/layout";
import { ONLY } from "../../table/records/play";
import { Records } from "../../table/records/records";
import { editStep } from "../connection/edit-step";
import { TableClient } from "../table-client";
import { gesturesOn } from "../tool.testkit";
import { editedSceneOf } from "./edit-mode";

/** A GM with one tool in hand, on a 12 by 10 scene drawn at 50 pixels a space. */
export function workshop(makeTool, { kind = "square", walls = [] } = {}) {
  const records = new Records();
  const sent = [];
  const checkedApply = (writes) => {
    for (const { collection, after } of writes) if (after) layoutSchemas[collection].parse(after);
    return records.apply(writes);
  };
  records.set("you", ONLY, { id: "gm", name: "GM", role: "gm", color: "#ffffff" });
  records.set("scenes", "s", {
    id: "s",
    name: "Cellar",
    grid: { kind, columns: 12, rows: 10, feet: 5 },
    lighting: "lit",
    order: 0,
  });
  for (const [i, [x1, y1, x2, y2, kind = "wall"]] of walls.entries()) {
    records.set("walls", `w${i}`, { scene: "s", from: [x1, y1], to: [x2, y2], kind });
  }
  const client = new TableClient({
    records,
    state: createStore(() => ({ pending: new Map(), dropped: [] })),
    openSketch() {},
    publish() {},
    editLayout: (writes) => editStep(writes, checkedApply, () => records),
    send(command) {
      sent.push(command);
      return { id: "c", reply: Promise.resolve({ ok: true }) };
    },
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
    sent,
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
