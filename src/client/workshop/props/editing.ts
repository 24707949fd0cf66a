import { SCENE_LIMITS } from "../../../map/limits";
import { byDepth, onSpaces, type Prop, SMALLEST_PROP, toProp } from "../../../map/props/prop";
import type { Point } from "../../../map/units";
import { clamp } from "../../../numbers";
import type { ToolPointer } from "../../tool";
import { type EditedScene, ontoMap } from "../edit-mode";

export function propOn({ client, scene }: EditedScene, id: string | undefined): Prop | undefined {
  return id === undefined ? undefined : client.records.on("props", scene).get(id);
}

/** `undefined` deletes it. Returns whether the edit was made. */
export function setProp({ client, scene }: EditedScene, id: string, prop: Prop | undefined): boolean {
  const given = Object.entries(prop ?? {}).filter(([, value]) => value);
  const after = prop && { ...(Object.fromEntries(given) as Prop), scene };
  return client.editLayout([{ collection: "props", id, after }]);
}

/** The topmost prop at a point. A locked one comes last, so that a rug or a roof doesn't get in the way. */
export function propAt({ client, scene }: EditedScene, point: Point): [id: string, prop: Prop] | undefined {
  const isUnder = (prop: Prop): boolean =>
    toProp(prop, point).every((offset, axis) => Math.abs(offset) <= prop.size[axis] / 2);
  return [...client.records.on("props", scene)]
    .filter(([, prop]) => isUnder(prop))
    .sort(([, a], [, b]) => Number(!a.locked) - Number(!b.locked) || byDepth(a, b))
    .at(-1);
}

/** On whole spaces or, with Alt, anywhere. */
export function movedTo({ ground }: EditedScene, prop: Prop, point: Point, { alt }: Pick<ToolPointer, "alt">): Prop {
  const at = ontoMap(ground, point);
  return alt ? { ...prop, at } : onSpaces(ground.grid, prop, at);
}

export function turnedTo(prop: Prop, degrees: number): Prop {
  return { ...prop, turn: ((Math.round(degrees) % 360) + 360) % 360 };
}

/** Keeps its shape, within the limits. */
export function scaled(prop: Prop, factor: number): Prop {
  const most = SCENE_LIMITS.propSize / Math.max(...prop.size);
  const by = Math.min(most, Math.max(factor, SMALLEST_PROP / Math.min(...prop.size)));
  return sized(prop, [prop.size[0] * by, prop.size[1] * by]);
}

export function sized(prop: Prop, size: Point): Prop {
  const [across, down] = size.map((side) => clamp(Number(side.toFixed(3)), SMALLEST_PROP, SCENE_LIMITS.propSize));
  return { ...prop, size: [across, down] };
}

/** Over (1) or under (-1) every other prop of the scene. */
export function layered({ client, scene }: EditedScene, prop: Prop, way: 1 | -1): Prop {
  const others = [...client.records.on("props", scene).values()].filter((other) => other !== prop);
  return { ...prop, layer: way * (Math.max(0, ...others.map(({ layer = 0 }) => way * layer)) + 1) };
}
