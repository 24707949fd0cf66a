import { z } from "zod";
import { nameSchema } from "../map/scene";
import { type Space, spaceSchema } from "../map/units";

export const PARTY = "party";
export const NEUTRAL = "neutral";

/** All that the map rules read from a token. */
export interface Piece {
  readonly id: string;
  readonly at: Space;
  readonly side: string;
  readonly size: number;
  /** In spaces, above the ground under it. */
  readonly elevation: number;
  /** In feet, in a game whose sheets give one. It takes the place of the usual rate. */
  readonly speed?: number;
  readonly rateBonus: number;
  readonly small: boolean;
  readonly heavyArmor: boolean;
  readonly flying: boolean;
  readonly down: boolean;
  readonly hidden: boolean;
}

export const PIECE_DEFAULTS = {
  size: 1,
  elevation: 0,
  rateBonus: 0,
  small: false,
  heavyArmor: false,
  flying: false,
  down: false,
  hidden: false,
} as const;

export const pieceFields = {
  at: spaceSchema,
  side: nameSchema,
  size: z.int().min(1).max(10),
  elevation: z.int().min(-1000).max(1000),
  rateBonus: z.int().min(-100).max(100),
  small: z.boolean(),
  heavyArmor: z.boolean(),
  flying: z.boolean(),
  down: z.boolean(),
  hidden: z.boolean(),
};
