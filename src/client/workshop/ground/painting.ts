import type { Space } from "../../../map/units";
import type { Mark } from "../../marks";
import type { Drag, ToolPointer } from "../../tool";
import type { EditedScene, EditMode, LayoutWrite } from "../edit-mode";
import { brushed, filled, SpaceSet } from "./spaces";

export interface PaintOptions {
  readonly mode: "brush" | "fill" | "erase";
  /** The brush's width in spaces. */
  readonly size: number;
}

/** What is painted onto spaces: a kind of terrain, or a zone. */
export interface Paint {
  marks(edited: EditedScene): Mark[];
  /** Tells the spaces that a fill from `start` may spread over. */
  alike(edited: EditedScene, start: Space): (space: Space) => boolean;
  add(edited: EditedScene, spaces: readonly Space[]): LayoutWrite[];
  remove(edited: EditedScene, spaces: readonly Space[]): LayoutWrite[];
}

/** As many as a zone holds. */
const MOST_FILLED = 10_000;

/** A brush, a fill and an eraser. A whole stroke is one edit. */
export function painting(edited: EditedScene, options: () => PaintOptions, paint: Paint): EditMode {
  const tint = (spaces: readonly Space[]): Mark[] =>
    options().mode === "erase"
      ? [{ kind: "spaces", spaces, ink: "bad", pattern: "hatch" }]
      : [{ kind: "spaces", spaces, ink: "accent", pattern: "fill" }];

  const under = ({ at }: ToolPointer): Space[] =>
    brushed(edited.ground.grid, at, at, options().mode === "fill" ? 1 : options().size);

  function commit(spaces: readonly Space[]): void {
    if (spaces.length === 0) return;
    edited.client.editLayout(options().mode === "erase" ? paint.remove(edited, spaces) : paint.add(edited, spaces));
  }

  function click(pointer: ToolPointer): void {
    const start = edited.ground.grid.spaceAt(pointer.at);
    const spaces =
      options().mode === "fill"
        ? filled(edited.ground, start, paint.alike(edited, start), MOST_FILLED)
        : under(pointer);
    if (spaces) commit(spaces);
    else edited.client.toast(`A fill covers at most ${MOST_FILLED} spaces. Close the area with walls first.`, "bad");
  }

  function stroke(press: ToolPointer): Drag<Mark[]> {
    const spaces = new SpaceSet();
    let last = press.at;
    const extend = ({ at }: ToolPointer): Space[] => {
      spaces.addAll(brushed(edited.ground.grid, last, at, options().size));
      last = at;
      return [...spaces];
    };
    return { move: (pointer) => tint(extend(pointer)), drop: (pointer) => commit(extend(pointer)) };
  }

  return {
    marks: () => paint.marks(edited),
    hover: (pointer) => tint(under(pointer)),
    click,
    drag: (press) =>
      options().mode === "fill"
        ? { move: (pointer) => tint(under(pointer)), drop: (pointer) => click(pointer) }
        : stroke(press),
  };
}
