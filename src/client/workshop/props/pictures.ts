import type { Prop } from "../../../map/props/prop";
import type { Point } from "../../../map/units";
import { clamp } from "../../../numbers";
import { newId } from "../../../sync/new-id";
import type { TableClient } from "../../table-client";
import { editedSceneOf } from "../edit-mode";
import { movedTo, setProp, sized } from "./editing";
import { pickPropTool } from "./tool";

/** Map makers' assets come at about this many pixels to a space. */
const USUAL_PIXELS = 200;
const MOST_SPACES = 4;

/** Puts an uploaded picture down as a prop, and selects it, ready to be sized and given its rules. */
export function placePicture(
  client: TableClient,
  { picture, name }: Pick<Prop, "picture" | "name">,
  pixels: Point,
  at: Point,
): void {
  const [edited, id] = [editedSceneOf(client), newId()];
  if (!edited) return;
  const longest = Math.max(...pixels);
  const spaces = clamp(Math.round(longest / USUAL_PIXELS), 1, MOST_SPACES);
  const prop: Prop = { picture, name, at, size: [(spaces * pixels[0]) / longest, (spaces * pixels[1]) / longest] };
  if (!setProp(edited, id, movedTo(edited, sized(prop, prop.size), at, { alt: false }))) return;
  pickPropTool(client, { inHand: undefined, selected: id });
}
