import { createStore } from "zustand/vanilla";
import { SCENE_LIMITS } from "../../../map/limits";
import { lengthBetween } from "../../../map/plane";
import { formatLength } from "../../../map/scale";
import { type Light, TORCHLIGHT } from "../../../map/scene";
import type { Point } from "../../../map/units";
import { clamp } from "../../../numbers";
import { newId } from "../../../sync/new-id";
import type { Mark } from "../../marks";
import type { TableClient } from "../../table-client";
import type { Drag, ToolPointer } from "../../tool";
import { type EditedScene, type EditMode, isDeleteKey, reachOf } from "../edit-mode";
import { EditTool } from "../edit-tool";
import { pinAt, pinPlace } from "./pins";

export interface LightOptions {
  /** What the next light will be like. */
  readonly next: Pick<Light, "radius" | "color">;
  /** A light's id. It may since have been deleted. */
  readonly selected?: string;
}

export type LightTool = EditTool<LightOptions>;

export const SMALLEST_LIGHT = 0.5;

export function lightOn({ client, scene }: EditedScene, id: string | undefined): Light | undefined {
  return id === undefined ? undefined : client.records.on("lights", scene).get(id);
}

/** `undefined` deletes it. Returns whether the edit was made. */
export function setLight({ client, scene }: EditedScene, id: string, light: Light | undefined): boolean {
  const after = light && {
    scene,
    at: light.at,
    radius: light.radius,
    ...(light.color && { color: light.color }),
    ...(light.off && { off: true }),
  };
  return client.editLayout([{ collection: "lights", id, after }]);
}

function rimOf({ at, radius }: Light): Point {
  return [at[0] + radius, at[1]];
}

function lightMarks(light: Light, { ground }: EditedScene): Mark[] {
  const text = `${formatLength(ground.grid, light.radius * ground.grid.feet)}${light.off ? ", off" : ""}`;
  return [
    { kind: "circle", at: light.at, radius: light.radius, ink: "accent" },
    { kind: "handle", at: light.at, ink: "accent" },
    { kind: "handle", at: rimOf(light), ink: "accent", shape: "square" },
    { kind: "label", at: rimOf(light), text, ink: "muted" },
  ];
}

function radiusTo(centre: Point, { at, alt }: ToolPointer): number {
  const length = lengthBetween(centre, at);
  return clamp(alt ? length : Math.round(length * 2) / 2, SMALLEST_LIGHT, SCENE_LIMITS.spacesAcross);
}

/** A click places or selects a light. A drag moves one, resizes the selected one by its rim, or draws a new one out. */
export function lightTool(client: TableClient): LightTool {
  const options = createStore<LightOptions>(() => ({ next: { radius: 4, color: TORCHLIGHT } }));
  const select = (selected: string | undefined): void => options.setState({ selected });

  function reshaping(edited: EditedScene, id: string, shape: (pointer: ToolPointer) => Light): Drag<Mark[]> {
    return {
      move: (pointer) => lightMarks(shape(pointer), edited),
      drop: (pointer) => setLight(edited, id, shape(pointer)) && select(id),
    };
  }

  const mode = (edited: EditedScene): EditMode => ({
    marks() {
      const light = lightOn(edited, options.getState().selected);
      return light ? lightMarks(light, edited) : [];
    },
    hover(pointer) {
      const light = pinAt(edited, "lights", pointer)?.[1];
      if (light) return [{ kind: "circle", at: light.at, radius: light.radius, ink: "muted" }];
      return [{ kind: "handle", at: pinPlace(edited, pointer), ink: "muted" }];
    },
    click(pointer) {
      const [hit] = pinAt(edited, "lights", pointer) ?? [];
      const id = hit ?? newId();
      if (hit || setLight(edited, id, { ...options.getState().next, at: pinPlace(edited, pointer) })) select(id);
    },
    drag(press) {
      const hit = pinAt(edited, "lights", press);
      if (hit) return reshaping(edited, hit[0], (pointer) => ({ ...hit[1], at: pinPlace(edited, pointer) }));
      const { selected = "", next } = options.getState();
      const held = lightOn(edited, selected);
      const isByRim = held && Math.abs(lengthBetween(held.at, press.at) - held.radius) <= reachOf(press);
      const light = isByRim ? held : { ...next, at: pinPlace(edited, press) };
      return reshaping(edited, isByRim ? selected : newId(), (to) => ({ ...light, radius: radiusTo(light.at, to) }));
    },
    key(key) {
      const { selected = "" } = options.getState();
      return isDeleteKey(key) && lightOn(edited, selected) !== undefined && setLight(edited, selected, undefined);
    },
    cancel() {
      if (options.getState().selected === undefined) return false;
      select(undefined);
      return true;
    },
  });
  return new EditTool("lights", client, options, mode);
}
