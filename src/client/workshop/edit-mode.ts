import { clampTo, mapBox } from "../../map/box";
import type { Ground } from "../../map/ground";
import type { Point } from "../../map/units";
import type { LayoutRecords } from "../../table/records/layout";
import type { Write } from "../../table/records/records";
import type { Mark } from "../marks";
import type { TableClient } from "../table-client";
import type { ToolInput, ToolKey, ToolPointer } from "../tool";

export type LayoutWrite = Write<LayoutRecords>;

/** The scene that is being worked on. */
export interface EditedScene {
  readonly client: TableClient;
  readonly scene: string;
  readonly ground: Ground;
}

/** One way of editing the scene. Its drags write nothing until they are dropped, so an abandoned one leaves nothing. */
export interface EditMode extends ToolInput<Mark[]> {
  /** Drawn for as long as the tool is in hand. */
  marks?(): Mark[];
}

/** Nothing while the seat isn't a GM's, as when viewing as a player. */
export function editedSceneOf(client: TableClient): EditedScene | undefined {
  const { scene, ground } = client;
  return client.isGm && scene && ground ? { client, scene: scene.id, ground } : undefined;
}

/** How near the pointer must come to a thing to take hold of it, in spaces. */
export function reachOf({ touch, pixel }: ToolPointer): number {
  return (touch ? 22 : 10) * pixel;
}

export function isDeleteKey({ key }: ToolKey): boolean {
  return key === "Delete" || key === "Backspace";
}

export function ontoMap({ grid }: Ground, point: Point): Point {
  return clampTo(mapBox(grid), point);
}
