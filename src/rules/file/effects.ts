import { clamp } from "../../numbers";
import { counted } from "../../words";
import { sameName } from "../conditions";
import type { Choices } from "../fields";
import type { Amount } from "../formula/chance";
import { joined, needsOf, suggestion, type Value } from "../formula/terms";
import type { Source } from "../game";
import { consequence, signed } from "../rolls";
import { inWords, type Names, type Path, type Read } from "./compiling";
import { type Input, inputNamed, storedAs } from "./fields";
import { type Creature, changed, type Frame, frameOf } from "./frame";
import type { Health } from "./health";
import { type Condition, type Model, rowsOf } from "./model";
import { type Each, eachOf } from "./names";
import type { Run } from "./run";
import type { EffectData, Formula } from "./schema";
import type { Bearing } from "./sides";

const VERBS = "harm, heal, set, change, add, remove, spend, grant, push, ask, offer, say";
const MOST_ROUNDS = 10_000;
const MOST_GRANTED = 100;
/** What copying a sheet, or one effect for the table, costs beside a step of a formula. */
const STEPS_PER_CHANGE = 100;

export type Step = (run: Run, frame: Frame) => void;
type Who = (frame: Frame) => Creature;

/** What effects call on in the rest of the file. */
export interface Rulebook {
  readonly model: Model;
  readonly health: Health;
  readonly bearings: readonly Bearing[];
  /** The choices of an action that can be called for. */
  called(id: string): readonly Input[] | undefined;
  /** The choices of the actions with this tag that are taken only when offered. */
  choicesOf(tag: string): readonly Input[];
  knowsTag(tag: string): boolean;
  /** The ids of those of a character's actions that have a tag. */
  tagged(creature: Creature, tag: string): string[];
}

/** Where a list of effects stands. */
export interface Setting {
  readonly names: Names;
  readonly each?: Each;
  /** Whether there is a target, and whether effects fall on it unless they say otherwise. */
  readonly target?: "usual" | "named";
  /** Inside the rules for harm and healing, which may not call on themselves. */
  readonly inner?: boolean;
  /** Its changes to tracks are told in other words. */
  readonly quiet?: boolean;
}

/** One effect's harm or healing, for working out what to expect of it. */
export interface Dose {
  readonly kind: "harm" | "healing";
  readonly needs: number;
  readonly applies: Read<Amount>;
  readonly amount: Read<Amount>;
  how(frame: Frame): Choices;
}

export interface Effects {
  readonly run: Step;
  /** Those that fall on the target. */
  readonly doses: readonly Dose[];
}

/** What one character does to another has a source, and so has what it must keep up. */
function sourceFor(creature: Creature, { me, situation }: Frame, upkeep?: string): { source?: Source } {
  if (creature === me && !upkeep) return {};
  return { source: { id: me.id, feet: situation.feet, ...(upkeep && { while: upkeep }) } };
}

/** Compiles the verbs of one effect. */
class Verbs {
  constructor(
    private readonly book: Rulebook,
    private readonly path: Path,
    private readonly names: Names,
    private readonly who: Who,
  ) {}

  /** Values for another rule's choices. */
  given(inputs: readonly Input[], values: EffectData["with"] = {}, owner: string): (frame: Frame) => Choices {
    const { file } = this.book.model;
    const readers = Object.entries(values).flatMap(([key, source]) => {
      const input = inputNamed(file, [...this.path, "with", key], inputs, key, owner);
      return input ? [{ input, read: this.valueFor([...this.path, "with", key], input, source, false) }] : [];
    });
    return (frame) => {
      const choices: Record<string, Choices[string]> = {};
      for (const { input, read } of readers) {
        const value = storedAs(file, input, read(frame));
        if (value !== undefined) choices[input.key] = value;
      }
      return choices;
    };
  }

  /** All of an effect's values are worked out before any is written. */
  write(data: EffectData, loops: readonly Each[], quiet: boolean): Step {
    const { model } = this.book;
    const { file } = model;
    const writes = (["set", "change"] as const).flatMap((verb) =>
      Object.entries(data[verb] ?? {}).flatMap(([written, source]) => {
        const path = [...this.path, verb, written];
        const [key, owner] = written.split(".").reverse();
        const loop = loops.find(({ name }) => name === owner);
        const shape = loop?.shape ?? model.sheet;
        if (owner !== undefined && !loop)
          file.fault(path, `Write "${key}" alone. "to: me" or "to: target" says whose it is.`);
        const input = inputNamed(file, path, shape.inputs, key, loop ? `"${owner}"` : "The sheet");
        if (input && verb === "change" && input.field.kind !== "number")
          file.fault(path, `"${key}" isn't a number. Use set.`);
        return input ? [{ verb, loop, shape, input, read: this.valueFor(path, input, source, true) }] : [];
      }),
    );
    return (run, frame) => {
      const values = writes.map(({ input, read }) => {
        const value = read(frame);
        return typeof value === "object" && input.type.kind === "number" ? run.roll(value) : value;
      });
      for (const [i, { verb, loop, shape, input }] of writes.entries()) {
        file.work.spend(STEPS_PER_CHANGE);
        const [creature, row] = loop ? [frame.me, frame[loop.index]] : [this.who(frame), 0];
        const { now } = creature;
        const isTrack = input.kind === "track";
        const before = model.cellOf(shape, input).read(now, row);
        const wanted = verb === "change" ? (before as number) + (values[i] as number) : values[i];
        const limit = isTrack ? (model.limitOf(shape, input).read(now, row) as number) : undefined;
        const value = storedAs(file, input, limit === undefined ? wanted : Math.min(wanted as number, limit));
        if (value === undefined || value === before) continue;
        const list = shape.list?.key;
        const rows = list ? rowsOf(now, list) : [];
        const change = list ? { [list]: rows.with(row, { ...rows[row], [input.key]: value }) } : { [input.key]: value };
        creature.now = changed(now, { sheet: { ...now.sheet, ...change } });
        if (isTrack && !list && !quiet) {
          const by = signed((value as number) - (before as number));
          run.parts.push(consequence(`${labelOf(model, input, creature)} ${by}`, creature.id));
        }
      }
    };
  }

  condition(verb: "add" | "remove", source: string, { rounds = 0, while: upkeep }: EffectData = {}): Step {
    const { book, path, names } = this;
    const { file, conditions } = book.model;
    const keys = conditions.map(({ key }) => key);
    const named = file.word([...path, verb], source, keys, names);
    if (named.kind !== "text") file.fault([...path, verb], `"${source}" isn't a condition.${suggestion(source, keys)}`);
    const lasts = file.amount([...path, "rounds"], rounds, names);
    const kept = conditions.find(({ key }) => key === upkeep)?.label;
    if (upkeep !== undefined && !kept)
      file.fault([...path, "while"], `"${upkeep}" isn't a condition.${suggestion(upkeep, keys)}`);
    return (run, frame) => {
      const [creature, key] = [this.who(frame), String(named.run(frame)).toLowerCase()];
      const condition = conditions.find((each) => each.key === key);
      if (!condition) return;
      file.work.spend(STEPS_PER_CHANGE);
      if (verb === "remove") return lift(run, creature, condition);
      const name = condition.label;
      if (book.health.isImmune(creature, condition))
        return void run.parts.push(consequence(`Not ${name.toLowerCase()}`));
      const rounds = Math.min(MOST_ROUNDS, Math.floor(run.roll(lasts(frame))));
      creature.now = changed(creature.now, { conditions: [...creature.now.conditions, { name }] });
      const source = sourceFor(creature, frame, kept);
      run.effects.push({
        kind: "add-condition",
        character: creature.id,
        name,
        ...(rounds > 0 && { rounds }),
        ...source,
      });
      run.parts.push(consequence(rounds > 0 ? `${name} for ${counted(rounds, "round")}` : name));
    };
  }

  budgets(verb: "spend" | "grant", amounts: NonNullable<EffectData["spend"]>, who: Who): Step[] {
    return Object.entries(amounts).map(([budget, source]): Step => {
      const path = [...this.path, verb, budget];
      checkBudget(this.book, path, budget);
      const amount = this.book.model.file.number(path, source, this.names);
      return (run, frame) => {
        const change = clamp(amount(frame), 0, MOST_GRANTED) * (verb === "spend" ? -1 : 1);
        if (change !== 0) run.effects.push({ kind: "budget", character: who(frame).id, budget, change });
      };
    });
  }

  ask(action: string, values: EffectData["with"]): Step {
    const inputs = this.book.called(action);
    if (!inputs)
      this.book.model.file.fault([...this.path, "ask"], `No action with "called: true" is named "${action}".`);
    const choices = this.given(inputs ?? [], inputs && values, `"${action}"`);
    return (run, frame) => {
      const creature = this.who(frame);
      const source = sourceFor(creature, frame);
      run.effects.push({ kind: "check", character: creature.id, action, choices: choices(frame), ...source });
    };
  }

  offer(tag: string, values: EffectData["with"], label = inWords(tag)): Step {
    const { book } = this;
    if (!book.knowsTag(tag)) book.model.file.fault([...this.path, "offer"], `No action has the tag "${tag}".`);
    const choices = this.given(book.choicesOf(tag), values, "An offered action");
    return (run, frame) => {
      const creature = this.who(frame);
      const actions = book.tagged(creature, tag);
      const target = (creature === frame.me ? frame.target : frame.me).id;
      if (actions.length > 0)
        run.effects.push({ kind: "reaction", character: creature.id, label, target, actions, choices: choices(frame) });
    };
  }

  private valueFor(path: Path, { type, field }: Input, source: Formula, mayThrow: boolean): (frame: Frame) => Value {
    const { file } = this.book.model;
    if (type.kind === "number") return (mayThrow ? file.amount : file.number).call(file, path, source, this.names);
    const words = field.kind === "choice" ? field.choices.map(({ value }) => value) : [];
    return file.word(path, source, words, this.names).run;
  }
}

/** A track's label, which may be a name that its player typed. */
export function labelOf(model: Model, { key }: Input, creature: Creature): string {
  return model.trackLabels.get(key)?.(frameOf(creature)) ?? key;
}

export function checkBudget({ model, health }: Rulebook, path: Path, name: string): void {
  const budgets = ["move", ...health.budgets.keys()];
  if (!budgets.includes(name)) model.file.fault(path, `A turn has no "${name}". It has: ${budgets.join(", ")}.`);
}

/** Takes off a condition that the table has put on. */
export function lift(run: Run, creature: Creature, { label }: Condition): void {
  const conditions = creature.now.conditions.filter(({ name }) => !sameName(name, label));
  if (conditions.length === creature.now.conditions.length) return;
  creature.now = changed(creature.now, { conditions });
  run.effects.push({ kind: "remove-condition", character: creature.id, name: label });
  run.parts.push(consequence(`No longer ${label.toLowerCase()}`));
}

function effectOf(book: Rulebook, path: Path, data: EffectData, setting: Setting): Effects {
  const { model } = book;
  const { file } = model;
  const fault = (key: keyof EffectData, message: string): void => {
    if (data[key] !== undefined) file.fault([...path, key], message);
  };
  const loop = eachOf(model, [...path, "each"], data.each, "inner");
  const names = loop ? joined(loop.names, setting.names) : setting.names;
  const onTarget = data.to === undefined ? setting.target === "usual" : data.to === "target";
  const who: Who = onTarget ? ({ target }) => target : ({ me }) => me;
  const verbs = new Verbs(book, path, names, who);
  if (!setting.target)
    for (const key of ["push", "offer", ...(onTarget ? (["to"] as const) : [])] as const)
      fault(key, "There is no target here.");
  if (setting.inner) for (const key of ["harm", "heal"] as const) fault(key, "This would call on itself. Use change.");
  if (data.add === undefined) for (const key of ["rounds", "while"] as const) fault(key, `"${key}" goes with "add".`);
  if ((data.harm ?? data.ask ?? data.offer) === undefined) fault("with", '"with" goes with "harm", "ask" or "offer".');

  const applies = file.amount([...path, "if"], data.if ?? true, names);
  const doses: Dose[] = [];
  const steps: Step[] = [];
  for (const verb of ["harm", "heal"] as const) {
    const source = data[verb];
    if (source === undefined) continue;
    const amount = file.amount([...path, verb], source, names);
    const kind = verb === "harm" ? verb : "healing";
    const how = verbs.given(book.health.asked.inputs, verb === "harm" ? data.with : {}, "Harm");
    if (onTarget && !loop) doses.push({ kind, needs: needsOf([applies, amount]), applies, amount, how });
    steps.push((run, frame) => {
      const [creature, dealt, chosen] = [who(frame), Math.max(0, Math.floor(run.roll(amount(frame)))), how(frame)];
      if (dealt === 0) return;
      if (verb === "harm") run.strike(creature, book.health.taken(creature, dealt, chosen), chosen);
      else book.health.heal(run, creature, dealt);
    });
  }
  const loops = [loop, setting.each].filter((each) => each !== undefined);
  if (data.set || data.change) steps.push(verbs.write(data, loops, setting.quiet === true));
  if (data.remove !== undefined) steps.push(verbs.condition("remove", data.remove));
  if (data.add !== undefined) steps.push(verbs.condition("add", data.add, data));
  if (data.spend) steps.push(...verbs.budgets("spend", data.spend, who));
  if (data.grant) steps.push(...verbs.budgets("grant", data.grant, who));
  if (data.push !== undefined) {
    const far = file.amount([...path, "push"], data.push, names);
    steps.push((run, frame) => {
      const [creature, feet] = [who(frame), run.roll(far(frame))];
      const from = (creature === frame.me ? frame.target : frame.me).id;
      if (feet !== 0) run.effects.push({ kind: "push", character: creature.id, from, feet });
    });
  }
  if (data.ask !== undefined) steps.push(verbs.ask(data.ask, data.with));
  if (data.offer !== undefined) steps.push(verbs.offer(data.offer, data.with, data.label));
  if (data.say !== undefined) {
    const text = file.text([...path, "say"], data.say, names);
    steps.push((run, frame) => void run.parts.push(consequence(text(frame))));
  }
  if (steps.length === 0) file.fault(path, `This does nothing. Give it one of: ${VERBS}.`);

  const once: Step = (run, frame) => {
    if (data.harm === undefined) run.landBlows();
    if (!run.roll(applies(frame), frame.me.id)) return;
    file.work.spend(10 * steps.length);
    for (const step of steps) step(run, frame);
  };
  if (!loop) return { doses, run: once };
  return {
    doses,
    run(run, frame) {
      for (const inner of rowsOf(frame.me.now, loop.shape.list.key).keys()) once(run, { ...frame, inner });
    },
  };
}

export function effectsOf(book: Rulebook, path: Path, list: readonly EffectData[] = [], setting: Setting): Effects {
  const all = list.map((data, i) => effectOf(book, [...path, i], data, setting));
  return {
    doses: all.flatMap(({ doses }) => doses),
    run(run, frame) {
      for (const effect of all) effect.run(run, frame);
      run.landBlows();
    },
  };
}
