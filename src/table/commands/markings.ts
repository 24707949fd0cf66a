import { refuse } from "../../refusal";
import { TABLE_LIMITS } from "../limits";
import { sceneOf } from "../seats";
import { applyFogCommand } from "../sight/fog/paint";
import { type Handlers, NO_SCENE, overLimit } from "./handler";

export const markingHandlers: Handlers<"paint-fog" | "reset-fog" | "lock-sketch" | "add-template" | "remove-template"> =
  {
    "paint-fog": { what: "a change to the fog", handle: ({ table }, command) => applyFogCommand(table, command) },
    "reset-fog": { what: "a reset of the fog", handle: ({ table }, command) => applyFogCommand(table, command) },
    "lock-sketch": {
      what: "a change to the drawing lock",
      handle({ table }, { scene, locked }) {
        const state = table.get("sceneStates", scene);
        if (!state) return NO_SCENE;
        table.set("sceneStates", scene, { ...state, sketchLocked: locked });
        return undefined;
      },
    },
    "add-template": {
      players: "inPlay",
      what: "an area template",
      handle({ table, seat, gm, context }, { template }) {
        if (!table.get("scenes", template.scene) || (!gm && template.scene !== sceneOf(table, seat))) return NO_SCENE;
        if (table.on("templates", template.scene).size >= TABLE_LIMITS.templates) {
          return overLimit(TABLE_LIMITS.templates, "area templates on a scene");
        }
        const id = context.newId();
        table.set("templates", id, { ...template, seat: seat.id });
        return { ids: [id] };
      },
    },
    "remove-template": {
      players: "inPlay",
      what: "the removal of an area template",
      handle({ table, seat, gm }, command) {
        const template = table.get("templates", command.template);
        if (!template || (!gm && template.seat !== seat.id)) return refuse("not-yours", "You have no such template.");
        table.set("templates", command.template, undefined);
        return undefined;
      },
    },
  };
