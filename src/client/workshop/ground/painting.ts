import type { Space } from "../../../map/units";
import type { Mark } from "../../marks";
import type { Drag, ToolPointer } from "../../tool";
import type { Bench, Craft, LayoutWrite } from "../edit-mode";
import { brushed, filled, SpaceSet } from "./spaces";

export interface PaintOptions {
  readonly mode: "brush" | "fill" | "erase";
  /** The brush's width in spaces. */
  readonly size: number;
}

/** What is painted onto spaces: a kind of terrain, or a zone. */
export interface Paint {
  marks(bench: Bench): Mark[];
  /** Tells the spaces that a fill from `start` may spread over. */
  alike(bench: Bench, start: Space): (space: Space) => boolean;
  add(bench: Bench, spaces: readonly Space[]): LayoutWrite[];
  remove(bench: Bench, spaces: readonly Space[]): LayoutWrite[];
}

/** As many as a zone holds. */
const MOST_FILLED = 10_000;

/** A brush, a fill and an eraser. A whole stroke is one edit. */
export function painting(bench: Bench, options: () => PaintOptions, paint: Paint): Craft {
  const tint = (spaces: readonly Space[]): Mark[] =>
    options().mode === "erase"
      ? [{ kind: "spaces", spaces, ink: "bad", pattern: "hatch" }]
      : [{ kind: "spaces", spaces, ink: "accent", pattern: "fill" }];

  const under = ({ at }: ToolPointer): Space[] =>
    brushed(bench.ground.grid, at, at, options().mode === "fill" ? 1 : options().size);

  function commit(spaces: readonly Space[]): void {
    if (spaces.length === 0) return;
    bench.client.editLayout(options().mode === "erase" ? paint.remove(bench, spaces) : paint.add(bench, spaces));
  }

  function click(pointer: ToolPointer): void {
    const start = bench.ground.grid.spaceAt(pointer.at);
    const spaces =
      options().mode === "fill" ? filled(bench.ground, start, paint.alike(bench, start), MOST_FILLED) : under(pointer);
    if (spaces) commit(spaces);
    else bench.client.toast(`A fill covers at most ${MOST_FILLED} spaces. Close the area with walls first.`, "bad");
  }

  function stroke(press: ToolPointer): Drag<Mark[]> {
    const spaces = new SpaceSet();
    let last = press.at;
    const extend = ({ at }: ToolPointer): Space[] => {
      spaces.addAll(brushed(bench.ground.grid, last, at, options().size));
      last = at;
      return [...spaces];
    };
    return { move: (pointer) => tint(extend(pointer)), drop: (pointer) => commit(extend(pointer)) };
  }

  return {
    marks: () => paint.marks(bench),
    hover: (pointer) => tint(under(pointer)),
    click,
    drag: (press) =>
      options().mode === "fill"
        ? { move: (pointer) => tint(under(pointer)), drop: (pointer) => click(pointer) }
        : stroke(press),
  };
}
