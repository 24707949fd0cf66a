import type { ReactNode } from "react";
import type { Field } from "../../../rules/fields";
import { Select } from "../../kit/forms/fields";
import { useClient } from "../../use-client";
import { Fields } from "../Fields";
import { RollModifiers, type RollModifiersProps } from "./RollModifiers";

const FACES = Array.from({ length: 21 }, (_, value) => ({
  value,
  label: value === 0 ? "Roll it for me" : String(value),
}));

export interface RollOptionsProps extends RollModifiersProps {
  fields: readonly Field[];
}

/** A roll's own fields; for the GM, each of its modifiers too. */
export function RollOptions({ fields, ...roll }: RollOptionsProps): ReactNode {
  const { isGm, settings } = useClient();
  const { preview, plan, onChange } = roll;
  const rolls = preview !== undefined && preview.modifiers.length > 0;
  return (
    <div className="roll-options stack">
      <Fields fields={fields} values={plan.choices} onChange={(choices) => onChange({ ...plan, choices })} />
      {isGm && <RollModifiers {...roll} />}
      {rolls && (isGm || settings?.options.physicalDice) && (
        <Select
          className="real-die"
          label="A real d20 showed"
          options={FACES}
          value={plan.d20 ?? 0}
          onChange={(face) => onChange({ ...plan, d20: face || undefined })}
        />
      )}
    </div>
  );
}
