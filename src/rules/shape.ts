import { isObject } from "../collections";
import { type Refusal, refuse } from "../refusal";
import type { Choices, Field, Json, ListField, Section } from "./fields";

type Keyless<Each> = Each extends unknown ? Omit<Each, "key"> : never;
type Spec<Kind, Value> = Keyless<Extract<Field | ListField, { kind: Kind }>> & { readonly initial: Value };
type Extras = Pick<Field, "hint" | "gmOnly" | "build" | "rollerChooses" | "when">;

/** Fields by key. One shape gives a form, its defaults, its validation and its type. */
export type Shape = Readonly<Record<string, Keyless<Field>>>;
export type SheetShape = Readonly<Record<string, Keyless<Field | ListField>>>;
export type Values<Of extends SheetShape> = { readonly [Key in keyof Of]: Widened<Of[Key]> };
type Widened<Of> = Of extends { readonly holds?: infer Value } ? Exclude<Value, undefined> : never;
/** Carries a field's type. It has no value at run time. */
type Holding<Kind, Value> = Spec<Kind, unknown> & { readonly holds?: Value };

export const GM = { gmOnly: true } as const;
export const BUILD = { build: true } as const;

export const TEXT_LENGTH = { short: 80, long: 2000 } as const;

export function number(
  label: string,
  initial: number,
  min: number,
  max: number,
  extras?: Extras & { step?: number },
): Holding<"number", number> {
  return { kind: "number", label, initial, min, max, ...extras };
}

export function flag(label: string, extras?: Extras & { initial?: boolean }): Holding<"flag", boolean> {
  return { kind: "flag", label, initial: false, ...extras };
}

export function text(label: string, extras?: Extras & { initial?: string; long?: boolean }): Holding<"text", string> {
  return { kind: "text", label, initial: "", ...extras };
}

export function choice<Value extends string>(
  label: string,
  among: Readonly<Record<Value, string | { readonly label: string }>>,
  initial: NoInfer<Value>,
  extras?: Extras,
): Holding<"choice", Value> {
  const choices = keysOf(among).map((value) => {
    const entry: string | { label: string } = among[value];
    return { value, label: typeof entry === "string" ? entry : entry.label };
  });
  return { kind: "choice", label, initial, choices, ...extras };
}

export function list<Row extends Shape>(
  label: string,
  noun: string,
  row: Row,
  most: number,
  extras?: Extras & { least?: number },
): Holding<"list", readonly Values<Row>[]> {
  const least = extras?.least ?? 0;
  const initial = Array.from({ length: least }, () => initialsOf(fieldsOf(row)));
  return { kind: "list", label, noun, row: fieldsOf(row), initial, least, most, ...extras };
}

export function when(key: string, ...oneOf: Json[]): Extras {
  return { when: { key, oneOf } };
}

export function keysOf<Key extends string>(table: Readonly<Record<Key, unknown>>): Key[] {
  return Object.keys(table) as Key[];
}

export function fieldsOf(shape: Shape): Field[];
export function fieldsOf(shape: SheetShape): (Field | ListField)[];
export function fieldsOf(shape: SheetShape): (Field | ListField)[] {
  return Object.entries(shape).map(([key, spec]) => ({ key, ...spec }));
}

export function initialsOf(fields: readonly Field[]): Choices {
  return Object.fromEntries(fields.map((field) => [field.key, field.initial]));
}

/** Some of a sheet's fields, for its form. */
export function section<Of extends SheetShape>(
  title: string,
  shape: Of,
  keys: readonly (keyof Of & string)[],
  figures: Readonly<Record<string, string | number>> = {},
): Section {
  return {
    title,
    fields: keys.map((key) => ({ ...shape[key], key }) as Field | ListField),
    figures: Object.entries(figures).map(([label, value]) => ({ label, value: String(value) })),
  };
}

function faultIn(field: Field | ListField, value: unknown): string | undefined {
  const unless = (fine: boolean, wanted: string): string | undefined =>
    fine ? undefined : `${field.label} must be ${wanted}.`;
  switch (field.kind) {
    case "number": {
      const { min, max } = field;
      const fits = typeof value === "number" && Number.isInteger(value) && value >= min && value <= max;
      return unless(fits, `a whole number from ${min} to ${max}`);
    }
    case "flag":
      return unless(typeof value === "boolean", "on or off");
    case "text": {
      const most = TEXT_LENGTH[field.long ? "long" : "short"];
      return unless(typeof value === "string" && value.length <= most, `text of at most ${most} characters`);
    }
    case "choice":
      return unless(
        field.choices.some((each) => each.value === value),
        `one of: ${field.choices.map((each) => each.label).join(", ")}`,
      );
    case "list":
      if (!Array.isArray(value) || value.length < field.least || value.length > field.most) {
        return unless(false, `a list of ${field.least} to ${field.most}`);
      }
      return value.map((row) => faultInRecord(field.row, row)).find(Boolean);
  }
}

function faultInRecord(fields: readonly (Field | ListField)[], record: unknown): string | undefined {
  if (!isObject(record)) return "Expected named values.";
  for (const [key, value] of Object.entries(record)) {
    const field = fields.find((each) => each.key === key);
    const fault = field ? faultIn(field, value) : `This game has no field called "${key.slice(0, 64)}" here.`;
    if (fault) return fault;
  }
  return undefined;
}

/** Refuses a value that its field doesn't allow, and a key that no field has. Missing values are fine. */
export function checkValues(fields: readonly (Field | ListField)[], values: unknown): Refusal | undefined {
  const fault = faultInRecord(fields, values);
  return fault === undefined ? undefined : refuse("bad-value", fault);
}

/** A value for every field, and no other: the one given if its field allows it, or else the field's initial. */
export function complete(
  fields: readonly (Field | ListField)[],
  given: Readonly<Record<string, Json>>,
): Record<string, Json> {
  return Object.fromEntries(
    fields.map((field) => {
      const value = given[field.key];
      if (value === undefined || faultIn(field, value)) return [field.key, field.initial];
      return [field.key, field.kind === "list" ? (value as Choices[]).map((row) => complete(field.row, row)) : value];
    }),
  );
}
