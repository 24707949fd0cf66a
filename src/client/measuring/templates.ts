import { createStore } from "zustand/vanilla";
import { areaCoversSpace, type PlacedArea } from "../../los/area";
import type { Ground } from "../../map/ground";
import { lengthBetween, samePoint } from "../../map/plane";
import { formatLength, type Scale } from "../../map/scale";
import type { Point, Space } from "../../map/units";
import type { Template } from "../../table/records/play";
import type { TokenView } from "../../table/view/records";
import { anchorAt, coversPoint, footprint } from "../../tokens/footprint";
import { pointOfInterest, snapped, stepped } from "../drawing/keyboard-point";
import { areaMark, type Ink, type Mark } from "../marks";
import { stopAll, type TableClient } from "../table-client";
import type { Drag, Tool, ToolKey, ToolPointer } from "../tool";

/** An aim nearer than this to the origin says nothing of a direction, in spaces. */
const LEAST_AIM = 0.6;
const SLICE_MS = 30;

/** The sizes to offer, in feet: those of spells on a battle map, and whole spaces at any other scale. */
export function templateSizes({ feet }: Scale): number[] {
  const step = feet >= 2 && feet <= 10 ? 5 : feet;
  return [1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24].map((count) => count * step);
}

export function describeArea(scale: Scale, { feet, shape }: Pick<PlacedArea, "feet" | "shape">): string {
  return `${formatLength(scale, feet)} ${shape}`;
}

/** A radius that follows a token is measured from its edge, however large it is. */
function spread({ grid }: Ground, area: PlacedArea, bearer: TokenView | undefined): PlacedArea[] {
  if (!bearer || area.shape !== "radius") return [area];
  if (grid.gridless) return [{ ...area, feet: area.feet + ((bearer.size - 1) / 2) * grid.feet }];
  return footprint(grid, bearer).map((origin) => ({ ...area, origin }));
}

function areaMarks(ground: Ground, area: PlacedArea, ink: Ink, bearer?: TokenView): Mark[] {
  const { grid } = ground;
  const shape = areaMark(ground, spread(ground, area, bearer), ink);
  return bearer ? [shape] : [shape, { kind: "handle", at: grid.centre(area.origin), ink, shape: "square" }];
}

export function templateCovers({ ground, records }: TableClient, template: Template, space: Space): boolean {
  const bearer = records.get("tokens", template.token ?? "");
  return !!ground && spread(ground, template, bearer).some((part) => areaCoversSpace(ground, part, space));
}

/** Those on the scene that this person may change or remove. */
export function ownTemplates(client: TableClient): [id: string, Template][] {
  return [...client.onBoard("templates")].filter(([, template]) => client.controls(template));
}

/** Of this person's templates that lie over a point, the one that starts nearest to it. */
export function templateAt(client: TableClient, point: Point): [id: string, Template] | undefined {
  const grid = client.ground?.grid;
  if (!grid) return undefined;
  const away = ([, { origin }]: [string, Template]): number => lengthBetween(grid.centre(origin), point);
  return ownTemplates(client)
    .filter((held) => away(held) <= 0.5 || templateCovers(client, held[1], anchorAt(grid, 1, point)))
    .sort((a, b) => away(a) - away(b))[0];
}

interface Drawn {
  /** All that its marks follow from. */
  readonly state: readonly unknown[];
  readonly marks: readonly Mark[];
}

/** Keeps the scene's templates drawn, each in its owner's colour. Many that change at once are redrawn a few at a time. */
export function showTemplates(client: TableClient): () => void {
  const drawn = new Map<string, Drawn>();
  let later: ReturnType<typeof setTimeout> | undefined;
  const draw = (): void => {
    const { ground, records } = client;
    const [templates, until] = [client.onBoard("templates"), performance.now() + SLICE_MS];
    let changed = false;
    clearTimeout(later);
    for (const id of drawn.keys()) if (!templates.has(id)) changed = drawn.delete(id);
    for (const [id, template] of templates) {
      const bearer = records.get("tokens", template.token ?? "");
      const ink = (records.get("seats", template.seat)?.color as Ink | undefined) ?? "muted";
      const state = [ground, ground?.version, template, ink, bearer?.size];
      if (drawn.get(id)?.state.every((value, index) => value === state[index])) continue;
      drawn.set(id, { state, marks: ground ? areaMarks(ground, template, ink, bearer) : [] });
      changed = true;
      if (performance.now() < until) continue;
      later = setTimeout(draw);
      break;
    }
    if (changed)
      client.mark(
        "templates",
        [...drawn.values()].flatMap(({ marks }) => marks),
      );
  };
  draw();
  return stopAll(client.records.subscribe(draw), client.ui.subscribe(draw), () => {
    clearTimeout(later);
    client.mark("templates", []);
  });
}

/** A radius goes where it is let go. A line or cone starts at the press, and is aimed by the drag or a second click. */
export class TemplateTool implements Tool {
  readonly id = "template";
  readonly cursor = "crosshair";
  readonly options = createStore<Pick<Template, "shape" | "feet"> & { follows: boolean }>(() => ({
    shape: "radius",
    feet: 15,
    follows: false,
  }));
  private start?: Point;
  private at?: Point;

  constructor(private readonly client: TableClient) {
    this.options.subscribe(() => this.cancel());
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
    const label: Mark = { kind: "label", at, text: describeArea(ground.grid, area), ink: "accent" };
    this.client.mark(this.id, [...areaMarks(ground, area, "accent", this.bearer(area)), label]);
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

  /** The token that the area would follow. */
  private bearer({ origin }: PlacedArea): TokenView | undefined {
    const { client } = this;
    const grid = client.ground?.grid;
    if (!grid || !this.options.getState().follows) return undefined;
    return client.tokens.find((token) => client.controls(token) && coversPoint(grid, token, grid.centre(origin)));
  }

  private place(): void {
    const { scene, ground } = this.client;
    const area = this.area();
    if (!scene || !ground || !area) return;
    if (area.shape !== "radius" && samePoint(area.aim, ground.grid.centre(area.origin))) return;
    const token = this.bearer(area)?.id;
    this.cancel();
    if (this.options.getState().follows && !token) this.client.toast("Start it on a token of yours, for it to follow.");
    else
      void this.client.run({ type: "add-template", template: { ...area, scene: scene.id, ...(token && { token }) } });
  }
}
