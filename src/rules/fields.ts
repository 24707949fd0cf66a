import { z } from "zod";
import { shortRecord } from "../parsing";

export type Json = string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json };

/** A character's numbers. Only its game knows what is inside. */
export type Sheet = { readonly [key: string]: Json };

export const choicesSchema = shortRecord(z.string().max(64), z.union([z.string().max(200), z.number(), z.boolean()]));

/** Values for a list of fields, by key. */
export type Choices = Readonly<z.infer<typeof choicesSchema>>;

export const overridesSchema = shortRecord(z.string().max(64), z.int().min(-1000).max(1000)).refine(
  (overrides) => Object.keys(overrides).length <= 64,
  "A roll has at most 64 modifiers",
);

/** The GM's values for modifiers, by `Modifier.id`. The id `gm` adds one of its own. */
export type Overrides = Readonly<z.infer<typeof overridesSchema>>;

interface FieldBase {
  /** In a sheet's form, a key of the sheet (or of a list's row). */
  readonly key: string;
  readonly label: string;
  readonly hint?: string;
  readonly gmOnly?: boolean;
  /** What a character is, not what it carries: its player can't change this during an encounter. */
  readonly build?: boolean;
  /** When a check is called for, this is left to whoever rolls it. */
  readonly rollerChooses?: boolean;
  /** Shown only while a neighbouring field has one of these values or, with `not`, none of them. */
  readonly when?: { readonly key: string; readonly oneOf: readonly Json[]; readonly not?: boolean };
}

export type Field = FieldBase &
  (
    | {
        readonly kind: "number";
        readonly initial: number;
        readonly min: number;
        readonly max: number;
        readonly step?: number;
      }
    | { readonly kind: "flag"; readonly initial: boolean }
    | {
        readonly kind: "text";
        readonly initial: string;
        readonly long?: boolean;
        /** It holds a roll, such as `2d6+3`. */
        readonly dice?: boolean;
      }
    | {
        readonly kind: "choice";
        readonly initial: string;
        readonly choices: readonly { readonly value: string; readonly label: string }[];
      }
  );

export interface ListField extends FieldBase {
  readonly kind: "list";
  readonly row: readonly Field[];
  /** What one row is called, as in "Add weapon". */
  readonly noun: string;
  readonly initial: readonly Choices[];
  readonly least: number;
  readonly most: number;
}

export interface Section {
  readonly title: string;
  readonly fields: readonly (Field | ListField)[];
  /** The keys of number fields whose values a player may only trade with each other, as with rolled scores. */
  readonly swaps?: readonly string[];
  /** Worked out from the fields, such as a defence. */
  readonly figures?: readonly { readonly label: string; readonly value: string }[];
}

/** The fields that apply, given their neighbours' values. A missing value is its field's initial. */
export function shownFields(fields: readonly Field[], values: Readonly<Record<string, Json>>): Field[] {
  const valueAt = (key: string): Json => values[key] ?? fields.find((field) => field.key === key)?.initial ?? null;
  return fields.filter(({ when }) => !when || when.oneOf.includes(valueAt(when.key)) === !when.not);
}
