import { lengthBetween, samePoint } from "../../../map/plane";
import type { Point } from "../../../map/units";
import type { Mark } from "../../marks";
import type { ToolKey, ToolPointer } from "../../tool";
import { type Bench, type Craft, type Drag, reachOf } from "../craft";
import { build } from "./build";
import { endMark, sketchMarks } from "./marks";
import type { WallStore } from "./options";
import { snap } from "./snap";

interface Link {
  readonly at: Point;
  /** The wall that led here, if the click made one. */
  readonly wall?: string;
}

/** A drag makes one wall. Clicks make a chain, each saving its wall at once, so that ending the chain loses nothing. */
export class Lines implements Craft {
  private links: Link[] = [];

  constructor(private readonly options: WallStore) {}

  marks(bench: Bench): Mark[] {
    const last = this.lastPoint(bench);
    return last ? [endMark(last)] : [];
  }

  hover(bench: Bench, pointer: ToolPointer): Mark[] {
    const [from, to] = [this.lastPoint(bench), this.snap(bench, pointer)];
    return from && !samePoint(from, to) ? sketchMarks({ from, to }) : [endMark(to)];
  }

  click(bench: Bench, pointer: ToolPointer): void {
    const [from, to] = [this.lastPoint(bench), this.snap(bench, pointer)];
    if (!from) {
      this.setLinks([{ at: to }]);
    } else if (samePoint(from, to) || lengthBetween(from, pointer.at) <= reachOf(pointer) / 2) {
      this.cancel();
    } else {
      const wall = this.add(bench, from, to);
      this.setLinks(samePoint(to, this.links[0].at) ? [] : [...this.links, { at: to, wall }]);
    }
  }

  drag(bench: Bench, press: ToolPointer): Drag {
    const from = this.snap(bench, press);
    return {
      move: (pointer) => sketchMarks({ from, to: this.snap(bench, pointer) }),
      drop: (pointer) => {
        const to = this.snap(bench, pointer);
        if (samePoint(from, to)) {
          this.click(bench, pointer); // It slipped by a few pixels.
        } else {
          this.add(bench, from, to);
          this.cancel();
        }
      },
    };
  }

  key(_bench: Bench, { key }: ToolKey): boolean {
    return key === "Enter" && this.cancel();
  }

  cancel(): boolean {
    if (this.links.length === 0) return false;
    this.setLinks([]);
    return true;
  }

  private snap({ ground }: Bench, pointer: ToolPointer): Point {
    return snap(ground, pointer, this.options.getState());
  }

  private add(bench: Bench, from: Point, to: Point): string | undefined {
    const writes = build(bench, [{ from, to }], this.options.getState().kind);
    return bench.client.editLayout(writes) ? writes.at(-1)?.id : undefined;
  }

  /** Undo takes the chain back with it. */
  private lastPoint({ ground }: Bench): Point | undefined {
    return this.links.findLast(({ wall }) => wall === undefined || ground.walls.get(wall))?.at;
  }

  private setLinks(links: Link[]): void {
    this.links = links;
    if (this.options.getState().chaining !== links.length > 0) this.options.setState({ chaining: links.length > 0 });
  }
}
