import equal from "fast-deep-equal";
import { type Refusal, refuse } from "../../../refusal";
import type { Table } from "../../table";
import { chunksIn, emptyChunk } from "./chunks";
import { type Brushing, brushingOf } from "./layers";
import { cellsOfShape, type FogCommand } from "./strokes";

export function setBrushing(table: Table, scene: string, id: string, { revealed, hidden }: Brushing): void {
  const record =
    revealed.empty && hidden.empty ? undefined : { scene, revealed: revealed.toText(), hidden: hidden.toText() };
  if (!equal(table.get("brushed", id), record)) table.set("brushed", id, record);
}

/** Writes only what the GM chose, which nothing else changes, so it can be undone after any number of moves. */
export function applyFogCommand(table: Table, command: FogCommand): Refusal | undefined {
  const { scene } = command;
  const [ground, state] = [table.ground(scene), table.get("sceneStates", scene)];
  if (!ground) return refuse("no-scene", "That scene is gone.");

  if (command.type === "reset-fog") {
    const chunks = [...table.on("explored", scene)].map(([id, { cells }]): [string, string] => [id, cells]);
    table.set("forgotten", scene, { scene, resets: (table.get("forgotten", scene)?.resets ?? 0) + 1, chunks });
    table.set("sceneStates", scene, { scene, sketchLocked: false, ...state, fog: command.to });
    for (const id of [...table.on("brushed", scene).keys()]) table.set("brushed", id, undefined);
    return undefined;
  }

  const cells = cellsOfShape(ground, command.shape);
  if (cells.empty) return refuse("off-map", "That is off the map.");
  for (const id of chunksIn(scene, cells.box)) {
    const old = brushingOf(table, id);
    const [revealed, hidden] = [old?.revealed.copy() ?? emptyChunk(id), old?.hidden.copy() ?? emptyChunk(id)];
    (command.reveal ? revealed : hidden).add(cells);
    (command.reveal ? hidden : revealed).remove(cells);
    setBrushing(table, scene, id, { revealed, hidden });
  }
  return undefined;
}
