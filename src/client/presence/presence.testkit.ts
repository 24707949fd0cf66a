import { createStore } from "zustand/vanilla";
import { drawingSchema } from "../../map/scene";
import { presenceSchema } from "../../table/presence";
import { ONLY } from "../../table/records/play";
import { Records } from "../../table/records/records";
import { editStep } from "../connection/edit-step";
import { clientOnScene, gesturesOn } from "../tool.testkit";

const SEATS = {
  gm: { id: "gm", name: "GM", role: "gm", color: "#ffcc00" },
  ann: { id: "ann", name: "Ann", role: "player", color: "#3366ff" },
  bob: { id: "bob", name: "Bob", role: "player", color: "#33cc66" },
  tv: { id: "tv", name: "Display", role: "display", color: "#999999" },
};

/** One seat on a 12 by 10 scene drawn at 50 pixels a space. What it sends must pass the real schemas. */
export function seated(seat, kind = "square") {
  const records = new Records();
  for (const one of Object.values(SEATS)) records.set("seats", one.id, one);
  records.set("you", ONLY, { ...SEATS[seat], scene: "s" });

  const [presence, others] = [{}, createStore(() => new Map())];
  const edit = (writes) => {
    for (const { after } of writes) if (after) drawingSchema.parse(after);
    return editStep(
      writes,
      (some) => records.apply(some),
      () => records,
    );
  };
  const client = clientOnScene(records, kind, {
    others,
    publish: (patch) => Object.assign(presence, presenceSchema.parse(patch)),
    editLayout: edit,
    editSketch: edit,
  });

  const plain = { shift: false, alt: false, mod: false };
  return {
    client,
    sent: client.sent,
    presence,
    ...gesturesOn(() => client.tool),
    take(Tool, options = {}) {
      const tool = new Tool(client);
      tool.options.setState(options);
      client.addTool(tool);
      client.pickTool(tool.id);
      return tool;
    },
    press: (...keys) => keys.map((key) => client.tool.key({ key, code: key, ...plain })),
    put: (collection, id, after) => records.apply([{ collection, id, after }]),
    hear: (id, said) => others.setState(new Map(others.getState()).set(id, { scene: "s", ...said }), true),
    all: (collection) => [...records.on(collection, "s").values()],
    marks: (only?) =>
      Object.values(client.marks.getState())
        .flat()
        .filter((mark) => !only || mark.kind === only),
  };
}

export const tokenAt = (id, at, more?) => ({ id, name: id, scene: "s", at, size: 1, side: "party", ...more });
