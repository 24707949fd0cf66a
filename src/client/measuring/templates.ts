import { createStore } from "zustand/vanilla";
import { areaOutline, areaSpaces, type PlacedArea } from "../../los/area";
import type { Ground } from "../../map/ground";
import { lengthBetween, samePoint } from "../../map/plane";
import type { Point } from "../../map/units";
import type { Template } from "../../table/records/play";
import { anchorAt } from "../../tokens/footprint";
import { pointOfInterest, snapped, stepped } from "../drawing/keyboard-point";
import type { Ink, Mark } from "../marks";
import type { TableClient } from "../table-client";
import { stopAll } from "../table-client";
import type { Drag, Tool, ToolKey, ToolPointer } from "../tool";

/** An aim nearer than this to the origin says nothing of a direction, in spaces. */
const LEAST_AIM = 0.6;

export function describeArea({ feet, shape }: Pick<PlacedArea, "feet" | "shape">): string {
  return `${feet} ft ${shape}`;
}

function areaMarks(ground: Ground, area: PlacedArea, ink: Ink): Mark[] {
  const { grid } = ground;
  return [
    grid.gridless
      ? { kind: "polygon", points: areaOutline(grid, area), ink, filled: true }
      : { kind: "spaces", spaces: areaSpaces(ground, area), ink, pattern: "hatch" },
    { kind: "handle", at: grid.centre(area.origin), ink, shape: "square" },
  ];
}

/** Keeps the scene's templates drawn, each in its owner's colour. */
export function showTemplates(client: TableClient): () => void {
  let drawn: readonly unknown[] = [];
  const draw = (): void => {
    const { ground, records, scene } = client;
    const state = [ground, ground?.version, records.version("templates")];
    if (state.every((value, index) => value === drawn[index])) return;
    drawn = state;
    const marks = (template: Template): Mark[] =>
      ground
        ? areaMarks(ground, template, (records.get("seats", template.seat)?.color as Ink | undefined) ?? "muted")
        : [];
    client.mark("templates", [...records.on("templates", scene?.id ?? "").values()].flatMap(marks));
  };
  draw();
  return stopAll(client.records.subscribe(draw), client.ui.subscribe(draw), () => client.mark("templates", []));
}

/** A radius goes where it is let go. A line or cone starts at the press, and is aimed by the drag or a second click. */
export class TemplateTool implements Tool {
  readonly id = "template";
  readonly cursor = "crosshair";
  readonly options = createStore<Pick<Template, "shape" | "feet">>(() => ({ shape: "radius", feet: 15 }));
  private start?: Point;
  private at?: Point;

  constructor(private readonly client: TableClient) {
    this.options.subscribe(() => this.cancel());
  }

  /** Those on the scene that this person may remove. */
  get removable(): [id: string, Template][] {
    const { records, scene, isGm, you } = this.client;
    return [...records.on("templates", scene?.id ?? "")].filter(([, { seat }]) => isGm || seat === you?.id);
  }

  click(pointer: ToolPointer): void {
    this.drag(pointer).drop(pointer);
  }

  drag(press: ToolPointer): Drag {
    this.start ??= press.at;
    return {
      move: (pointer) => this.hover(pointer),
      drop: (pointer) => {
        if (!this.start) return;
        this.hover(pointer);
        this.place();
      },
    };
  }

  hover({ at }: Pick<ToolPointer, "at">): void {
    this.at = at;
    const { ground } = this.client;
    const area = this.area();
    if (!ground || !area) return;
    const label: Mark = { kind: "label", at, text: describeArea(area), ink: "accent" };
    this.client.mark(this.id, [...areaMarks(ground, area, "accent"), label]);
  }

  key(key: ToolKey): boolean {
    const grid = this.client.ground?.grid;
    const from = this.at ?? pointOfInterest(this.client);
    if (!grid || !from) return false;
    const next = key.key === "Enter" ? snapped(grid, from) : stepped(grid, from, key);
    if (!next) return false;
    if (key.key === "Enter") this.start ??= next;
    this.hover({ at: next });
    if (key.key === "Enter") this.place();
    else this.client.camera?.bringIntoView(next);
    return true;
  }

  cancel(): boolean {
    const had = this.start !== undefined;
    this.start = undefined;
    this.at = undefined;
    this.client.mark(this.id, []);
    return had;
  }

  private area(): PlacedArea | undefined {
    const grid = this.client.ground?.grid;
    if (!grid || !this.at) return undefined;
    const { shape, feet } = this.options.getState();
    const origin = anchorAt(grid, 1, shape === "radius" ? this.at : (this.start ?? this.at));
    const centre = grid.centre(origin);
    const aimed = this.start !== undefined && lengthBetween(this.start, this.at) >= LEAST_AIM;
    return { shape, feet, origin, aim: aimed ? this.at : centre };
  }

  private place(): void {
    const { scene, ground } = this.client;
    const area = this.area();
    if (!scene || !ground || !area) return;
    if (area.shape !== "radius" && samePoint(area.aim, ground.grid.centre(area.origin))) return;
    this.cancel();
    void this.client.run({ type: "add-template", template: { ...area, scene: scene.id } });
  }
}
