import type { ReactNode } from "react";
import { type Choices, type Field, shownFields } from "../../rules/fields";
import { TEXT_LENGTH } from "../../rules/shape";
import { Checkbox, Select, TextField } from "../kit/forms/fields";
import { NumberField } from "../kit/forms/NumberField";
import "./fields.css";

type Value = Choices[string];

interface FieldsProps {
  fields: readonly Field[];
  /** A missing value shows as its field's initial. */
  values: Choices;
  /** Gets `values` with the one change, whose key is `changed`. */
  onChange(values: Choices, changed: string): void;
  isDisabled?(field: Field): boolean;
}

interface ControlProps {
  field: Field;
  value: Value;
  onChange(value: Value): void;
  isDisabled?: boolean;
}

/** A field with a longer text than one of these takes two columns. */
const NARROW_CHARACTERS = { label: 21, choice: 15, hint: 42 };

function isWide(field: Field): boolean {
  if ((field.kind === "text" && !field.dice) || (field.kind === "flag" && field.hint)) return true;
  if (field.kind === "choice" && field.choices.some(({ label }) => label.length > NARROW_CHARACTERS.choice))
    return true;
  return field.label.length > NARROW_CHARACTERS.label || (field.hint?.length ?? 0) > NARROW_CHARACTERS.hint;
}

function Control({ field, value, ...rest }: ControlProps): ReactNode {
  const common = { ...rest, label: field.label, hint: field.hint, className: isWide(field) ? "wide-field" : undefined };
  switch (field.kind) {
    case "number":
      return <NumberField {...common} min={field.min} max={field.max} step={field.step} value={Number(value)} />;
    case "flag":
      return <Checkbox {...common} value={Boolean(value)} />;
    case "choice":
      return <Select<string> {...common} options={field.choices} value={String(value)} />;
    case "text":
      return field.long ? (
        <TextField {...common} className="whole-field" rows={3} maxLength={TEXT_LENGTH.long} value={String(value)} />
      ) : (
        <TextField {...common} maxLength={TEXT_LENGTH.short} value={String(value)} />
      );
  }
}

/** A game's fields as controls. It shows all that it is given: leave out the GM's for a player. */
export function Fields({ fields, values, onChange, isDisabled }: FieldsProps): ReactNode {
  const shown = shownFields(fields, values);
  if (shown.length === 0) return null;
  return (
    <div className="game-fields labels-above">
      <div>
        {shown.map((field) => (
          <Control
            key={field.key}
            field={field}
            value={values[field.key] ?? field.initial}
            isDisabled={isDisabled?.(field)}
            onChange={(value) => onChange({ ...values, [field.key]: value }, field.key)}
          />
        ))}
      </div>
    </div>
  );
}
