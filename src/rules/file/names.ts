import type { Choices, Field } from "../fields";
import { FormulaFault } from "../formula/parse";
import { groupOf, joined, type Named, only, suggestion, type Term } from "../formula/terms";
import { AlreadyTold, type Names, type Path } from "./compiling";
import { type Declared, declared, type Input, inputsOf, termOf } from "./fields";
import { type Frame, NEEDS, type Subject } from "./frame";
import { isAmong, type ListShape, type Model, rowsOf } from "./model";
import type { FieldData, Formula } from "./schema";

/** Gridless, a neighbour is up to this far off. */
const ADJACENT = 1.5;

export function numbers(readers: Readonly<Record<string, (frame: Frame) => number | boolean>>, needs = 0): Names {
  return groupOf(
    Object.entries(readers).map(([name, read]) => [
      name,
      { kind: "number", needs, run: (frame) => Number(read(frame)) },
    ]),
  );
}

/** Names that can't be used somewhere, with the reason. */
export function barred(names: Names, why: (name: string) => string): Names {
  return {
    names: () => [],
    member(name) {
      if ([...names.names()].includes(name)) throw new FormulaFault(why(name));
      return undefined;
    },
  };
}

/** Calls back with each of these names that a formula turns out to use. */
export function watched(names: Names, onUse: (name: string) => void): Names {
  return {
    names: () => names.names(),
    member(name) {
      const found = names.member(name);
      if (found) onUse(name);
      return found;
    },
  };
}

export const MAP_FACTS = joined(
  numbers({
    distance: ({ situation }) => situation.feet,
    spaces: ({ situation }) => situation.spaces,
    height: ({ situation }) => situation.height,
    ally: ({ situation }) => situation.ally,
    adjacent: ({ situation }) => situation.spaces <= ADJACENT,
    foes: ({ foes }) => foes,
    in_encounter: ({ inEncounter }) => inEncounter,
  }),
  numbers({ cover: ({ situation }) => situation.cover }, NEEDS.cover),
);

export const ROLL_FACTS = numbers(
  {
    natural: ({ natural }) => natural,
    total: ({ total }) => total,
    defence: ({ defence }) => defence,
    margin: ({ total, defence }) => total - defence,
  },
  NEEDS.roll,
);

export const AMOUNT = numbers({ amount: (frame) => frame.amount() }, NEEDS.amount);

/** The target's conditions, as anyone who sees it knows them, or those that it has put on the actor. */
export function seenConditions(
  { conditions }: Model,
  which: "targetConditions" | "fromTarget" = "targetConditions",
): Names {
  return numbers(
    Object.fromEntries(conditions.map((each) => [each.key, ({ situation }: Frame) => isAmong(each, situation[which])])),
  );
}

/** `target`, with or without its sheet. What is shown before a roll must do without: a player doesn't have it. */
export function targetNames(model: Model, withSheet: boolean): Names {
  const sheet = model.namesOf(({ target }) => target.now);
  const facts = numbers({
    foes: ({ situation }) => situation.targetFoes.count,
    has_acted: ({ situation }) => situation.targetHasHadTurn,
  });
  const caused = only("from_target", seenConditions(model, "fromTarget"));
  if (withSheet) return joined(caused, only("target", joined(facts, sheet)));
  const why = (name: string): string =>
    `Players see this before the roll, so it can't read the target's "${name}". Use it under against, or in a result.`;
  const size = numbers({ size: ({ situation }) => situation.targetSize ?? 1 });
  return joined(caused, only("target", joined(facts, size, seenConditions(model), barred(sheet, why))));
}

function claim(model: Model, path: Path, name: string): void {
  if (model.isTaken(name))
    model.file.fault(path, `"${name}" already means something in formulas. Choose another name.`);
}

/** Names given by `let`. Each is compiled where it is used, so it can read just what can be read there. */
export function withLets(model: Model, path: Path, lets: Readonly<Record<string, Formula>> = {}, names: Names): Names {
  return Object.entries(lets).reduce((before, [key, source]): Names => {
    claim(model, [...path, key], key);
    let term: Term<Frame> | undefined | "failed";
    const member = (name: string): Term<Frame> | undefined => {
      if (name !== key) return undefined;
      term ??= model.file.term([...path, key], source, before) ?? "failed";
      if (term === "failed") throw new AlreadyTold();
      return term;
    };
    return joined({ member, names: () => [key] }, before);
  }, names);
}

export function listNamed(model: Model, path: Path, key: string): ListShape | undefined {
  const shape = model.lists.get(key);
  if (!shape) model.file.fault(path, `No list is called "${key}".${suggestion(key, model.lists.keys())}`);
  return shape;
}

export interface Each {
  readonly name: string;
  readonly shape: ListShape;
  readonly index: "row" | "inner";
  readonly names: Names;
}

/** `each: weapons` calls its row `row`, and `each: weapon in weapons` calls it `weapon`. */
export function eachOf(model: Model, path: Path, source: string | undefined, index: Each["index"]): Each | undefined {
  if (source === undefined) return undefined;
  const [key, name = "row"] = source
    .trim()
    .split(/ +in +/, 2)
    .reverse();
  if (name !== "row") claim(model, path, name);
  const shape = listNamed(model, path, key);
  const row = shape && model.rowOf(shape, (frame) => frame[index]);
  return row && { name, shape, index, names: only(name, row) };
}

/** The choices that are made before an action. */
export interface Asked {
  readonly inputs: readonly Input[];
  readonly names: Names;
  /** Given a character, a pick offers its rows by their names. */
  fieldsFor(subject?: Subject): Field[];
}

export function askedOf(model: Model, path: Path, given?: Readonly<Record<string, FieldData>>): Asked {
  const all = declared(model.file, path, given);
  for (const each of all) claim(model, each.path, each.key);
  const picks = new Map(
    all.map((each) => [each.key, each.data.pick ? listNamed(model, each.path, each.data.pick) : undefined]),
  );
  const asChoice = (each: Declared): Declared => {
    if (each.kind !== "pick") return each;
    const rows = Array.from({ length: picks.get(each.key)?.list.most ?? 0 }, (_, i) => [i + 1, `Number ${i + 1}`]);
    return { ...each, kind: "choice", data: { ...each.data, choice: Object.fromEntries([[0, "None"], ...rows]) } };
  };
  const inputs = inputsOf(model.file, all.map(asChoice));

  const named = inputs.map((input): [string, Named<Frame>] => {
    const shape = picks.get(input.key);
    const chosen = termOf<Frame>(input, ({ choices }) => choices[input.key]);
    return [input.key, shape ? pickedRow(model, shape, chosen) : chosen];
  });
  const fields = inputs.map(({ field }) => field);
  return {
    inputs,
    names: groupOf(named),
    fieldsFor: (subject) =>
      fields.map((field) => {
        const shape = picks.get(field.key);
        if (!subject || !shape || field.kind !== "choice") return field;
        const rows: readonly Choices[] = [{}, ...rowsOf(subject, shape.list.key)];
        const choices = field.choices
          .slice(0, rows.length)
          .map(({ value, label }, i) => ({ value, label: String(rows[i].name || label) }));
        return { ...field, choices };
      }),
  };
}

/** With no row picked, each of its values is 0 or blank. */
function pickedRow(model: Model, shape: ListShape, chosen: Term<Frame>): Names {
  const index = (frame: Frame): number => (chosen.run(frame) as number) - 1;
  const row = model.rowOf(shape, index);
  return {
    names: row.names,
    member(name) {
      const term = row.member(name) as Term<Frame> | undefined;
      const blank = term?.kind === "text" ? "" : 0;
      const isThere = (frame: Frame): boolean => rowsOf(frame.me.now, shape.list.key)[index(frame)] !== undefined;
      return term && { kind: term.kind, among: term.among, run: (frame) => (isThere(frame) ? term.run(frame) : blank) };
    },
  };
}
