import { refuse } from "../../refusal";
import { applyFogCommand } from "../sight/fog/paint";
import { patchZoneState } from "./effects/traps";
import { type Handlers, NO_SCENE } from "./handler";

export const markingHandlers: Handlers<"paint-fog" | "reset-fog" | "lock-sketch" | "set-zone"> = {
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
};
