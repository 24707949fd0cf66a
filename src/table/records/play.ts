import { z } from "zod";
import { isObject } from "../../collections";
import { SCENE_LIMITS } from "../../map/limits";
import { DIAGONALS } from "../../map/rules";
import { FOG_STARTS, nameSchema } from "../../map/scene";
import { colorSchema, idSchema, pointSchema, spaceSchema } from "../../map/units";
import { isPlainJson, shortRecord } from "../../parsing";
import { choicesSchema, overridesSchema, type Sheet } from "../../rules/fields";
import { FILE_LIMITS } from "../../rules/file/limits";
import { pieceFields } from "../../tokens/piece";
import { TABLE_LIMITS } from "../limits";
import { pageSchema, pageTextSchema } from "../pages/page";

/** The id of the only record in a collection of one. */
export const ONLY = "only";

export const tableOptionsSchema = z.object({
  /** For rates, turns and bands. */
  enforcement: z.enum(["enforce", "warn", "off"]),
  stopOnSighting: z.boolean(),
  /** Whether players get monsters' sheets, and with them the chance to hit. */
  showNumbers: z.boolean(),
  /** `feet` keeps a band's length in feet, 5 to each of its spaces, on maps of another scale. */
  bandsIn: z.enum(["spaces", "feet"]),
  /** Absent, as the game has them. */
  diagonals: z.enum(DIAGONALS).optional(),
  /** Whether a player may type in a d20 rolled by hand. A GM always may. */
  physicalDice: z.boolean(),
  organizedSides: z.array(nameSchema).max(50),
});
export type TableOptions = z.infer<typeof tableOptionsSchema>;

export const gameTextSchema = z
  .string()
  .max(FILE_LIMITS.characters, `A game file holds at most ${FILE_LIMITS.characters.toLocaleString("en")} characters`);

/** `rules` and `monsters` are `text` as JSON, so that a browser reads no YAML. Players are sent only `rules`. */
const storedFileSchema = z.object({
  text: gameTextSchema.optional(),
  rules: z.string(),
  monsters: z.string().optional(),
});

export const settingsSchema = z.object({
  name: nameSchema,
  game: z.string().max(64),
  gameFile: storedFileSchema.optional(),
  /** The table's own files that it played before, the latest first. */
  otherGameFiles: z
    .array(z.object({ id: z.string().max(64), text: gameTextSchema }))
    .max(TABLE_LIMITS.otherGameFiles)
    .optional(),
  gameOptions: choicesSchema,
  /** The options of the games played before, by the game's id. */
  otherGameOptions: shortRecord(z.string().max(64), choicesSchema).optional(),
  options: tableOptionsSchema,
  paused: z.boolean(),
  /** The scene that players see, unless their character stands on another. */
  stage: idSchema.optional(),
});
export type Settings = z.infer<typeof settingsSchema>;

export const seatSchema = z.object({
  id: idSchema,
  name: nameSchema,
  role: z.enum(["gm", "player", "display"]),
  color: colorSchema,
  /** Of a player's several characters, the one whose scene they are shown. */
  watching: idSchema.optional(),
});
export type Seat = z.infer<typeof seatSchema>;

export const sheetSchema = z
  .custom<Sheet>((sheet) => isObject(sheet) && isPlainJson(sheet), "A sheet is keys and plain values in { }")
  .refine(
    (sheet) => JSON.stringify(sheet).length <= TABLE_LIMITS.sheetBytes,
    `A sheet holds at most ${TABLE_LIMITS.sheetBytes} characters`,
  );

export const conditionSchema = z.object({ name: nameSchema, rounds: z.int().min(1).max(10_000).optional() });

const sourceSchema = z.object({ id: idSchema, feet: z.number(), while: nameSchema.optional() });

/** With neither, a token shows its initials. */
export const lookSchema = z.object({ icon: z.string().max(80).optional(), picture: idSchema.optional() });
export type Look = z.infer<typeof lookSchema>;

const senseRange = z.number().min(0).max(100);

/** How a character fights when its turns are chosen for it. */
export const TEMPERS = ["charge", "skirmish", "guard", "flee"] as const;
export type Temper = (typeof TEMPERS)[number];

/** All that makes a character, apart from who plays it and where it stands. The library holds these. */
export const profileSchema = z.object({
  name: nameSchema,
  /** What players call a monster, in place of its name. Blank is none. */
  alias: z.string().max(SCENE_LIMITS.nameLength).optional(),
  /** A player character: free for a player to take while it has no seat. */
  hero: z.boolean(),
  side: pieceFields.side,
  size: pieceFields.size,
  look: lookSchema,
  rateBonus: pieceFields.rateBonus,
  small: z.boolean(),
  heavyArmor: z.boolean(),
  flying: z.boolean(),
  /** Set by the GM; a sheet can put its character down too. */
  down: z.boolean(),
  /** Radii in spaces, 0 for none. */
  torch: senseRange,
  darkvision: senseRange,
  torchColor: colorSchema.optional(),
  /** Absent, or `usual`, it follows from its attacks. */
  temper: z.enum([...TEMPERS, "usual"]).optional(),
  conditions: z.array(conditionSchema).max(TABLE_LIMITS.conditions),
  sheet: sheetSchema,
  /** Its sheets in the games played before, by the game's id. */
  otherSheets: shortRecord(z.string().max(64), sheetSchema).optional(),
});
export type Profile = z.infer<typeof profileSchema>;

export const characterSchema = profileSchema.extend({
  id: idSchema,
  seat: idSchema.optional(),
  conditions: z.array(conditionSchema.extend({ source: sourceSchema.optional() })).max(TABLE_LIMITS.conditions),
});
export type Character = z.infer<typeof characterSchema>;

/** What a token has used of its current turn. */
export const budgetSchema = z.object({
  spent: z.number(),
  steps: z.number(),
  diagonals: z.int().optional(),
  actions: z.int(),
  /** Of a game's other budgets, less what has been granted. */
  used: shortRecord(z.string().max(64), z.int()).optional(),
});
export type Budget = z.infer<typeof budgetSchema>;
export const FRESH_BUDGET: Budget = { spent: 0, steps: 0, actions: 1 };

export const actionIdSchema = z.string().max(64);

/** What the GM has set for a token's next roll. Any roll takes the GM's own modifier; only `action` takes the rest. */
export const nextRollSchema = z.object({
  action: actionIdSchema.optional(),
  choices: choicesSchema,
  overrides: overridesSchema,
});
export type NextRoll = z.infer<typeof nextRollSchema>;

/** The GM's changes to a roll that count against one target alone: its defence, or its range in an area. */
export const targetOverridesSchema = z.object({ target: idSchema, overrides: overridesSchema });
export type TargetOverrides = z.infer<typeof targetOverridesSchema>;

/** The target's side of the next roll of the token `by`. It is kept on the target, so that it is as secret as its numbers. */
const nextDefenceSchema = z.object({ by: idSchema, overrides: overridesSchema, action: actionIdSchema });
export type NextDefence = z.infer<typeof nextDefenceSchema>;

/** Where a character stands. A character has at most one token, and the two share an id. */
export const tokenSchema = z.object({
  id: idSchema,
  scene: idSchema,
  at: spaceSchema,
  elevation: pieceFields.elevation,
  hidden: z.boolean(),
  budget: budgetSchema,
  nextRoll: nextRollSchema.optional(),
  nextDefences: z.array(nextDefenceSchema).optional(),
  /** Made by its player during this encounter, and yet to act, so its build may still change. */
  newcomer: z.literal(true).optional(),
  /** The end of its latest move, whole and as far as the party saw it, for the board to glide along. */
  trail: z.object({ whole: z.array(spaceSchema), seen: z.array(spaceSchema) }).optional(),
});
export type Token = z.infer<typeof tokenSchema>;

/** Keyed by the wall's id. A revealed secret door is a door. */
export const doorSchema = z.object({ scene: idSchema, open: z.boolean(), locked: z.boolean(), revealed: z.boolean() });
export type Door = z.infer<typeof doorSchema>;

/** Where in the order a round is counted off something timed that `token` is under. */
const durationSchema = z.object({
  token: idSchema,
  name: z.string(),
  rounds: z.int().min(1),
  /** Just before this token's place; absent, at the round's end. */
  before: idSchema.optional(),
  /** The round in which it began, or was last counted. */
  counted: z.int(),
});
export type Duration = z.infer<typeof durationSchema>;

const orderEntrySchema = z.object({
  token: idSchema,
  initiative: z.number(),
  /** Its initiative bonus, which breaks ties. */
  bonus: z.number().optional(),
  /** The latest round in which its turn began, 0 before its first. */
  lastTurn: z.int(),
  /** Whether its place has yet to come up in this round. */
  waiting: z.boolean(),
});

/** Keyed by the scene's id. One that spans several is kept under each. */
export const encounterSchema = z.object({
  /** Tells it from the scene's earlier and later encounters. */
  id: idSchema,
  scene: idSchema,
  round: z.int().min(1),
  /** Whose turn it is. */
  turn: idSchema.optional(),
  order: z.array(orderEntrySchema).max(SCENE_LIMITS.tokens),
  durations: z.array(durationSchema),
  /** Those taken out of the order, so that one who is put back gets no second turn. */
  left: z.array(orderEntrySchema.pick({ token: true, lastTurn: true })).optional(),
});
export type Encounter = z.infer<typeof encounterSchema>;

/** A check that waits for a character's player to roll it, or a reaction that is on offer. */
export const promptSchema = z.object({
  character: idSchema,
  action: actionIdSchema,
  choices: choicesSchema,
  overrides: overridesSchema.optional(),
  /** The zone that asked for it, whose effects follow. Players aren't told. */
  zone: idSchema.optional(),
  /** Of any condition that it brings. */
  source: sourceSchema.optional(),
  /** Any one of `actions` may be taken against the target, as it stood at `place`. */
  reaction: z
    .object({
      label: nameSchema,
      target: idSchema,
      actions: z.array(actionIdSchema),
      place: z.object({ at: spaceSchema, elevation: pieceFields.elevation, scene: idSchema.optional() }).optional(),
      /** The turn in which it was made is over. */
      late: z.literal(true).optional(),
    })
    .optional(),
});
export type Prompt = z.infer<typeof promptSchema>;

/** An area left on the map. A radius lies round `origin`; a line or cone runs from it towards `aim`. */
export const templateSchema = z.object({
  scene: idSchema,
  seat: idSchema,
  shape: z.enum(["radius", "line", "cone"]),
  feet: z.number().min(0.1).max(1e9),
  origin: spaceSchema,
  aim: pointSchema,
  /** The token that it follows. */
  token: idSchema.optional(),
});
export type Template = z.infer<typeof templateSchema>;

/** Keyed by the scene's id. */
export const sceneStateSchema = z.object({ scene: idSchema, fog: z.enum(FOG_STARTS), sketchLocked: z.boolean() });
export type SceneState = z.infer<typeof sceneStateSchema>;

/** Keyed by the zone's id. */
const zoneStateSchema = z.object({ scene: idSchema, sprung: z.boolean(), shown: z.boolean() });
export type ZoneState = z.infer<typeof zoneStateSchema>;

/** What only commands change. */
export const playSchemas = {
  settings: settingsSchema,
  seats: seatSchema,
  characters: characterSchema,
  tokens: tokenSchema,
  library: profileSchema,
  doors: doorSchema,
  encounters: encounterSchema,
  prompts: promptSchema,
  templates: templateSchema,
  sceneStates: sceneStateSchema,
  zoneStates: zoneStateSchema,
  pages: pageSchema,
  /** Also changed by typing in the page. */
  pageTexts: pageTextSchema,
  /** When players last learnt something that can't be taken back: a die's face, or a new token. */
  revelations: z.object({ at: z.number() }),
};

export type PlayRecords = { [Name in keyof typeof playSchemas]: z.infer<(typeof playSchemas)[Name]> };
