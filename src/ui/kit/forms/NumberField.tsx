import { Minus, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { clamp } from "../../../numbers";
import { Button } from "../Button";
import { type FieldProps, Labelled } from "./fields";

interface NumberFieldProps extends FieldProps<number> {
  min?: number;
  max?: number;
  /** What the buttons and arrow keys add. While it is whole, so is the value, unless `fractions` is set. */
  step?: number;
  fractions?: boolean;
  /** For a value whose every change is a step to undo: a typed number is reported once, when the typing ends. */
  whenTyped?: boolean;
}

/** Reports only numbers within its bounds: one that is out of them is clamped when the typing ends. */
export function NumberField(props: NumberFieldProps): ReactNode {
  const { value, onChange, min = -Infinity, max = Infinity, step = 1, fractions, whenTyped, ...field } = props;
  const [typed, setTyped] = useState<string>();

  const fit = (number: number): number => {
    const rounded = fractions || !Number.isInteger(step) ? Number(number.toFixed(4)) : Math.round(number);
    return clamp(rounded, min, max);
  };
  const settle = (number: number): void => {
    setTyped(undefined);
    if (Number.isFinite(number) && fit(number) !== value) onChange(fit(number));
  };
  const type = (input: HTMLInputElement): void => {
    setTyped(input.value);
    if (!whenTyped && fit(input.valueAsNumber) === input.valueAsNumber) onChange(input.valueAsNumber);
  };
  const stepper = (sign: 1 | -1): ReactNode => (
    <Button
      variant="quiet"
      className="icon-only"
      tabIndex={-1}
      aria-label={`${sign > 0 ? "Increase" : "Decrease"} ${field.label}`}
      isDisabled={field.isDisabled || value === (sign > 0 ? max : min)}
      onPress={() => settle(value + sign * step)}
    >
      {sign > 0 ? <Plus size={15} /> : <Minus size={15} />}
    </Button>
  );

  return (
    <Labelled {...field}>
      {(attributes) => (
        <div className="stepper">
          {stepper(-1)}
          <input
            {...attributes}
            className="input"
            type="number"
            step="any"
            value={typed ?? Number(value.toFixed(4))}
            onChange={(event) => type(event.target)}
            onBlur={(event) => typed !== undefined && settle(event.target.valueAsNumber)}
            onKeyDown={(event) => {
              if (event.key === "Enter") settle(event.currentTarget.valueAsNumber);
              if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
              event.preventDefault();
              settle(value + (event.key === "ArrowUp" ? step : -step));
            }}
          />
          {stepper(1)}
        </div>
      )}
    </Labelled>
  );
}
