import { type ReactNode, useState } from "react";
import type { Choices, Field } from "../../../rules/fields";
import { Button } from "../../kit/Button";

interface SwapsProps {
  fields: readonly Field[];
  values: Choices;
  /** Gets the two values that have traded places. */
  onChange(change: Choices): void;
}

/** Values that can only trade places: press one, then another. */
export function Swaps({ fields, values, onChange }: SwapsProps): ReactNode {
  const [held, setHeld] = useState<Field>();
  const press = (field: Field): void => {
    if (held && held.key !== field.key) onChange({ [held.key]: values[field.key], [field.key]: values[held.key] });
    setHeld(held ? undefined : field);
  };
  return (
    <fieldset className="sheet-swaps">
      <legend className="field-label" aria-live="polite">
        {held ? `Swap ${held.label} with which?` : "Your rolls. Press two to swap them."}
      </legend>
      {fields.map((field) => (
        <Button key={field.key} active={field.key === held?.key} onPress={() => press(field)}>
          {field.label} <b>{values[field.key]}</b>
        </Button>
      ))}
    </fieldset>
  );
}
