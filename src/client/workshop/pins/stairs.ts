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
import { type Bench, type Craft, isDeleteKey, type LayoutWrite } from "../edit-mode";
import { CraftTool } from "../edit-tool";

type End = OnScene<StairEnd>;

export interface StairOptions {
  /** An end's id. While it is loose, the next click places its far end, on any scene. */
  readonly selected?: string;
}

export type StairTool = CraftTool<StairOptions>;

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

function spaceUnder({ ground }: Bench, { at }: ToolPointer): Space {
  return anchorAt(ground.grid, 1, at);
}

function endUnder({ client, scene, ground }: Bench, pointer: ToolPointer): [string, End] | undefined {
  return [...client.records.on("stairs", scene)].find(([, { at }]) =>
    coversPoint(ground.grid, { at, size: 1 }, pointer.at),
  );
}

/** Where each end leads. */
function wayMarks({ client: { records }, scene, ground: { grid } }: Bench): Mark[] {
  const ends = records.all("stairs");
  return [...records.on("stairs", scene)].flatMap(([id, end]): Mark[] => {
    const [at, far, leads] = [grid.centre(end.at), farEndOf(ends, id), destinationOf(ends, id) !== undefined];
    if (far?.scene === scene) {
      return leads
        ? [{ kind: "line", points: [at, grid.centre(far.at)], ink: "accent", dashed: true, arrow: true }]
        : [];
    }
    const text = far ? `${leads ? "To" : "From"} ${records.get("scenes", far.scene)?.name}` : "Leads nowhere yet";
    return [{ kind: "label", at: [at[0], at[1] - 0.3], text, ink: far ? "muted" : "warn" }];
  });
}

/** Two clicks make stairs, with a change of scene between them if need be. A drag moves an end. */
export function stairTool(client: TableClient): StairTool {
  const options = createStore<StairOptions>(() => ({}));
  const select = (selected: string | undefined): void => options.setState({ selected });
  const ends = (): ReadonlyMap<string, End> => client.records.all("stairs");

  function click(bench: Bench, pointer: ToolPointer): void {
    const { selected = "" } = options.getState();
    const loose = farEndOf(ends(), selected) ? undefined : ends().get(selected);
    const hit = endUnder(bench, pointer);
    if (hit && (!loose || hit[0] === selected || farEndOf(ends(), hit[0]))) {
      select(hit[0]);
      return;
    }
    const [id, end] = hit ?? [
      newId(),
      { scene: bench.scene, at: spaceUnder(bench, pointer), name: loose?.name ?? "Stairs" },
    ];
    const writes = loose
      ? [write(id, { ...end, other: selected }), write(selected, { ...loose, other: id })]
      : [write(id, end)];
    if (client.editLayout(writes)) select(id);
  }

  const mode = (bench: Bench): Craft => {
    const outline = (at: Space, ink: "accent" | "muted"): Mark[] => [
      { kind: "circle", at: bench.ground.grid.centre(at), radius: 0.48, ink },
    ];
    return {
      marks() {
        const end = ends().get(options.getState().selected ?? "");
        return end?.scene === bench.scene ? outline(end.at, "accent") : [];
      },
      hover: (pointer) => outline(endUnder(bench, pointer)?.[1].at ?? spaceUnder(bench, pointer), "muted"),
      click: (pointer) => click(bench, pointer),
      drag(press) {
        const [id, end] = endUnder(bench, press) ?? [];
        if (!id || !end) return undefined;
        return {
          move: (pointer) => outline(spaceUnder(bench, pointer), "accent"),
          drop(pointer) {
            const at = spaceUnder(bench, pointer);
            if (!samePoint(at, end.at)) patchEnds(client, { [id]: { at } });
            select(id);
          },
        };
      },
      key: (key) => isDeleteKey(key) && removeStairs(client, options.getState().selected ?? ""),
    };
  };
  return new CraftTool("stairs", client, options, mode, wayMarks);
}
