import type { ReactNode } from "react";
import type { Plan } from "../../client/game/acting";
import type { Field } from "../../rules/fields";
import type { Odds, Preview } from "../../rules/game";
import type { Modifier } from "../../rules/report";
import { GM_MODIFIER, modifier } from "../../rules/rolls";
import { Select } from "../kit/fields";
import { useClient } from "../use-client";
import { Fields } from "./Fields";

export const MOST_OVERRIDE = 99;

const FACES = Array.from({ length: 21 }, (_, value) => ({
  value,
  label: value === 0 ? "Roll it for me" : String(value),
}));

export interface RollOptionsProps {
  fields: readonly Field[];
  plan: Plan;
  onChange(plan: Plan): void;
  preview?: Preview;
  odds?: Odds;
}

function Overrides({
  title,
  modifiers,
  plan,
  onChange,
}: { title: string; modifiers: readonly Modifier[] } & Pick<RollOptionsProps, "plan" | "onChange">): ReactNode {
  if (modifiers.length === 0) return null;
  const fields = modifiers.map(
    ({ id, label, value }): Field => ({
      kind: "number",
      key: id,
      label,
      initial: value,
      min: -MOST_OVERRIDE,
      max: MOST_OVERRIDE,
    }),
  );
  return (
    <fieldset>
      <legend className="eyebrow">{title}</legend>
      <Fields
        fields={fields}
        values={{}}
        onChange={(values, id) => onChange({ ...plan, overrides: { ...plan.overrides, [id]: Number(values[id]) } })}
      />
    </fieldset>
  );
}

/** A roll's own fields; for the GM, each of its modifiers too. */
export function RollOptions({ fields, preview, odds, plan, onChange }: RollOptionsProps): ReactNode {
  const { isGm, settings } = useClient();
  const editing = { plan, onChange };
  const rolled = preview?.modifiers ?? [];
  const own =
    rolled.length === 0 || rolled.some(({ id }) => id === GM_MODIFIER) ? [] : [modifier(GM_MODIFIER, "GM", 0)];
  return (
    <div className="roll-options stack">
      <Fields fields={fields} values={plan.choices} onChange={(choices) => onChange({ ...plan, choices })} />
      {isGm && (
        <>
          <Overrides title="Modifiers" modifiers={[...rolled, ...own]} {...editing} />
          <Overrides title="Against" modifiers={odds?.defence ?? []} {...editing} />
          {preview?.effect && (
            <Overrides
              title={preview.effect.label}
              modifiers={[...preview.effect.modifiers, ...(odds?.reduction ?? [])]}
              {...editing}
            />
          )}
        </>
      )}
      {rolled.length > 0 && (isGm || settings?.options.physicalDice) && (
        <Select
          label="A real d20 showed"
          options={FACES}
          value={plan.d20 ?? 0}
          onChange={(face) => onChange({ ...plan, d20: face || undefined })}
        />
      )}
    </div>
  );
}
