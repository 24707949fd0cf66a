import { clamp } from "../../numbers";
import { readTerm } from "../dice/term";
import type { Choices, Field, Json } from "../fields";
import { asText, suggestion, type Term, type Value } from "../formula/terms";
import { checkValues, TEXT_LENGTH } from "../shape";
import { type Compiling, inWords, listed, type Path } from "./compiling";
import type { FieldData, LongField } from "./schema";

const KINDS = ["number", "flag", "text", "notes", "dice", "choice", "formula", "track", "list", "pick"] as const;
const USUAL_LIMIT = 9999;

/** A field as the file declares it. */
export interface Declared {
  readonly key: string;
  readonly kind: (typeof KINDS)[number];
  readonly label: string;
  readonly data: LongField;
  readonly path: Path;
}

/** A field that holds one value, in a sheet, a row, the options or an action's choices. */
export interface Input extends Declared {
  readonly field: Field;
  /** How formulas see it. */
  readonly type: Pick<Term<unknown>, "kind" | "among">;
  read(stored: Json | undefined): Value;
}

function longhand(data: FieldData): LongField {
  if (Array.isArray(data)) return { choice: data };
  if (typeof data === "object") return { ...data };
  if (typeof data === "string" && /^\d*d\d+( *[-+] *\d+)?$/i.test(data)) return { dice: data };
  return typeof data === "string" ? { formula: data } : typeof data === "number" ? { number: data } : { flag: data };
}

export function declared(file: Compiling, path: Path, given: Readonly<Record<string, FieldData>> = {}): Declared[] {
  return Object.entries(given).map(([key, short]) => {
    const data = longhand(short);
    const kinds = KINDS.filter((kind) => data[kind] !== undefined);
    if (kinds.length !== 1) file.fault([...path, key], `"${key}" must be exactly one of: ${KINDS.join(", ")}.`);
    if (key in Object.prototype || readTerm(key))
      file.fault([...path, key], `"${key}" can't be a name. Choose another.`);
    return { key, kind: kinds[0] ?? "flag", label: data.label ?? inWords(key), data, path: [...path, key] };
  });
}

function isDice(text: string): boolean {
  const read = readTerm(text);
  return read?.ok === true && read.end === text.length;
}

function choicesOf({ choice = [] }: LongField): { value: string; label: string }[] {
  if (!Array.isArray(choice)) return Object.entries(choice).map(([value, label]) => ({ value, label }));
  return [...new Set(choice.map(String))].map((value) => ({ value, label: isDice(value) ? value : inWords(value) }));
}

function fieldOf({ key, kind, label, data }: Declared): Field {
  const { hint, gm: gmOnly, build, roller: rollerChooses, step } = data;
  const base = { key, label, hint, gmOnly, build, rollerChooses };
  switch (kind) {
    case "number": {
      const initial = data.number ?? 0;
      const { min = Math.min(initial, -USUAL_LIMIT), max = Math.max(initial, USUAL_LIMIT) } = data;
      return { ...base, kind, initial, min, max, step };
    }
    case "track":
      return { ...base, kind: "number", initial: Number(data.start ?? 0), min: 0, max: data.max ?? USUAL_LIMIT };
    case "choice": {
      const choices = choicesOf(data);
      return { ...base, kind, choices, initial: String(data.start ?? choices[0]?.value) };
    }
    case "flag":
      return { ...base, kind, initial: data.flag ?? false };
    default:
      return {
        ...base,
        kind: "text",
        initial: String(data.text ?? data.notes ?? data.dice ?? ""),
        long: kind === "notes",
        dice: kind === "dice",
      };
  }
}

/** `only` and `unless`, as the values of a neighbour for which a field is shown. */
function shownWhen(file: Compiling, { data, path }: Declared, others: readonly Declared[]): Field["when"] {
  const [key, given] = Object.entries(data.only ?? data.unless ?? {})[0] ?? [];
  if (key === undefined) return undefined;
  if (given === "" && others.some((each) => each.key === key && each.kind === "dice"))
    return { key, oneOf: [""], not: !data.only };
  const other = others.find((each) => each.key === key && (each.kind === "choice" || each.kind === "flag"));
  const all: Json[] = other?.kind === "choice" ? choicesOf(other.data).map(({ value }) => value) : [true, false];
  const named = listed(given).map((value) => (typeof value === "number" ? String(value) : value));
  if (!other) file.fault(path, `No choice or flag beside this is called "${key}".`);
  else if (!named.every((value) => all.includes(value))) file.fault(path, `"${key}" is one of: ${all.join(", ")}.`);
  return { key, oneOf: all.filter((value) => named.includes(value as string) === (data.only !== undefined)) };
}

export function inputOf(file: Compiling, declaration: Declared, neighbours: readonly Declared[]): Input {
  const field = { ...fieldOf(declaration), when: shownWhen(file, declaration, neighbours) };
  const among = field.kind === "choice" ? field.choices.map(({ value }) => value) : undefined;
  const numeric = field.kind === "number" || field.kind === "flag" || among?.every((each) => /^-?\d+$/.test(each));
  const dice = declaration.kind === "dice" || among?.every(isDice);
  const input: Input = {
    ...declaration,
    field,
    type: numeric ? { kind: "number" } : dice ? { kind: "dice" } : { kind: "text", among },
    read(stored) {
      const value = typeof stored === typeof field.initial ? stored : field.initial;
      if (numeric) return Number(value);
      const amount = dice ? file.typed(value as string) : (value as string);
      return typeof amount === "object" && "fault" in amount ? 0 : amount;
    },
  };
  const fault = misfit(file, input, field.initial);
  if (fault) file.fault(declaration.path, `It can't start as it does. ${fault}`);
  return input;
}

/** Fields that all hold a value, as the options and an action's choices do. */
export function inputsOf(file: Compiling, all: readonly Declared[]): Input[] {
  return all.flatMap((each) => {
    if (!["formula", "track", "list", "pick"].includes(each.kind)) return inputOf(file, each, all);
    const advice = each.kind === "formula" ? ` For words, write { text: … }.` : "";
    file.fault(each.path, `A ${each.kind} can't be used here.${advice}`);
    return [];
  });
}

/** Why a field can't hold a value, if it can't. */
export function misfit(file: Compiling, { key, kind, field }: Input, value: unknown): string | undefined {
  const fault = checkValues([field], { [key]: value })?.message;
  if (fault || kind !== "dice") return fault;
  const amount = file.typed(value as string);
  return typeof amount === "object" && "fault" in amount ? `${field.label}: ${amount.fault}` : undefined;
}

/** A formula's value as a field stores it, or nothing if the field can't. */
export function storedAs(file: Compiling, input: Input, value: Value): Choices[string] | undefined {
  const { field } = input;
  if (field.kind === "flag") return Boolean(value);
  if (field.kind === "number") return clamp(Math.floor(Number(value)) || 0, field.min, field.max);
  const text = asText(value).slice(0, field.kind === "text" && field.long ? TEXT_LENGTH.long : TEXT_LENGTH.short);
  return misfit(file, input, text) ? undefined : text;
}

export function inputNamed(
  file: Compiling,
  path: Path,
  inputs: readonly Input[],
  key: string,
  owner: string,
): Input | undefined {
  const input = inputs.find((each) => each.key === key);
  const keys = inputs.map((each) => each.key);
  if (!input) file.fault(path, `${owner} has no field to fill called "${key}".${suggestion(key, keys)}`);
  return input;
}

/** A field as a name in formulas. A choice is written out by its label. */
export function termOf<Scope>(input: Input, stored: (scope: Scope) => Json | undefined): Term<Scope> {
  const { field, type, read } = input;
  const run = (scope: Scope): Value => read(stored(scope));
  if (field.kind !== "choice") return { ...type, run };
  const shown = (scope: Scope): string =>
    field.choices.find(({ value }) => value === (stored(scope) ?? field.initial))?.label ?? "";
  return { ...type, run, shown };
}
