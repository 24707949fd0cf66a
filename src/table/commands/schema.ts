import { z } from "zod";
import { SCENE_LIMITS } from "../../map/limits";
import { gridSpecSchema, nameSchema, pictureSchema } from "../../map/scene";
import { idSchema, pointSchema, spaceSchema } from "../../map/units";
import { choicesSchema, overridesSchema } from "../../rules/fields";
import { pieceFields } from "../../tokens/piece";
import { bundleSchema } from "../bundles/bundle";
import { TABLE_LIMITS } from "../limits";
import { pageSchema, pageTextSchema, seatsSchema } from "../pages/page";
import {
  actionIdSchema,
  conditionSchema,
  gameTextSchema,
  lookSchema,
  nextRollSchema,
  profileSchema,
  sheetSchema,
  tableOptionsSchema,
  targetOverridesSchema,
  templateSchema,
} from "../records/play";
import { scenePlanSchema } from "../records/scene-plan";
import { fogCommandSchemas } from "../sight/fog/strokes";

const command = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });

const ids = z.array(idSchema).min(1).max(SCENE_LIMITS.tokens);
const perTarget = z.array(targetOverridesSchema).max(SCENE_LIMITS.tokens).optional();
/** A die rolled by hand, in place of the server's first d20. */
const d20 = z.int().min(1).max(20).optional();

/** The turn that its sender saw, in which alone it counts; `null` for outside any encounter. */
const during = z.object({ encounter: idSchema, round: z.int(), turn: idSchema.optional() }).nullable().optional();
export type During = z.infer<typeof during>;

export const commandSchema = z.discriminatedUnion("type", [
  /** `path` is every space after `from` (on a gridless scene, every waypoint). Empty, it changes only height. */
  command("move", {
    token: idSchema,
    from: spaceSchema,
    path: z.array(spaceSchema).max(TABLE_LIMITS.pathLength, `A move is at most ${TABLE_LIMITS.pathLength} steps`),
    elevation: pieceFields.elevation.optional(),
    /** A GM's move stops short of whatever a player's would. */
    asPlayer: z.boolean().optional(),
    during,
  }),
  /** The GM puts tokens anywhere, at no cost. With `fall`, height lost calls for the game's fall. */
  command("place-tokens", {
    places: z
      .array(z.object({ token: idSchema, at: spaceSchema, elevation: pieceFields.elevation.optional() }))
      .max(SCENE_LIMITS.tokens),
    fall: z.boolean().optional(),
  }),
  /** `stairs` is the end that the token stands on. */
  command("take-stairs", { token: idSchema, stairs: idSchema, during }),
  /** A player is shown the scene of this character of theirs. */
  command("watch-character", { character: idSchema }),
  /** A player may only set `open`. */
  command("set-door", {
    door: idSchema,
    open: z.boolean().optional(),
    locked: z.boolean().optional(),
    revealed: z.boolean().optional(),
    during,
  }),
  /** An area takes `aim`, and a single attack `target`. `overrides` and `perTarget` are the GM's. */
  command("act", {
    token: idSchema,
    action: actionIdSchema,
    choices: choicesSchema,
    target: idSchema.optional(),
    aim: pointSchema.optional(),
    /** The prompt that offers it, which also names its target. */
    reaction: idSchema.optional(),
    overrides: overridesSchema.optional(),
    perTarget,
    d20,
    during,
  }),
  /** Replaces what the GM has set for a token's next roll. Its player is shown `overrides`, and not `perTarget`. */
  command("set-next-roll", { token: idSchema, ...nextRollSchema.shape, perTarget }),
  /** Prompts each character's player; rolls at once for a character with none, or with `now`. */
  command("call-check", {
    characters: ids,
    action: actionIdSchema,
    choices: choicesSchema,
    now: z.boolean().optional(),
  }),
  /** `choices` fills in only what the call left open. */
  command("answer-prompt", { prompt: idSchema, choices: choicesSchema, overrides: overridesSchema.optional(), d20 }),
  command("adjust-prompt", { prompt: idSchema, choices: choicesSchema, overrides: overridesSchema }),
  command("dismiss-prompt", { prompt: idSchema }),

  /** Without `tokens`: the party, and every standing token of another side that it sees (or all, if it sees none). */
  command("start-encounter", { scene: idSchema, tokens: ids.optional(), reveal: z.boolean().optional() }),
  command("end-encounter", { scene: idSchema, encounter: idSchema.optional() }),
  command("next-turn", { scene: idSchema, during }),
  /** The next token goes first, and this one keeps what is left of its turn. */
  command("delay-turn", { scene: idSchema, during }),
  /** A rewind to just before the present turn began. */
  command("previous-turn", { scene: idSchema, during }),
  command("join-encounter", { tokens: ids }),
  command("leave-encounter", { tokens: ids }),
  command("reorder-turn", { token: idSchema, index: z.int().min(0) }),
  /** Tokens that are given one number act one after another. */
  command("set-initiative", {
    entries: z
      .array(z.object({ token: idSchema, initiative: z.number().min(-9999).max(9999) }))
      .min(1)
      .max(SCENE_LIMITS.tokens),
  }),
  /** Without `resting`, a rest is the party's. */
  command("pass-time", { scene: idSchema, moment: z.enum(["round-end", "rest", "day"]), resting: ids.optional() }),
  /** A player may give and take those of their own characters. */
  command("add-condition", { characters: ids, condition: conditionSchema }),
  command("remove-condition", { characters: ids, name: nameSchema }),
  /** `amount` is a number or a roll, made once for all. `choices` are the other fields of the game's check of that name. */
  command("change-health", {
    characters: ids,
    kind: z.enum(["harm", "heal"]),
    amount: z.string().max(200),
    choices: choicesSchema.optional(),
  }),
  /** Writes a number over one of a sheet's bars or, if `relative`, adds it. */
  command("change-track", { character: idSchema, track: z.string().max(64), value: z.int(), relative: z.boolean() }),

  /** Each lands on the free space nearest to `at`. Names that clash on the scene are numbered. Answers with `ids`. */
  command("add-tokens", {
    scene: idSchema,
    tokens: z
      .array(
        z.object({
          at: spaceSchema,
          hidden: z.boolean().optional(),
          elevation: pieceFields.elevation.optional(),
          readyMade: z.string().max(64).optional(),
          profile: profileSchema.partial(),
        }),
      )
      .min(1)
      .max(200, "At most 200 tokens can be added at once"),
  }),
  /** A player may change the name, look, torch and sheet of their own. `seat: null` frees a character. */
  command("edit-characters", {
    characters: ids,
    patch: profileSchema.partial(),
    hidden: z.boolean().optional(),
    seat: idSchema.nullable().optional(),
  }),
  /** A hero's character outlives its token. */
  command("remove-tokens", { tokens: ids }),
  command("delete-character", { character: idSchema }),
  command("claim-character", { character: idSchema }),
  /** A player's new character, placed near the party. */
  command("create-character", {
    name: nameSchema,
    look: lookSchema,
    sheet: sheetSchema.optional(),
    readyMade: z.string().max(64).optional(),
  }),
  /** Rolls a character's scores, once; the GM may roll them again. */
  command("roll-sheet", { character: idSchema }),
  command("save-to-library", { characters: ids }),
  /** A profile that the library already has is passed over. */
  command("add-to-library", {
    profiles: z
      .array(profileSchema.partial())
      .min(1)
      .max(TABLE_LIMITS.library, `A library holds at most ${TABLE_LIMITS.library} entries`),
  }),
  command("remove-from-library", { entry: idSchema }),

  /** A table's first real scene becomes the stage, if only GMs are seated. Answers with the scene's id in `ids`. */
  command("add-scene", { plan: scenePlanSchema, stage: z.boolean().optional() }),
  /**
   * Adds a copy of what a bundle holds, with fresh ids, and answers with its id. A GM's character or prop goes on `scene`, near
   * `at`. A player may bring a character, which is judged as a new one.
   */
  command("add-bundle", { bundle: bundleSchema, scene: idSchema.optional(), at: spaceSchema.optional() }),
  command("delete-scene", { scene: idSchema }),
  /** A new grid or picture. Walls, lights, notes and tokens keep their places on the picture. */
  command("regrid-scene", { scene: idSchema, grid: gridSpecSchema, picture: pictureSchema.optional() }),
  /** Without `characters`, the whole party goes and the scene becomes the stage. */
  command("send-to-scene", { scene: idSchema, characters: ids.optional(), at: spaceSchema.optional() }),
  command("lock-sketch", { scene: idSchema, locked: z.boolean() }),
  command("add-template", { template: templateSchema.omit({ seat: true }) }),
  command("remove-template", { template: idSchema }),
  command("attach-template", { template: idSchema, token: idSchema.nullable() }),
  /** A light on the map becomes a token's own, and back. */
  command("carry-light", { token: idSchema, light: idSchema }),
  command("drop-light", { token: idSchema }),
  command("set-zone", { zone: idSchema, sprung: z.boolean().optional(), shown: z.boolean().optional() }),
  ...fogCommandSchemas,

  /** Its sender chooses its id, and so can write it before the answer comes. Only a GM may `pin` it. */
  command("add-page", {
    page: idSchema,
    ...pageSchema.pick({ title: true, folder: true }).partial().shape,
    text: pageTextSchema.shape.text.optional(),
    pin: z.object({ scene: idSchema, at: pointSchema }).optional(),
  }),
  /** `seats` changes only the seats that it names. */
  command("edit-page", {
    page: idSchema,
    ...pageSchema.pick({ title: true, folder: true, everyone: true, seats: true }).partial().shape,
  }),
  command("delete-page", { page: idSchema }),
  /** They may read it from then on. To nobody, it stops the showing. */
  command("show-page", { page: idSchema, to: seatsSchema }),

  command("chat", {
    text: z.string().max(TABLE_LIMITS.chatLength, `A message holds at most ${TABLE_LIMITS.chatLength} characters`),
    /** Makes `text` a whisper to these seats and, with `gm`, to every GM. */
    to: z.object({ gm: z.boolean(), seats: z.array(idSchema).max(TABLE_LIMITS.seats) }).optional(),
  }),
  /** Each game keeps its own sheets. `gameFile` is a file's text: with the id of the game in play, it changes the rules. */
  command("configure", {
    name: nameSchema.optional(),
    game: z.string().max(64).optional(),
    gameFile: gameTextSchema.optional(),
    /** The game that the sender saw. If the table has another by now, the command is refused. */
    gameVersion: z.string().max(64).optional(),
    gameOptions: choicesSchema.optional(),
    options: tableOptionsSchema.partial().optional(),
    paused: z.boolean().optional(),
  }),
  command("rename-seat", { seat: idSchema, name: nameSchema }),
  command("remove-seat", { seat: idSchema }),
  /** Redo is the undo of an undo. With `through`, a GM takes back all play from the one command to the other. */
  command("undo", { command: idSchema, through: idSchema.optional() }),
  /**
   * To just after the log line with this `order`, or with `including`, just before it. `scene` says whose play, if the
   * line doesn't. With `ask`, nothing is done, and the answer lists what would be taken back.
   */
  command("rewind", {
    line: z.int().min(0),
    scene: idSchema.optional(),
    including: z.boolean().optional(),
    ask: z.boolean().optional(),
  }),
]);

export type Command = z.infer<typeof commandSchema>;
export type CommandOf<Type extends Command["type"]> = Extract<Command, { type: Type }>;
