import { createStore } from "zustand/vanilla";
import type { Grid } from "../../map/grid";
import { lengthBetween, samePoint } from "../../map/plane";
import { formatLength, formatSpaces, spacesInWords } from "../../map/scale";
import { chain, type Segment } from "../../map/segments";
import type { Point } from "../../map/units";
import { sumBy } from "../../numbers";
import { pointOfInterest, snapped, stepped } from "../drawing/keyboard-point";
import type { Ink, Mark } from "../marks";
import type { TableClient } from "../table-client";
import type { Drag, Tool, ToolKey, ToolPointer } from "../tool";

/** As many as a presence may carry. */
const MOST_POINTS = 100;
const WAYPOINT_KEYS = new Set([" ", "f", "q", "enter"]);

/** In steps where there is a grid, as a move or a shot counts them. */
export function rulerReading(grid: Grid, points: readonly Point[]): string {
  const leg = ({ from, to }: Segment): number =>
    grid.gridless ? lengthBetween(from, to) : grid.distance(grid.spaceAt(from), grid.spaceAt(to));
  const spaces = Number(formatSpaces(sumBy(chain(points), leg)));
  return `${spacesInWords(spaces)} · ${formatLength(grid, spaces * grid.feet)}`;
}

export function rulerMarks(grid: Grid, points: readonly Point[], ink: Ink, by?: string): Mark[] {
  const end = points.at(-1);
  if (!end) return [];
  return [
    { kind: "line", points, ink, dashed: true },
    ...points.map((at): Mark => ({ kind: "handle", at, ink })),
    { kind: "label", at: end, ink, text: rulerReading(grid, points) + (by ? `\n${by}` : "") },
  ];
}

interface RulerOptions {
  readonly shared: boolean;
  /** As of the last click or key, so that no panel renders during a drag. */
  readonly reading?: string;
}

/** Drag to measure, or click from point to point. The measurement stays until the next one or Escape. */
export class RulerTool implements Tool {
  readonly id = "ruler";
  readonly cursor = "crosshair";
  readonly options = createStore<RulerOptions>(() => ({ shared: true }));
  private fixed: Point[] = [];
  /** The end that follows the pointer. Without one, the measurement is finished. */
  private loose?: Point;

  constructor(private readonly client: TableClient) {
    this.options.subscribe(({ shared }, before) => shared !== before.shared && this.show());
  }

  hover(pointer: ToolPointer): void {
    const at = this.loose && this.placed(pointer);
    if (!at || !this.loose || samePoint(at, this.loose)) return;
    this.loose = at;
    this.show();
  }

  click(pointer: ToolPointer): void {
    this.reach(pointer);
    this.addWaypoint();
    this.settle();
  }

  doubleClick(): void {
    this.loose = undefined;
  }

  drag(press: ToolPointer): Drag {
    this.reach(press);
    return {
      move: (pointer) => this.hover(pointer),
      drop: (pointer) => {
        if (this.loose) this.click(pointer);
        if (!pointer.mod) this.loose = undefined;
      },
    };
  }

  key(key: ToolKey): boolean {
    const grid = this.client.ground?.grid;
    const start = this.loose ?? pointOfInterest(this.client);
    const next = grid && start && stepped(grid, start, key);
    if (next) {
      if (!this.loose) this.fixed = [snapped(grid, start)];
      this.loose = next;
      this.client.camera?.bringIntoView(next);
    } else if (this.loose && !key.mod && WAYPOINT_KEYS.has(key.key.toLowerCase())) this.addWaypoint();
    else if (this.fixed.length > 0 && key.key === "Backspace") this.fixed.length = Math.max(this.fixed.length - 1, 1);
    else return false;
    this.settle();
    return true;
  }

  cancel(): boolean {
    const had = this.fixed.length > 0;
    this.fixed = [];
    this.loose = undefined;
    if (had) this.settle();
    return had;
  }

  private get points(): Point[] {
    const last = this.fixed.at(-1);
    return this.loose && last && !samePoint(last, this.loose) ? [...this.fixed, this.loose] : [...this.fixed];
  }

  private placed({ at, alt }: ToolPointer): Point | undefined {
    const grid = this.client.ground?.grid;
    return grid && (alt ? at : snapped(grid, at));
  }

  /** Puts the loose end here, in a new measurement if the last is finished. */
  private reach(pointer: ToolPointer): void {
    const at = this.placed(pointer);
    if (at && !this.loose) this.fixed = [at];
    this.loose = at;
  }

  private addWaypoint(): void {
    this.fixed = this.points.slice(0, MOST_POINTS - 1);
  }

  private show(): void {
    const { points } = this;
    const grid = this.client.ground?.grid;
    this.client.mark(this.id, grid ? rulerMarks(grid, points, "accent") : []);
    this.client.link.publish({ ruler: this.options.getState().shared && points.length > 0 ? points : undefined });
  }

  private settle(): void {
    this.show();
    const grid = this.client.ground?.grid;
    this.options.setState({ reading: grid && this.fixed.length > 0 ? rulerReading(grid, this.points) : undefined });
  }
}
