import { lengthBetween, samePoint } from "../../../map/plane";
import type { Segment } from "../../../map/segments";
import type { Point } from "../../../map/units";
import type { Mark } from "../../marks";
import type { Drag, ToolPointer } from "../../tool";
import { type EditedScene, type EditMode, reachOf } from "../edit-mode";
import { build } from "./build";
import { endMark, sketchMarks } from "./marks";
import type { WallOptions, WallStore } from "./options";
import { snap } from "./snap";

/** Draws one segment from a press. One that comes back to its start only slipped, and is a click. */
export function segmentDrag(
  press: ToolPointer,
  place: (pointer: ToolPointer) => Point,
  { click, draw }: { click(pointer: ToolPointer): void; draw(segment: Segment): void },
): Drag<Mark[]> {
  const from = place(press);
  return {
    move: (pointer) => sketchMarks({ from, to: place(pointer) }),
    drop: (pointer) => (samePoint(from, place(pointer)) ? click(pointer) : draw({ from, to: place(pointer) })),
  };
}

/** A drag makes one wall. Clicks make a chain, each saving its wall at once, so that ending the chain loses nothing. */
export function lines(edited: EditedScene, options: WallStore): EditMode {
  const chain = (): WallOptions["chain"] => options.getState().chain;
  const place = (pointer: ToolPointer): Point => snap(edited.ground, pointer, options.getState());
  // Undo takes the chain back with it.
  const lastPoint = (): Point | undefined =>
    chain().findLast(({ wall }) => wall === undefined || edited.ground.walls.get(wall))?.at;

  function add(segment: Segment): string | undefined {
    const writes = build(edited, [segment], options.getState().kind);
    return edited.client.editLayout(writes) ? writes.at(-1)?.id : undefined;
  }

  function cancel(): boolean {
    if (chain().length === 0) return false;
    options.setState({ chain: [] });
    return true;
  }

  function click(pointer: ToolPointer): void {
    const [from, to] = [lastPoint(), place(pointer)];
    if (!from) options.setState({ chain: [{ at: to }] });
    else if (samePoint(from, to) || lengthBetween(from, pointer.at) <= reachOf(pointer) / 2) cancel();
    else {
      const wall = add({ from, to });
      options.setState({ chain: samePoint(to, chain()[0].at) ? [] : [...chain(), { at: to, wall }] });
    }
  }

  function draw(segment: Segment): void {
    add(segment);
    cancel();
  }

  return {
    marks() {
      const last = lastPoint();
      return last ? [endMark(last)] : [];
    },
    hover(pointer) {
      const [from, to] = [lastPoint(), place(pointer)];
      return from && !samePoint(from, to) ? sketchMarks({ from, to }) : [endMark(to)];
    },
    click,
    drag: (press) => segmentDrag(press, place, { click, draw }),
    key: ({ key }) => key === "Enter" && cancel(),
    cancel,
  };
}
