import { areaOutline, areaSpaces, type PlacedArea } from "../los/area";
import type { Ground } from "../map/ground";
import type { Prop } from "../map/props/prop";
import { rectangle } from "../map/segments";
import type { Point, Space } from "../map/units";

/** A meaning, which the board turns into a colour and a pattern, or a `#rrggbb` colour. */
export type Ink = "accent" | "good" | "warn" | "bad" | "muted" | `#${string}`;

/** Something passing that a tool wants drawn. Widths and text keep their size on screen at any zoom. */
export type Mark =
  /** Drawn beneath the tokens. `pattern` tells two tints apart without colour. */
  | {
      readonly kind: "spaces";
      readonly spaces: readonly Space[];
      readonly ink: Ink;
      /** What its outline goes round, if that is more than the spaces. */
      readonly within?: readonly Space[];
      readonly pattern?: "fill" | "hatch" | "dots" | "outline";
    }
  | {
      readonly kind: "line";
      readonly points: readonly Point[];
      readonly ink: Ink;
      readonly dashed?: boolean;
      readonly arrow?: boolean;
      readonly width?: number;
    }
  | { readonly kind: "polygon"; readonly points: readonly Point[]; readonly ink: Ink; readonly filled?: boolean }
  | {
      readonly kind: "circle";
      readonly at: Point;
      readonly radius: number;
      readonly ink: Ink;
      readonly filled?: boolean;
    }
  | { readonly kind: "handle"; readonly at: Point; readonly ink: Ink; readonly shape?: "dot" | "square" | "cross" }
  /** A pill just above its point, or `below` it, unless it would cover something there. `text` may have several lines. */
  | { readonly kind: "label"; readonly at: Point; readonly text: string; readonly ink: Ink; readonly below?: boolean }
  /** A see-through prop, where it would be put down. */
  | { readonly kind: "prop"; readonly prop: Prop }
  /** A see-through copy of a token, centred on `at`. */
  | { readonly kind: "ghost"; readonly token: string; readonly at: Point };

/** The ground that an area covers. On a grid it may be several, as round a large token. */
export function areaMark(ground: Ground, [area, ...others]: readonly PlacedArea[], ink: Ink): Mark {
  if (ground.grid.gridless) return { kind: "polygon", points: areaOutline(ground.grid, area), ink, filled: true };
  return { kind: "spaces", spaces: areaSpaces(ground, area, ...others), ink, pattern: "hatch" };
}

/** A box that is being dragged round things. */
export function boxMark(from: Point, to: Point): Mark {
  return { kind: "polygon", points: rectangle({ from, to }), ink: "accent", filled: true };
}
