import { lengthBetween, samePoint } from "../../../map/plane";
import type { Point } from "../../../map/units";
import type { Mark } from "../../marks";
import type { Drag, ToolKey, ToolPointer } from "../../tool";
import { type EditedScene, type EditMode, reachOf } from "../edit-mode";
import { build } from "./build";
import { endMark, sketchMarks } from "./marks";
import type { Link, WallStore } from "./options";
import { snap } from "./snap";

/** A drag makes one wall. Clicks make a chain, each saving its wall at once, so that ending the chain loses nothing. */
export class Lines implements EditMode {
  constructor(
    private readonly edited: EditedScene,
    private readonly options: WallStore,
  ) {}

  marks(): Mark[] {
    const last = this.lastPoint();
    return last ? [endMark(last)] : [];
  }

  hover(pointer: ToolPointer): Mark[] {
    const [from, to] = [this.lastPoint(), this.snap(pointer)];
    return from && !samePoint(from, to) ? sketchMarks({ from, to }) : [endMark(to)];
  }

  click(pointer: ToolPointer): void {
    const [from, to] = [this.lastPoint(), this.snap(pointer)];
    if (!from) {
      this.setChain([{ at: to }]);
    } else if (samePoint(from, to) || lengthBetween(from, pointer.at) <= reachOf(pointer) / 2) {
      this.cancel();
    } else {
      const wall = this.add(from, to);
      this.setChain(samePoint(to, this.chain[0].at) ? [] : [...this.chain, { at: to, wall }]);
    }
  }

  drag(press: ToolPointer): Drag<Mark[]> {
    const from = this.snap(press);
    return {
      move: (pointer) => sketchMarks({ from, to: this.snap(pointer) }),
      drop: (pointer) => {
        const to = this.snap(pointer);
        if (samePoint(from, to)) {
          this.click(pointer); // It slipped by a few pixels.
        } else {
          this.add(from, to);
          this.cancel();
        }
      },
    };
  }

  key({ key }: ToolKey): boolean {
    return key === "Enter" && this.cancel();
  }

  cancel(): boolean {
    if (this.chain.length === 0) return false;
    this.setChain([]);
    return true;
  }

  private snap(pointer: ToolPointer): Point {
    return snap(this.edited.ground, pointer, this.options.getState());
  }

  private add(from: Point, to: Point): string | undefined {
    const writes = build(this.edited, [{ from, to }], this.options.getState().kind);
    return this.edited.client.editLayout(writes) ? writes.at(-1)?.id : undefined;
  }

  /** Undo takes the chain back with it. */
  private lastPoint(): Point | undefined {
    return this.chain.findLast(({ wall }) => wall === undefined || this.edited.ground.walls.get(wall))?.at;
  }

  private get chain(): readonly Link[] {
    return this.options.getState().chain;
  }

  private setChain(chain: Link[]): void {
    this.options.setState({ chain });
  }
}
