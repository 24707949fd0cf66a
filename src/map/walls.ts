import { type Box, boxBetween, grown } from "./box";
import type { Wall, WallKind } from "./scene";

export interface WallEffects {
  readonly stopsMovement: boolean;
  readonly stopsAttacks: boolean;
  /** Light and areas go where sight goes. */
  readonly stopsSight: boolean;
  /** The penalty for attacking through it; 0 if it gives no cover. */
  readonly cover: number;
}

const SOLID: WallEffects = { stopsMovement: true, stopsAttacks: true, stopsSight: true, cover: 0 };
const OPEN: WallEffects = { stopsMovement: false, stopsAttacks: false, stopsSight: false, cover: 0 };

const EFFECTS: Record<WallKind, WallEffects> = {
  wall: SOLID,
  door: SOLID,
  "secret-door": SOLID,
  window: { ...OPEN, stopsMovement: true, cover: 1 },
  fence: { ...OPEN, cover: 1 },
  curtain: { ...SOLID, stopsMovement: false },
  barrier: { ...OPEN, stopsMovement: true },
};

export function canOpen(wall: Wall): boolean {
  return wall.kind === "door" || wall.kind === "secret-door" || wall.kind === "window";
}

export function wallEffects(wall: Wall): WallEffects {
  if (wall.open && canOpen(wall)) return OPEN;
  const effects = EFFECTS[wall.kind];
  return effects.cover && wall.cover ? { ...effects, cover: wall.cover } : effects;
}

/** With a space to spare on every side. */
export function boxOfWall({ from, to }: Wall): Box {
  return grown(boxBetween(from, to), 1);
}
