import { createStore } from "zustand/vanilla";
import { samePoint } from "../../../map/plane";
import { destinationOf, farEndOf, type StairEnd } from "../../../map/stairs";
import type { Space } from "../../../map/units";
import { newId } from "../../../sync/new-id";
import type { OnScene } from "../../../table/records/layout";
import { anchorAt, coversPoint } from "../../../tokens/footprint";
import type { Mark } from "../../marks";
import type { TableClient } from "../../table-client";
import type { ToolPointer } from "../../tool";
import { type EditedScene, type EditMode, isDeleteKey, type LayoutWrite } from "../edit-mode";
import { EditTool } from "../edit-tool";

type End = OnScene<StairEnd>;

export interface StairOptions {
  /** An end's id. While it is loose, the next click places its far end, on any scene. */
  readonly selected?: string;
}

export type StairTool = EditTool<StairOptions>;

const write = (id: string, after: End | undefined): LayoutWrite => ({ collection: "stairs", id, after });

export function patchEnds(client: TableClient, patches: Readonly<Record<string, Partial<StairEnd>>>): void {
  client.editLayout(
    Object.entries(patches).flatMap(([id, patch]) => {
      const end = client.records.get("stairs", id);
      return end ? [write(id, { ...end, ...patch })] : [];
    }),
  );
}

/** Removes both ends. */
export function removeStairs(client: TableClient, id: string): boolean {
  const ends = client.records.all("stairs");
  const far = farEndOf(ends, id) && ends.get(id)?.other;
  return ends.has(id) && client.editLayout([id, ...(far ? [far] : [])].map((each) => write(each, undefined)));
}

function spaceUnder({ ground }: EditedScene, { at }: ToolPointer): Space {
  return anchorAt(ground.grid, 1, at);
}

function endsUnder({ client, scene, ground }: EditedScene, pointer: ToolPointer): [string, End][] {
  return [...client.records.on("stairs", scene)].filter(([, { at }]) =>
    coversPoint(ground.grid, { at, size: 1 }, pointer.at),
  );
}

/** Where each end leads. A stairwell has two ends on one space, which share a label. */
function wayMarks({ client: { records }, scene, ground: { grid } }: EditedScene): Mark[] {
  const ends = records.all("stairs");
  const lines: Mark[] = [];
  const labels = new Map<string, Extract<Mark, { kind: "label" }>>();
  for (const [id, end] of records.on("stairs", scene)) {
    const [at, far, leads] = [grid.centre(end.at), farEndOf(ends, id), destinationOf(ends, id) !== undefined];
    if (far?.scene === scene) {
      if (leads)
        lines.push({ kind: "line", points: [at, grid.centre(far.at)], ink: "accent", dashed: true, arrow: true });
      continue;
    }
    const way = far ? `${leads ? "To" : "From"} ${records.get("scenes", far.scene)?.name}` : "Leads nowhere yet";
    const text = [labels.get(String(at))?.text ?? [], way].flat().join("\n");
    labels.set(String(at), { kind: "label", at: [at[0], at[1] - 0.3], text, ink: far ? "muted" : "warn" });
  }
  return [...lines, ...labels.values()];
}

/** Two clicks make stairs, with a change of scene between them if need be. A drag moves an end. */
export function stairTool(client: TableClient): StairTool {
  const options = createStore<StairOptions>(() => ({}));
  const select = (selected: string | undefined): void => options.setState({ selected });
  const ends = (): ReadonlyMap<string, End> => client.records.all("stairs");

  function click(edited: EditedScene, pointer: ToolPointer): void {
    const { selected = "" } = options.getState();
    const loose = farEndOf(ends(), selected) ? undefined : ends().get(selected);
    // Clicking again goes through the ends that share a space.
    const stack = endsUnder(edited, pointer);
    const hit = stack.at((stack.findIndex(([id]) => id === selected) + 1) % stack.length);
    if (hit && (!loose || hit[0] === selected || farEndOf(ends(), hit[0]))) {
      select(hit[0]);
      return;
    }
    const [id, end] = hit ?? [
      newId(),
      { scene: edited.scene, at: spaceUnder(edited, pointer), name: loose?.name ?? "Stairs" },
    ];
    const writes = loose
      ? [write(id, { ...end, other: selected }), write(selected, { ...loose, other: id })]
      : [write(id, end)];
    if (client.editLayout(writes)) select(id);
  }

  const mode = (edited: EditedScene): EditMode => {
    const outline = (at: Space, ink: "accent" | "muted"): Mark[] => [
      { kind: "circle", at: edited.ground.grid.centre(at), radius: 0.48, ink },
    ];
    return {
      marks() {
        const end = ends().get(options.getState().selected ?? "");
        return end?.scene === edited.scene ? outline(end.at, "accent") : [];
      },
      hover: (pointer) => outline(endsUnder(edited, pointer).at(0)?.[1].at ?? spaceUnder(edited, pointer), "muted"),
      click: (pointer) => click(edited, pointer),
      drag(press) {
        const stack = endsUnder(edited, press);
        const [id, end] = stack.find(([each]) => each === options.getState().selected) ?? stack.at(0) ?? [];
        if (!id || !end) return undefined;
        return {
          move: (pointer) => outline(spaceUnder(edited, pointer), "accent"),
          drop(pointer) {
            const at = spaceUnder(edited, pointer);
            if (!samePoint(at, end.at)) patchEnds(client, { [id]: { at } });
            select(id);
          },
        };
      },
      key: (key) => isDeleteKey(key) && removeStairs(client, options.getState().selected ?? ""),
    };
  };
  return new EditTool("stairs", client, options, mode, wayMarks);
}
