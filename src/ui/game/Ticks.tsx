import type { ReactNode } from "react";
import { Checkbox } from "../kit/forms/fields";

interface TicksProps {
  legend: string;
  whenEmpty: string;
  rows: readonly { id: string; name: string; able: boolean; hint?: string }[];
  ticked: readonly string[];
  onTick(id: string, on: boolean): void;
}

/** Who takes part in something. */
export function Ticks({ legend, whenEmpty, rows, ticked, onTick }: TicksProps): ReactNode {
  return (
    <fieldset>
      <legend className="eyebrow">{legend}</legend>
      {rows.length === 0 && <p className="muted">{whenEmpty}</p>}
      <div className="columns">
        {rows.map(({ id, name, able, hint }) => (
          <Checkbox
            key={id}
            label={name}
            hint={hint}
            isDisabled={!able}
            value={ticked.includes(id)}
            onChange={(on) => onTick(id, on)}
          />
        ))}
      </div>
    </fieldset>
  );
}
