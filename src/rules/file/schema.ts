import { z } from "zod";
import { FILE_LIMITS } from "./limits";

const name = z
  .string()
  .regex(/^[a-z][a-z0-9_]{0,39}$/, "A name is small letters, digits and _, and starts with a letter");
const label = z.string().trim().min(1).max(80);
const prose = z.string().max(2000);
const whole = z.int().min(-999_999_999).max(999_999_999);
const formula = z.union([z.string(), z.number(), z.boolean()]).describe("A formula, a number, or true or false.");
const icon = z.string().regex(/^[a-z0-9-]{1,80}$/, "An icon is a name from game-icons.net, such as wolf-head");

function named<Value extends z.ZodType>(key: z.ZodString, value: Value, most: number): z.ZodRecord<z.ZodString, Value> {
  return z.record(key, value).refine((all) => Object.keys(all).length <= most, `At most ${most} are allowed here`);
}

const formulas = named(name, formula, 20);
const rows = named(label, formula, 20).describe("Rows that are added up, each a label and a formula.");
const refusals = named(z.string().max(200), formula, 20).describe("Each is a message, and the test that brings it.");
const names = z.union([name, z.array(name).max(20)]);
const tags = z.union([name, z.array(name).max(20), formulas]).describe("Tags, or tags each with a test.");

const option = z.union([z.string().min(1).max(80), z.number()]);
const choices = z.union([z.array(option).min(1).max(100), named(z.string().max(80), label, 100)]);
const shownWith = named(name, z.union([option, z.literal(""), z.boolean(), z.array(option).max(100)]), 1);

const fieldKeys = {
  number: whole,
  flag: z.boolean(),
  text: z.string().max(80),
  notes: prose,
  dice: z.union([z.string().max(80), whole]),
  choice: choices,
  formula,
  track: formula.describe("A number that runs from 0 to this."),
  pick: name.describe("A row of this list."),
  label,
  hint: z.string().max(200),
  min: whole,
  max: whole,
  step: z.int().min(1).max(1000),
  start: option,
  gm: z.boolean().describe("Only the GM changes it."),
  build: z.boolean().describe("A player can't change it during an encounter."),
  roller: z.boolean().describe("In a called check, whoever rolls chooses it."),
  hidden: z.boolean(),
  bar: formula.describe("Whether a track is shown with its token."),
  public: z.boolean().describe("Players see this track on a monster too."),
  only: shownWith,
  unless: shownWith,
};
const shortField = [z.string(), whole, z.boolean(), z.array(option).min(1).max(100)] as const;
const fields = named(name, z.union([...shortField, z.strictObject(fieldKeys).partial()]), 40);
const longField = z
  .strictObject({ ...fieldKeys, list: fields, noun: label, most: z.int().min(1).max(FILE_LIMITS.rows) })
  .partial();
const sheetField = z.union([...shortField, longField]);

const effect = z
  .strictObject({
    each: z.string().max(90).describe("A list, or: NAME in LIST."),
    if: formula,
    to: z.enum(["me", "target"]),
    harm: formula,
    heal: formula,
    set: named(z.string().max(90), formula, 20),
    change: named(z.string().max(90), formula, 20),
    add: z.string(),
    rounds: formula,
    while: name.describe("It lasts only while whoever added it is under this condition."),
    remove: z.string(),
    spend: formulas,
    grant: formulas,
    push: formula,
    ask: name,
    with: formulas,
    offer: name,
    label,
    say: z.string().max(200),
  })
  .partial();
const effects = z.array(effect).max(30);

const result = z.strictObject({ when: formula, success: z.boolean(), do: effects }).partial().nullable();

const action = z
  .strictObject({
    each: z.string().max(90),
    label,
    title: label.describe("What the log calls it."),
    verb: z.string().max(20),
    when: formula,
    called: z.boolean().describe("The GM, a zone or an effect can ask it of anyone."),
    gm: z.boolean().describe("It is taken only when it is called for."),
    offered: z.boolean().describe("It is taken only when an effect offers it."),
    menu: z.boolean(),
    deliberate: formula,
    off_turn: formula.describe("In an encounter, it is taken only in the turns of others."),
    range: formula.describe("melee, short, long, or a number of feet."),
    area: z.strictObject({ shape: z.string(), feet: formula }),
    self: z.boolean(),
    ask: fields,
    let: formulas,
    cost: z.union([name, formulas]),
    refuse: refusals,
    tags,
    target_tags: tags,
    roll: rows,
    advantage: rows,
    disadvantage: rows,
    against: rows,
    amount: rows,
    results: named(label.regex(/\D/, "A result's name can't be a bare number"), result, 10),
    do: effects,
  })
  .partial();

const condition = z
  .strictObject({
    label,
    icon,
    hint: z.string().max(200),
    while: formula,
    includes: names,
    acts: z.boolean(),
    readies: z.boolean(),
    holds: z.boolean().describe("It ends when its source can't act, or is out of reach."),
    repels: z
      .boolean()
      .describe("Its bearer can't move nearer to its source. It changes an action only in that one's sight."),
    speed: formula.describe("What its move is multiplied by."),
    rate: formula.describe("Spaces added to its move."),
    modifier: formulas,
    advantage: tags,
    disadvantage: tags,
    gives_advantage: tags,
    gives_disadvantage: tags,
    ends_after: names,
  })
  .partial();

const readyMade = z
  .strictObject({
    about: label,
    icon,
    size: z.int().min(1).max(10),
    flying: z.boolean(),
    darkvision: z.number().min(0).max(100).describe("In spaces."),
    sheet: z.record(z.string(), z.json()),
  })
  .partial();

export const TRIGGERS = [
  "encounter_start",
  "encounter_end",
  "turn_start",
  "move",
  "turn_end",
  "round_end",
  "rest",
  "day",
  "harmed",
  "down",
  "foe_leaves_reach",
] as const;

export const gameFileSchema = z.strictObject({
  format: z.literal(1, 'This Sightline reads format 1, so the file must say "format: 1"'),
  id: z.string().regex(/^[a-z][a-z0-9-]{0,39}$/, "An id is small letters, digits and -, and starts with a letter"),
  name: label,
  about: z.string().max(200).optional(),
  credits: prose.optional(),
  licence: prose.optional(),
  options: fields.optional(),
  map: z
    .strictObject({
      speed: formula.describe("In feet, in place of the usual rate."),
      rate: formula.describe("Spaces added to the rate."),
      small: formula,
      heavy_armor: formula,
      reach: formula.describe("In feet, for foe_leaves_reach."),
      diagonals: z.enum(["one", "alternating", "two"]),
      lines_blocked_by: z.enum(["enemies", "nobody"]),
      tokens_give_cover: z.boolean(),
      paths_blocked_by: z.enum(["enemies", "nobody"]),
      enforcement: z.enum(["enforce", "warn", "off"]),
    })
    .partial()
    .optional(),
  tables: named(name, named(z.string().max(80), z.union([z.string().max(80), z.number()]), 100), 30).optional(),
  sheet: named(label, named(name, sheetField, 100), 30),
  build: z
    .strictObject({ points: named(label, z.strictObject({ spent: formula, of: formula }), 10), refuse: refusals })
    .partial()
    .optional(),
  turn: z.strictObject({ initiative: rows, by_side: formula, budgets: formulas }).partial().optional(),
  harm: z
    .strictObject({
      ask: fields,
      let: formulas,
      taken: formula,
      do: effects,
      down: formula,
      dead: formula,
      immune: formula,
    })
    .partial()
    .optional(),
  healing: effects.optional(),
  conditions: named(name, condition.nullable(), 60).optional(),
  actions: named(name, action, 60).optional(),
  triggers: z.partialRecord(z.enum(TRIGGERS), effects).optional(),
  heroes: named(label.max(60), readyMade, 50).optional(),
  monsters: named(label.max(60), readyMade, 300).optional(),
});

/** For outside editors. */
export function gameJsonSchema(): object {
  return z.toJSONSchema(gameFileSchema, { io: "input", reused: "ref" });
}

export type GameData = z.infer<typeof gameFileSchema>;
export type FieldData = z.infer<typeof sheetField>;
export type LongField = z.infer<typeof longField>;
export type ActionData = z.infer<typeof action>;
export type EffectData = z.infer<typeof effect>;
export type ConditionData = z.infer<typeof condition>;
export type Formula = z.infer<typeof formula>;
export type Tags = z.infer<typeof tags>;
export type Trigger = (typeof TRIGGERS)[number];
