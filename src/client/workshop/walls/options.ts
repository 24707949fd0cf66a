import type { StoreApi } from "zustand/vanilla";
import type { WallKind } from "../../../map/scene";
import type { Segment } from "../../../map/segments";
import type { Point } from "../../../map/units";
import type { Proposal } from "../../../tracing/tracer";

export type WallMode = "line" | "room" | "circle" | "freehand" | "door" | "edit" | "review";

/** A proposal, and what the GM has said of it. Nothing of it is in the scene until it is accepted. */
export interface Review {
  /** The latest, if one has come yet. */
  readonly proposal?: Proposal;
  /** From 0 to 1, while the next is on its way. */
  readonly progress?: number;
  readonly struck: readonly Segment[];
  readonly doors: readonly Segment[];
}

interface ChainPoint {
  readonly at: Point;
  /** The wall that led here, if the click made one. */
  readonly wall?: string;
}

export interface WallOptions {
  readonly mode: WallMode;
  /** What lines, rooms and circles are made of. */
  readonly kind: WallKind;
  /** What the door mode cuts. */
  readonly opening: WallKind;
  /** Ends snap to other walls either way. */
  readonly snapToGrid: boolean;
  /** Wall ids, some of which may since have been deleted. */
  readonly selection: readonly string[];
  /** The clicks of a chain that is waiting for its next. */
  readonly chain: readonly ChainPoint[];
  /** Freehand strokes that are being fitted to the picture. */
  readonly strokes: readonly (readonly Point[])[];
  readonly review?: Review;
  /** Whether a drag over a proposal strikes walls out, rather than drawing one. */
  readonly striking: boolean;
}

export type WallStore = StoreApi<WallOptions>;
