import equal from "fast-deep-equal";
import { isRefusal, type Refusal, refuse } from "../refusal";
import type { Dice } from "./dice/term";
import type { Choices, Field, Json, ListField, Overrides, Section, Sheet } from "./fields";
import type {
  ActionSpec,
  Actor,
  Badge,
  CheckedSheet,
  Expected,
  Game,
  Intent,
  Moment,
  Odds,
  Outcome,
  Preview,
  ReadyMade,
  Review,
  Situation,
  Status,
  Target,
} from "./game";
import { buildIsFixed } from "./player-choices";
import type { Modifier, ReportPart } from "./report";
import { facing, type Rolled, rollDice, totalOf, withModifiers } from "./rolls";
import { checkValues, complete, fieldsOf, type Shape, type SheetShape, type Values } from "./shape";

export type ActorWithSheet<S> = Omit<Actor, "sheet"> & { readonly sheet: S };
export type TargetWithSheet<S> = Omit<Target, "sheet"> & { readonly sheet: S };

/** An intent whose sheet, options and choices are complete and typed. */
export type Attempt<S, O, C = unknown> = Omit<Intent, "actor" | "options" | "choices"> & {
  readonly actor: ActorWithSheet<S>;
  readonly options: O;
  readonly choices: C;
};

/** One action of a game. `odds` and `resolve` are called only for what `preview` allows. */
export interface ActionRule<S, O, C = unknown> extends Omit<ActionSpec, "fields"> {
  readonly shape?: Shape;
  /** Keys of the shape that aren't on offer here, and so keep their initial values. */
  readonly without?: readonly string[];
  preview(attempt: Attempt<S, O, C>, situation?: Situation): Preview | Refusal;
  odds?(attempt: Attempt<S, O, C>, target?: TargetWithSheet<S>): Odds | undefined;
  /** `chance` is that of `odds`, or 1 without any. */
  expected?(attempt: Attempt<S, O, C>, target: TargetWithSheet<S>, chance: number): Partial<Expected>;
  /** For an area, the rule itself turns the attempt to each target, with `facing`. */
  resolve(attempt: Attempt<S, O, C>, targets: readonly TargetWithSheet<S>[], dice: Dice): Outcome;
}

/** A sheet in which anything, down to the cells of its lists, may be left out. */
export type Draft<S> = {
  readonly [Key in keyof S]?: S[Key] extends readonly (infer Row)[] ? readonly Partial<Row>[] : S[Key];
};

export type Made<S> = Omit<ReadyMade, "id" | "sheet" | "hero"> & { readonly sheet: Draft<S> };

interface Definition<S, O> extends Pick<Game, "id" | "name" | "blurb" | "fall"> {
  readonly heroes: readonly Made<S>[];
  readonly monsters: readonly Made<S>[];
  /** The keys that hold wounds, effects and what has been spent. */
  readonly wear: readonly (keyof S)[];
  newSheet(hero: boolean, options: O): Draft<S>;
  /** Makes an edited sheet agree with itself: a healed character is no longer dying. */
  settle?(sheet: S): S;
  follow?(before: S, after: S): Partial<S>;
  form(actor: ActorWithSheet<S>, options: O): readonly Section[];
  review(actor: ActorWithSheet<S>, options: O): Review;
  rollSheet?(actor: ActorWithSheet<S>, dice: Dice, again: boolean): Outcome | Refusal;
  status(actor: ActorWithSheet<S>, options: O): Status;
  actions(actor: ActorWithSheet<S>, options: O): readonly ActionRule<S, O>[];
  checks(options: O): readonly ActionRule<S, O>[];
  initiative(actor: ActorWithSheet<S>, options: O): readonly Modifier[];
  /** The d20 of a character who may not roll one. */
  d20?(actor: ActorWithSheet<S>, dice: Dice): Rolled;
  pass(moment: Moment, actor: ActorWithSheet<S>, options: O, dice: Dice, overrides: Overrides): Outcome;
  countDown?(actor: ActorWithSheet<S>, badge: Badge, rounds: number): Outcome;
}

/** What follows from one sheet, which every question about it needs. The lists are in one order. */
interface Repertoire<S, O> {
  readonly hero: boolean;
  readonly options: O;
  readonly down: boolean;
  readonly rules: readonly ActionRule<S, O>[];
  readonly specs: readonly ActionSpec[];
  /** Each rule's choices where none is made, once it has been tried. */
  readonly initials: Record<string, Json>[];
}

/** A sheet after something has been done to it, and what the log says of that. */
export interface Change<S> {
  readonly sheet: S;
  readonly parts: readonly ReportPart[];
}

export const NOTHING: Outcome = { sheets: {}, reports: [], effects: [] };

export const NOTHING_EXPECTED: Expected = { harm: 0, healing: 0 };

export const NO_ACTION = refuse("no-such-action", "This character can't do that. Pick another action.");
export const IS_DOWN = refuse("down", "A character who is down can't act.");

/** The preview of something that rolls no die and spends no action. */
export const FREE: Preview = { modifiers: [], cost: {} };

/** Part of a rule that the GM applies to a character, with no roll and at no cost. */
export const APPLIED_BY_GM = { gmOnly: true, automatic: true, preview: () => FREE } as const;

function differs(sheet: Sheet, before: Sheet): boolean {
  return sheet !== before && Object.keys(sheet).some((key) => sheet[key] !== before[key]);
}

/** What happened to one character. Without parts, nothing is logged. */
export function outcome(actor: Actor, sheet: Sheet, title = "", parts: readonly ReportPart[] = []): Outcome {
  return {
    sheets: differs(sheet, actor.sheet) ? { [actor.id]: sheet } : {},
    reports: parts.length > 0 ? [{ actor: actor.id, title, parts }] : [],
    effects: [],
  };
}

/** What came of one character's action against another, whose sheet counts if they are one and the same. */
export function exchange(actor: Actor, paid: Sheet, target: Actor, title: string, change: Change<Sheet>): Outcome {
  const sheets: Record<string, Sheet> = {};
  if (differs(paid, actor.sheet)) sheets[actor.id] = paid;
  if (differs(change.sheet, target.sheet)) sheets[target.id] = change.sheet;
  return { sheets, reports: [{ actor: actor.id, target: target.id, title, parts: change.parts }], effects: [] };
}

function specOf<S, O>(rule: ActionRule<S, O>): ActionSpec {
  const { id, label, kind, verb, deliberate, untrained, builder, gmOnly, automatic, endedBy } = rule;
  const fields = fieldsOf(rule.shape ?? {}).filter((field) => !rule.without?.includes(field.key));
  return { id, label, kind, verb, deliberate, untrained, builder, gmOnly, automatic, endedBy, fields };
}

/** A game's `acceptEdit`. `settle` completes the sheet that is left once all that only the GM may change is put back. */
export function editJudge(
  fields: readonly (Field | ListField)[],
  { parseSheet, review }: Pick<Game, "parseSheet" | "review">,
  settle: (sheet: Sheet, before: Sheet) => Sheet,
): Game["acceptEdit"] {
  return (before, edited, options, buildFixed) => {
    const after = parseSheet(edited);
    if (!after.ok) return after;
    const permitted = fields.map(({ key, gmOnly }) => [key, (gmOnly ? before : after.sheet)[key]]);
    const sheet = settle(Object.fromEntries(permitted), before);
    const rebuilt = buildFixed && fields.find(({ key, build }) => build && !equal(before[key], sheet[key]));
    if (rebuilt) return buildIsFixed(rebuilt.label);
    // What the GM has already allowed doesn't stop a player from changing something else.
    const [allowed, found] = [before, sheet].map((sheet) => review({ id: "", hero: true, sheet }, options).problems);
    const problems = found.filter((problem) => !allowed.includes(problem));
    return problems.length > 0 ? refuse("illegal-build", problems.join(" ")) : { ok: true, sheet };
  };
}

/** Does for every game what they share: validation, defaults, who may edit what, and finding an action's rule. */
export function defineGame<Of extends SheetShape, Options extends Shape>(
  sheetShape: Of,
  optionShape: Options,
  game: Definition<Values<Of>, Values<Options>>,
): Game {
  type S = Values<Of>;
  type O = Values<Options>;
  const sheetFields = fieldsOf(sheetShape);
  const optionFields = fieldsOf(optionShape);
  const who = <Who extends Actor>(actor: Who): Who & { readonly sheet: S } => actor as Who & { readonly sheet: S };
  const readOptions = new WeakMap<Choices, O>();
  const repertoires = new WeakMap<Sheet, Repertoire<S, O>>();
  const { rollSheet } = game;
  const review: Game["review"] = (actor, options) => game.review(who(actor), read(options));

  function read(options: Choices): O {
    const known = readOptions.get(options) ?? (complete(optionFields, options) as O);
    readOptions.set(options, known);
    return known;
  }

  function repertoireOf(actor: Actor, options: O): Repertoire<S, O> {
    const known = repertoires.get(actor.sheet);
    if (known?.options === options && known.hero === actor.hero) return known;
    const rules = [...game.actions(who(actor), options), ...game.checks(options)];
    const { down } = game.status(who(actor), options);
    const made = { hero: actor.hero, options, down, rules, specs: rules.map(specOf), initials: [] };
    repertoires.set(actor.sheet, made);
    return made;
  }

  function fill(draft: object): Sheet {
    const sheet = complete(sheetFields, draft as Sheet) as S;
    return (game.settle?.(sheet) ?? sheet) as Sheet;
  }

  function parseSheet(value: Json): CheckedSheet {
    return checkValues(sheetFields, value) ?? { ok: true, sheet: fill(value as Sheet) };
  }

  function readyMade({ sheet, ...rest }: Made<S>, hero: boolean): ReadyMade {
    return { ...rest, id: rest.name.toLowerCase().replaceAll(" ", "-"), hero, sheet: fill(sheet) };
  }

  function prepare(
    intent: Intent,
    situation?: Situation,
  ): { rule: ActionRule<S, O>; attempt: Attempt<S, O>; preview: Preview } | Refusal {
    const actor = who(intent.actor);
    const options = read(intent.options);
    const { rules, specs, down, initials } = repertoireOf(intent.actor, options);
    const index = rules.findIndex((each) => each.id === intent.action);
    const rule = rules[index];
    if (!rule) return NO_ACTION;
    if (!rule.gmOnly && down) return IS_DOWN;

    initials[index] ??= complete(fieldsOf(rule.shape ?? {}), {});
    const { fields } = specs[index];
    let choices = initials[index];
    for (const key of Object.keys(intent.choices)) {
      const value = intent.choices[key];
      if (!fields.some((field) => field.key === key)) continue;
      const fault = checkValues(fields, { [key]: value });
      if (fault) return fault;
      choices = { ...choices, [key]: value };
    }

    const { overrides, foes, inEncounter, left, outOfTurn } = intent;
    const attempt = { actor, action: rule.id, choices, overrides, foes, inEncounter, left, outOfTurn, options };
    const preview = rule.preview(attempt, situation);
    return isRefusal(preview) ? preview : { rule, attempt, preview };
  }

  return {
    id: game.id,
    name: game.name,
    blurb: game.blurb,
    optionFields,
    readyMade: [
      ...game.heroes.map((made) => readyMade(made, true)),
      ...game.monsters.map((made) => readyMade(made, false)),
    ],
    fall: game.fall,
    countDown: (actor, badge, rounds) => game.countDown?.(who(actor), badge, rounds) ?? NOTHING,
    rollSheet: rollSheet && ((actor, _options, dice, again = false) => rollSheet(who(actor), dice, again)),
    parseSheet,
    newSheet: (hero, options) => fill(game.newSheet(hero, read(options))),
    follow: (before, change) => ({ ...change, ...game.follow?.(before as S, { ...before, ...change } as S) }) as Sheet,
    form: (actor, options) => game.form(who(actor), read(options)),
    review,
    unhurt: (sheet) => fill(Object.fromEntries(Object.entries(sheet).filter(([key]) => !game.wear.includes(key)))),
    status: (actor, options) => game.status(who(actor), read(options)),
    actions: (actor, options) => repertoireOf(actor, read(options)).specs,
    checks: (options) => game.checks(read(options)).map(specOf),
    pass: (moment, actor, options, dice, overrides = {}) =>
      game.pass(moment, who(actor), read(options), dice, overrides),

    acceptEdit: editJudge(sheetFields, { parseSheet, review }, fill),

    preview(intent, situation) {
      const prepared = prepare(intent, situation);
      return isRefusal(prepared) ? prepared : prepared.preview;
    },

    odds(intent, target) {
      const prepared = prepare(facing(intent, target), target?.situation);
      return isRefusal(prepared) ? undefined : prepared.rule.odds?.(prepared.attempt, target && who(target));
    },

    expected(intent, target) {
      const prepared = prepare(facing(intent, target), target.situation);
      if (isRefusal(prepared)) return NOTHING_EXPECTED;
      const { rule, attempt } = prepared;
      const chance = rule.odds?.(attempt, who(target))?.chance ?? 1;
      return { ...NOTHING_EXPECTED, ...rule.expected?.(attempt, who(target), chance) };
    },

    resolve(intent, targets, dice) {
      const prepared = prepare(intent, targets[0]?.situation);
      if (isRefusal(prepared)) return prepared;
      const { rule, attempt, preview } = prepared;
      const single = preview.band !== undefined && !preview.area;
      if (single && targets.length !== 1) return refuse("no-target", "Choose one target.");
      return rule.resolve(single ? facing(attempt, targets[0]) : attempt, targets.map(who), dice);
    },

    initiative(actor, options, dice) {
      const modifiers = game.initiative(who(actor), read(options));
      const { total, parts } = withModifiers(game.d20?.(who(actor), dice) ?? rollDice([20], dice), modifiers, actor.id);
      return { total, bonus: totalOf(modifiers), report: { actor: actor.id, title: "Initiative", parts } };
    },
  };
}
