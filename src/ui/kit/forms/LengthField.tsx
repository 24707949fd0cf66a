import type { ReactNode } from "react";
import { fromFeet, toFeet } from "../../../map/scale";
import type { GridSpec } from "../../../map/scene";
import type { FieldProps } from "./fields";
import { NumberField } from "./NumberField";

interface LengthFieldProps extends FieldProps<number> {
  grid: GridSpec;
  min: number;
  max: number;
}

/** A length that is kept in spaces, and shown and typed in the scene's unit. */
export function LengthField({ grid, label, min, max, value, onChange, ...field }: LengthFieldProps): ReactNode {
  const { feet, unit = "feet" } = grid;
  const shown = (spaces: number): number => fromFeet(spaces * feet, unit);
  return (
    <NumberField
      {...field}
      label={`${label} in ${unit}`}
      min={shown(min)}
      max={shown(max)}
      step={shown(1)}
      fractions
      whenTyped
      value={shown(value)}
      onChange={(length) => onChange(Math.min(max, Number((toFeet(length, unit) / feet).toPrecision(8))))}
    />
  );
}
