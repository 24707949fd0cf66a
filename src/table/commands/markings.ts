import { isRefusal, refuse } from "../../refusal";
import { noRoomIn } from "../limits";
import { sceneOf } from "../seats";
import { applyFogCommand } from "../sight/fog/paint";
import { following, NO_TEMPLATE } from "./auras";
import { patchZoneState } from "./effects/traps";
import { type Handlers, NO_SCENE } from "./handler";

export const markingHandlers: Handlers<
  "paint-fog" | "reset-fog" | "lock-sketch" | "add-template" | "remove-template" | "set-zone"
> = {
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
  "set-zone": {
    what: "a change to a zone",
    handle({ table }, { type: _, zone, ...state }) {
      if (!table.get("zones", zone)) return refuse("no-zone", "That zone isn't there any more.");
      patchZoneState(table, zone, state);
      return undefined;
    },
  },
  "add-template": {
    players: "inPlay",
    what: "an area template",
    handle(running, { template }) {
      const { table, seat, gm, context } = running;
      if (!table.get("scenes", template.scene) || (!gm && template.scene !== sceneOf(table, seat))) return NO_SCENE;
      const full = noRoomIn(table, "templates", template.scene);
      if (full) return full;
      const own = { ...template, seat: seat.id };
      const placed = own.token === undefined ? own : following(running, own, own.token);
      if (isRefusal(placed)) return placed;
      const id = context.newId();
      table.set("templates", id, placed);
      return { ids: [id] };
    },
  },
  "remove-template": {
    players: "inPlay",
    what: "the removal of an area template",
    handle({ table, seat, gm }, command) {
      const template = table.get("templates", command.template);
      if (!template || (!gm && template.seat !== seat.id)) return NO_TEMPLATE;
      table.set("templates", command.template, undefined);
      return undefined;
    },
  },
};
