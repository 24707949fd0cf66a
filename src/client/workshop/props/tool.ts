import { createStore } from "zustand/vanilla";
import { lengthBetween } from "../../../map/plane";
import { bodyOf, frameOf, fromProp, type Prop, toProp } from "../../../map/props/prop";
import type { Point } from "../../../map/units";
import { clamp } from "../../../numbers";
import { newId } from "../../../sync/new-id";
import type { Ink, Mark } from "../../marks";
import type { TableClient } from "../../table-client";
import type { Drag, ToolPointer } from "../../tool";
import { type EditedScene, type EditMode, editedSceneOf, isDeleteKey, reachOf } from "../edit-mode";
import { EditTool } from "../edit-tool";
import { movedTo, propAt, propOn, scaled, setProp, sized, turnedTo } from "./editing";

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

export interface PropOptions {
  /** What each click puts down. With nothing in hand, a click selects. */
  readonly inHand?: Prop;
  /** A prop's id. It may since have been deleted. */
  readonly selected?: string;
}

export type PropTool = EditTool<PropOptions>;

const PROP_TOOL = "props";
/** In degrees: what a drag snaps to, and what the key turns by. */
const FINE_TURN = 15;
const KEY_TURN = 45;

function turnHandle(prop: Prop): Point {
  return fromProp(prop, [0, -prop.size[1] / 2 - 0.5]);
}

function frameMark(prop: Prop, ink: Ink = "muted"): Mark {
  return { kind: "polygon", points: frameOf(prop), ink };
}

function selectionMarks(prop: Prop): Mark[] {
  if (prop.locked) return [frameMark(prop)];
  const body = bodyOf(prop);
  return [
    frameMark(prop, "accent"),
    { kind: "line", points: [...body, body[0]], ink: "accent", dashed: true, width: 1 },
    { kind: "line", points: [fromProp(prop, [0, -prop.size[1] / 2]), turnHandle(prop)], ink: "accent" },
    { kind: "handle", at: turnHandle(prop), ink: "accent" },
    ...frameOf(prop).map((at): Mark => ({ kind: "handle", at, ink: "accent", shape: "square" })),
  ];
}

function turning(prop: Prop, { at, alt }: ToolPointer): Prop {
  const degrees = (Math.atan2(at[0] - prop.at[0], prop.at[1] - at[1]) * 180) / Math.PI;
  return turnedTo(prop, alt ? degrees : Math.round(degrees / FINE_TURN) * FINE_TURN);
}

/** About its middle, by quarters of a space. It keeps its shape unless Shift is held. */
function resizing(prop: Prop, { at, alt, shift }: ToolPointer): Prop {
  const [across, down] = toProp(prop, at).map((offset) =>
    alt ? 2 * Math.abs(offset) : Math.round(8 * Math.abs(offset)) / 4,
  );
  return shift ? sized(prop, [across, down]) : scaled(prop, Math.max(across / prop.size[0], down / prop.size[1]));
}

/** Picks the tool, with a copy of this prop in hand. */
export function takeProp(client: TableClient, { locked: _, ...prop }: Prop): void {
  pickPropTool(client, { inHand: prop, selected: undefined });
}

function pickPropTool(client: TableClient, options: PropOptions): void {
  client.pickTool(PROP_TOOL);
  if (client.tool instanceof EditTool) client.tool.options.setState(options);
}

/** A click puts down what is in hand, or selects. A drag moves a prop, or turns or resizes the selected one by a handle. */
export function propTool(client: TableClient): PropTool {
  const options = createStore<PropOptions>(() => ({}));
  const select = (selected: string | undefined): void => options.setState({ selected });

  function reshaping(edited: EditedScene, id: string, shape: (prop: Prop, pointer: ToolPointer) => Prop): Drag<Mark[]> {
    // Read afresh, since another GM may change or delete it meanwhile.
    const shaped = (pointer: ToolPointer): Prop | undefined => {
      const prop = propOn(edited, id);
      return prop && shape(prop, pointer);
    };
    return {
      move(pointer) {
        const prop = shaped(pointer);
        return prop ? [{ kind: "prop", prop }, frameMark(prop)] : [];
      },
      drop(pointer) {
        const prop = shaped(pointer);
        if (prop && setProp(edited, id, prop)) select(id);
      },
    };
  }

  const mode = (edited: EditedScene): EditMode => ({
    marks() {
      const prop = propOn(edited, options.getState().selected);
      return prop ? selectionMarks(prop) : [];
    },
    hover(pointer) {
      const { inHand } = options.getState();
      if (inHand) return [{ kind: "prop", prop: movedTo(edited, inHand, pointer.at, pointer) }];
      const prop = propAt(edited, pointer.at)?.[1];
      return prop ? [frameMark(prop)] : [];
    },
    click(pointer) {
      const [{ inHand }, id] = [options.getState(), newId()];
      if (!inHand) select(propAt(edited, pointer.at)?.[0]);
      else if (setProp(edited, id, movedTo(edited, inHand, pointer.at, pointer))) select(id);
    },
    drag(press) {
      const { selected = "" } = options.getState();
      const held = propOn(edited, selected);
      if (held && !held.locked) {
        // On a small prop, the handles must leave its middle to be dragged by.
        const reach = Math.min(reachOf(press), Math.max(...held.size) / 2);
        const isAt = (handle: Point): boolean => lengthBetween(handle, press.at) <= reach;
        if (isAt(turnHandle(held))) return reshaping(edited, selected, turning);
        if (frameOf(held).some(isAt)) return reshaping(edited, selected, resizing);
      }
      const [id, prop] = propAt(edited, press.at) ?? [];
      if (!id || !prop || prop.locked) return undefined;
      const [dx, dy] = [prop.at[0] - press.at[0], prop.at[1] - press.at[1]];
      return reshaping(edited, id, (now, to) => movedTo(edited, now, [to.at[0] + dx, to.at[1] + dy], to));
    },
    key(key) {
      const { selected = "", inHand } = options.getState();
      const prop = propOn(edited, selected);
      const free = prop?.locked ? undefined : prop;
      if (isDeleteKey(key)) return free !== undefined && setProp(edited, selected, undefined);
      const turned = inHand ?? free;
      if (key.key.toLowerCase() !== "r" || !turned) return false;
      const after = turnedTo(turned, (turned.turn ?? 0) + (key.shift ? -KEY_TURN : KEY_TURN));
      if (inHand) options.setState({ inHand: after });
      else setProp(edited, selected, after);
      return true;
    },
    cancel() {
      const { inHand, selected } = options.getState();
      options.setState(inHand ? { inHand: undefined } : { selected: undefined });
      return inHand !== undefined || selected !== undefined;
    },
  });
  return new EditTool(PROP_TOOL, client, options, mode);
}
