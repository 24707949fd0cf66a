import { z } from "zod";
import { nameSchema } from "../../map/scene";
import { MB } from "../../numbers";

/** `docs/reference/limits.md` states these. The rows and text of one monster together fit on a sheet. */
export const STAT_BLOCK_LIMITS = {
  bytes: 8 * MB,
  monsters: 1_000,
  attacks: 12,
  effects: 10,
  traits: 40,
  traitLength: 2_000,
  keptText: 9_000,
} as const;

export const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"] as const;
export type Ability = (typeof ABILITIES)[number];

export const SIZES = ["tiny", "small", "medium", "large", "huge", "gargantuan"] as const;

const words = (text: string): [string, ...string[]] => text.split(" ") as [string, ...string[]];

export const DAMAGE_TYPES = words(
  "bludgeoning piercing slashing acid cold fire force lightning necrotic poison psychic radiant thunder",
);
export const CONDITIONS = words(
  "blinded charmed deafened frightened grappled incapacitated paralyzed petrified poisoned prone restrained stunned unconscious",
);
export const SKILLS = words(
  "acrobatics animal_handling arcana athletics deception history insight intimidation investigation medicine nature perception performance persuasion religion sleight_of_hand stealth survival",
);

const bonus = z.int().min(-20).max(40);
const speed = z.int().min(0).max(500);
const feet = z.int().min(0).max(1_000);
const dc = z.int().min(1).max(40);
const roll = z.string().max(80);
const line = z.string().max(400);
const ability = z.enum(ABILITIES);
const damageType = z.enum(DAMAGE_TYPES).optional();
/** `pinned` is restrained for as long as it is grappled. */
const condition = z.enum([...CONDITIONS, "pinned"]).optional();
const rounds = z.int().min(1).max(1_000).optional();

const usageSchema = z.object({
  takes: z.enum(["action", "bonus", "legendary", "free"]).optional(),
  /** How many legendary actions. */
  costs: z.int().min(1).max(9).optional(),
  /** The least roll of a d6 that brings it back. */
  recharge: z.int().min(1).max(6).optional(),
  uses: z.int().min(1).max(99).optional(),
  per: z.enum(["short", "long"]).optional(),
});
export type Usage = z.infer<typeof usageSchema>;

const attackSchema = z.object({
  name: nameSchema,
  toHit: bonus,
  damage: z.union([roll, z.int().min(0).transform(String)]),
  type: damageType,
  reach: z.int().min(0).max(100).optional(),
  range: feet.optional(),
  longRange: feet.optional(),
  magical: z.boolean().optional(),
  /** The most times that it is made in one multiattack. */
  perAction: z.int().min(1).max(20).optional(),
  extra: roll.optional(),
  extraType: damageType,
  condition,
  rounds,
  save: ability.optional(),
  dc: dc.optional(),
  ...usageSchema.shape,
});
export type Attack = z.infer<typeof attackSchema>;

const effectSchema = z.object({
  name: nameSchema,
  save: ability,
  dc,
  damage: roll.optional(),
  type: damageType,
  onSave: z.enum(["half", "none"]).optional(),
  shape: z.enum(["target", "radius", "cone", "line"]).optional(),
  feet: feet.min(5).optional(),
  range: feet.optional(),
  condition,
  rounds,
  ...usageSchema.shape,
});
export type SaveEffect = z.infer<typeof effectSchema>;

const cureSchema = z.object({ name: nameSchema, healing: roll, ...usageSchema.shape });
export type Cure = z.infer<typeof cureSchema>;

const traitSchema = z.object({ name: nameSchema, text: z.string().max(STAT_BLOCK_LIMITS.traitLength) });
export type Trait = z.infer<typeof traitSchema>;

/** One monster's numbers, as `sightline inspect` prints them and a scenario takes them. Lengths are in feet. */
export const statsSchema = z.object({
  name: nameSchema,
  ac: z.int().min(0).max(99),
  hp: z.int().min(1).max(9_999),
  speed: speed.default(30),
  initiative: z.int().min(-999).max(999).default(0),
  attacks: z.array(attackSchema).max(STAT_BLOCK_LIMITS.attacks).default([]),
  attacksPerAction: z.int().min(1).max(20).optional(),
  legendaryActions: z.int().min(1).max(9).optional(),
  size: z.enum(SIZES).optional(),
  /** Such as "Large giant, chaotic evil". */
  kind: line.optional(),
  challenge: line.optional(),
  fly: speed.optional(),
  swim: speed.optional(),
  climb: speed.optional(),
  burrow: speed.optional(),
  senses: line.optional(),
  /** How far it perceives in the dark, by any sense. */
  darkvision: feet.optional(),
  abilities: z.partialRecord(ability, z.int().min(1).max(30)).optional(),
  saves: z.partialRecord(ability, bonus).optional(),
  skills: z.partialRecord(z.enum(SKILLS), bonus).optional(),
  resistances: z.array(z.string().max(30)).max(50).optional(),
  immunities: z.array(z.string().max(30)).max(50).optional(),
  vulnerabilities: z.array(z.string().max(30)).max(50).optional(),
  effects: z.array(effectSchema).max(STAT_BLOCK_LIMITS.effects).optional(),
  cures: z.array(cureSchema).max(2).optional(),
  /** What the numbers don't wholly say, kept as its text. */
  traits: z.array(traitSchema).max(STAT_BLOCK_LIMITS.traits).optional(),
});
export type Stats = z.infer<typeof statsSchema>;

export function modifierOf(score: number): number {
  return Math.floor((score - 10) / 2);
}
