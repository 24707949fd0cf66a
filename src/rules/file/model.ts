import { clamp } from "../../numbers";
import type { Choices } from "../fields";
import { constant } from "../formula/compile";
import { FormulaFault } from "../formula/parse";
import { groupOf, joined, type Named, numberIn, only, suggestion, type Term, type Value } from "../formula/terms";
import type { Badge } from "../game";
import { AlreadyTold, type Compiling, inWords, listed, type Names, type Path, type Read } from "./compiling";
import { type Declared, declared, type Input, inputOf, inputsOf, termOf } from "./fields";
import { type Frame, frameOf, type Subject } from "./frame";
import { FILE_LIMITS } from "./limits";
import type { ConditionData, Formula, GameData } from "./schema";

/** How many values may each depend on the one before. */
const LONGEST_CHAIN = 20;
const USUAL_ROWS = 20;
const NO_ROWS: readonly Choices[] = [];

/** The names that formulas give to what isn't on a sheet. */
const RESERVED =
  `me target from_target row option hero size flying distance spaces cover height ally adjacent foes in_encounter
  left reacting natural total defence margin amount and or not true false this`.split(/\s+/);

/** A value of a sheet or, given its row, of one of its lists. */
export interface Cell extends Pick<Term<unknown>, "kind" | "among"> {
  readonly read: (subject: Subject, row: number) => Value;
  readonly shown?: (subject: Subject, row: number) => string;
}

/** The fields of the sheet itself, or of one list's rows. */
export interface Shape {
  readonly all: readonly Declared[];
  readonly inputs: readonly Input[];
  /** Absent for the sheet. */
  readonly list?: Declared & { readonly noun: string; readonly most: number };
}

export type ListShape = Required<Shape>;

export interface Condition {
  readonly key: string;
  readonly label: string;
  readonly data: ConditionData;
  /** The names, in small letters, of itself and of all that include it. */
  readonly broughtBy: ReadonlySet<string>;
}

export function rowsOf({ sheet }: Subject, list: string): readonly Choices[] {
  const rows = sheet[list];
  return Array.isArray(rows) ? rows : NO_ROWS;
}

function ownSubject({ me }: Frame): Subject {
  return me.now;
}

export function isAmong({ broughtBy }: Condition, badges: readonly Badge[] = []): boolean {
  return badges.some(({ name }) => broughtBy.has(name.toLowerCase()));
}

function conditionsOf(file: Compiling, given: GameData["conditions"] = {}): Condition[] {
  const all = Object.entries(given).map(([key, data]) => ({
    key,
    data: data ?? {},
    label: data?.label ?? inWords(key),
  }));
  const keys = all.map(({ key }) => key);
  return all.map((condition) => {
    for (const other of listed(condition.data.includes).filter((key) => !keys.includes(key))) {
      file.fault(
        ["conditions", condition.key, "includes"],
        `No condition is called "${other}".${suggestion(other, keys)}`,
      );
    }
    const bringers = new Set([condition]);
    for (const { key } of bringers)
      for (const other of all) if (listed(other.data.includes).includes(key)) bringers.add(other);
    return { ...condition, broughtBy: new Set([...bringers].map(({ label }) => label.toLowerCase())) };
  });
}

function tableOf(file: Compiling, given: Readonly<Record<string, string | number>>): Names {
  const amounts = Object.values(given).map((value) => (typeof value === "string" ? file.typed(value) : value));
  const entries = Object.entries(given).map(([key, value], i): [string, Term<Frame>] => {
    const amount = amounts[i];
    const isDice = typeof amount === "object" && !("fault" in amount);
    return [key.toLowerCase(), isDice ? { kind: "dice", run: () => amount } : constant(value)];
  });
  return { ...groupOf(entries), entries };
}

/** A file's sheet, conditions, options and tables, as names for its formulas. Each is compiled when first used. */
export class Model {
  readonly sections: readonly { readonly title: string; readonly fields: readonly Declared[] }[];
  readonly sheet: Shape;
  readonly lists = new Map<string, ListShape>();
  readonly conditions: readonly Condition[];
  readonly options: readonly Input[];
  /** The options and the tables, which are the same for everyone. */
  readonly common: Names;
  /** For a formula about one character: its sheet, its conditions, and what is common. */
  readonly own: Names;
  /** A track's label may hold formulas. */
  readonly trackLabels = new Map<string, Read<string>>();
  private readonly cells = new Map<object, { cell?: Cell; chain: number }>();
  private readonly underWay: { chain: number }[] = [];
  private slots = 0;

  constructor(
    readonly file: Compiling,
    data: GameData,
  ) {
    this.sections = Object.entries(data.sheet).map(([title, fields]) => ({
      title,
      fields: declared(file, ["sheet", title], fields),
    }));
    const all = this.sections.flatMap(({ fields }) => fields);
    if (all.length > FILE_LIMITS.fields) file.fault(["sheet"], `A sheet has at most ${FILE_LIMITS.fields} fields.`);
    this.sheet = this.shapeOf(all.slice(0, FILE_LIMITS.fields));
    for (const list of this.sheet.all.filter(({ kind }) => kind === "list")) {
      const { noun = list.label.toLowerCase().replace(/s$/, ""), most = USUAL_ROWS } = list.data;
      const row = this.shapeOf(declared(file, [...list.path, "list"], list.data.list));
      this.lists.set(list.key, { ...row, list: { ...list, noun, most } });
    }
    this.conditions = conditionsOf(file, data.conditions);
    this.options = inputsOf(file, declared(file, ["options"], data.options));

    const tables = Object.entries(data.tables ?? {});
    const taken = new Set(RESERVED);
    const paths = [
      ...all.map(({ path }) => path),
      ...this.conditions.map(({ key }) => ["conditions", key]),
      ...tables.map(([key]) => ["tables", key]),
    ];
    for (const path of paths) {
      const key = String(path.at(-1));
      if (taken.has(key)) file.fault(path, `"${key}" already means something in formulas. Choose another name.`);
      taken.add(key);
    }

    const options = this.options.map(
      (input) => [input.key, termOf<Frame>(input, ({ me }) => me.now.options[input.key])] as const,
    );
    this.common = groupOf([
      ["option", groupOf(options)],
      ...tables.map(([key, table]) => [key, tableOf(file, table)] as const),
    ]);
    const mine = this.namesOf(ownSubject);
    this.own = joined(mine, only("me", mine), this.common);
    for (const shape of [this.sheet, ...this.lists.values()]) {
      for (const each of shape.all)
        if (each.kind !== "list") file.attempt(each.path, undefined, () => this.cellOf(shape, each));
    }
    for (const { kind, key, path, label } of this.sheet.all)
      if (kind === "track") this.trackLabels.set(key, file.text(path, label, this.own));
    for (const condition of this.conditions)
      file.attempt(["conditions", condition.key], undefined, () => this.holds(condition));
  }

  /** Whether a formula about a character already gives this name a meaning. */
  isTaken(name: string): boolean {
    return RESERVED.includes(name) || [...this.own.names()].includes(name);
  }

  /** One character's names. */
  namesOf(who: (frame: Frame) => Subject): Names {
    const facts = ["hero", "size", "flying"] as const;
    return {
      names: () => [...this.sheet.all.map(({ key }) => key), ...this.conditions.map(({ key }) => key), ...facts],
      member: (name): Named<Frame> | undefined => {
        const list = this.lists.get(name);
        if (list) return this.columnsOf(list, who);
        const fact = facts.find((each) => each === name);
        if (fact) return { kind: "number", run: (frame) => Number(who(frame)[fact]) };
        const condition = this.conditions.find(({ key }) => key === name);
        if (!condition) return this.rowOf(this.sheet, () => 0, who).member(name);
        const { read } = this.holds(condition);
        return { kind: "number", run: (frame) => read(who(frame), 0) };
      },
    };
  }

  rowOf(shape: Shape, row: (frame: Frame) => number, who = ownSubject): Names {
    return this.cellsOf(shape, ({ kind, among, read, shown }) => ({
      kind,
      among,
      run: (frame) => read(who(frame), row(frame)),
      shown: shown && ((frame) => shown(who(frame), row(frame))),
    }));
  }

  /** The names for a formula that is part of a field. */
  within(shape: Shape): Names {
    if (!shape.list) return this.own;
    const row = this.rowOf(shape, (frame) => frame.row);
    return joined(only("row", row), this.own);
  }

  /** Whether a character is under a condition: by the table's word, by its sheet, or through one that includes it. */
  holds(condition: Condition): Cell {
    return this.once(condition, condition.key, () => {
      const bringers = this.conditions.filter(
        ({ label, data }) => data.while !== undefined && condition.broughtBy.has(label.toLowerCase()),
      );
      const tests = bringers.map((each) => this.follows(each).read);
      return this.remembered({ kind: "number" }, (subject) =>
        Number(isAmong(condition, subject.conditions) || tests.some((test) => test(subject, 0))),
      );
    });
  }

  /** Whether a condition follows from the sheet. */
  follows({ key, data }: Condition): Cell {
    return this.once(data, key, () =>
      this.derived(this.sheet, ["conditions", key, "while"], data.while ?? false, true),
    );
  }

  /** A track's upper end. */
  limitOf(shape: Shape, { key, data, path }: Declared): Cell {
    return this.once(data, key, () => {
      const { read } = this.derived(shape, [...path, "track"], data.track ?? 0, true);
      const { field } = shape.inputs.find((input) => input.key === key) ?? {};
      const most = field?.kind === "number" ? field.max : 0;
      return { kind: "number", read: (subject, row) => clamp(Math.floor(read(subject, row) as number), 0, most) };
    });
  }

  cellOf(shape: Shape, declaration: Declared): Cell {
    const { key, kind, data, path } = declaration;
    return this.once(declaration.path, key, () => {
      const input = shape.inputs.find((each) => each.key === key);
      if (!input && /^[A-Z][a-z ]*$/.test(String(data.formula)) && !this.isTaken(String(data.formula).toLowerCase())) {
        this.file.fault(path, `"${data.formula}" is read as a formula. For words, write { text: … }.`);
        throw new AlreadyTold();
      }
      if (!input) return this.derived(shape, [...path, "formula"], data.formula ?? 0);
      const list = shape.list?.key;
      const stored = (subject: Subject, row: number): Choices[string] | undefined =>
        (list === undefined ? (subject.sheet as Choices) : rowsOf(subject, list)[row])?.[key];
      const { shown } = termOf<Choices[string] | undefined>(input, (value) => value);
      if (kind !== "track") {
        const read = (subject: Subject, row: number): Value => input.read(stored(subject, row));
        return { ...input.type, read, shown: shown && ((subject, row) => shown(stored(subject, row))) };
      }
      const limit = this.limitOf(shape, declaration).read;
      return this.remembered(input.type, (subject, row) => {
        const value = stored(subject, row) ?? data.start;
        return Math.min(typeof value === "number" ? value : Number.POSITIVE_INFINITY, limit(subject, row) as number);
      });
    });
  }

  private shapeOf(all: readonly Declared[]): Shape {
    const held = all.filter(({ kind }) => kind !== "formula" && kind !== "list");
    for (const { kind, path } of held) if (kind === "pick") this.file.fault(path, "A pick belongs in an action's ask.");
    return { all, inputs: held.map((each) => inputOf(this.file, each, all)) };
  }

  private columnsOf(shape: ListShape, who: (frame: Frame) => Subject): Names {
    return this.cellsOf(shape, ({ kind, among, read }) => {
      const column = this.remember((subject) => rowsOf(subject, shape.list.key).map((_, row) => read(subject, row)));
      return { kind, among, cells: (frame) => column(who(frame), 0) };
    });
  }

  private cellsOf(shape: Shape, named: (cell: Cell) => Named<Frame>): Names {
    return {
      names: () => shape.all.map(({ key }) => key),
      member: (name) => {
        const field = shape.all.find(({ key }) => key === name);
        return field && named(this.cellOf(shape, field));
      },
    };
  }

  private derived(shape: Shape, path: Path, source: Formula, plain = false): Cell {
    const term = this.file.term(path, source, this.within(shape));
    const run = term && (plain ? this.file.attempt(path, undefined, () => numberIn(term)) : term.run);
    if (!term || !run) throw new AlreadyTold();
    return this.remembered(term, (now, row) => run(frameOf({ id: "", now }, { row })));
  }

  private remembered({ kind, among }: Pick<Cell, "kind" | "among">, read: Cell["read"]): Cell {
    return { kind, among, read: this.remember(read) };
  }

  private remember<Result extends Value | readonly Value[]>(
    read: (subject: Subject, row: number) => Result,
  ): (subject: Subject, row: number) => Result {
    const slot = this.slots++ * FILE_LIMITS.rows;
    return (subject, row) => {
      let value = subject.known.get(slot + row) as Result | undefined;
      if (value === undefined) {
        value = read(subject, row);
        subject.known.set(slot + row, value);
      }
      return value;
    };
  }

  /** Compiles something the first time that it is asked for, and finds what depends on itself. */
  private once(what: object, name: string, compile: () => Cell): Cell {
    let entry = this.cells.get(what);
    if (entry && this.underWay.includes(entry)) throw new FormulaFault(`"${name}" depends on itself.`);
    const tooLong = `"${name}" is one of over ${LONGEST_CHAIN} values that each depend on the next.`;
    if (!entry) {
      if (this.underWay.length > LONGEST_CHAIN) throw new FormulaFault(tooLong);
      entry = { chain: 1 };
      this.cells.set(what, entry);
      this.underWay.push(entry);
      try {
        entry.cell = compile();
      } finally {
        this.underWay.pop();
      }
    }
    if (!entry.cell) throw new AlreadyTold();
    if (entry.chain > LONGEST_CHAIN) throw new FormulaFault(tooLong);
    const user = this.underWay.at(-1);
    if (user) user.chain = Math.max(user.chain, entry.chain + 1);
    return entry.cell;
  }
}
