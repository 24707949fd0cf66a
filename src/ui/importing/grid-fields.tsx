import type { ReactNode } from "react";
import { SCENE_LIMITS } from "../../map/limits";
import { GRID_KINDS, type GridKind, type GridSpec } from "../../map/scene";
import { type FieldProps, Select } from "../kit/fields";
import { NumberField } from "../kit/NumberField";

export const KIND_NAMES: Readonly<Record<GridKind, string>> = {
  square: "Squares",
  "hex-pointy": "Hexes, pointy top",
  "hex-flat": "Hexes, flat top",
  none: "No grid",
};

const KINDS = GRID_KINDS.map((value) => ({ value, label: KIND_NAMES[value] }));
const SCALES = ([5, 6, 10] as const).map((value) => ({ value, label: `${value} feet` }));

type Field<Value> = Pick<FieldProps<Value>, "value" | "onChange">;

export function KindField({ label = "Grid", ...field }: Field<GridKind> & { label?: string }): ReactNode {
  return <Select label={label} options={KINDS} {...field} />;
}

export function ScaleField(field: Field<GridSpec["feet"]>): ReactNode {
  return <Select label="A space is" options={SCALES} {...field} />;
}

export function CountField(field: Field<number> & { label: string; fractions?: boolean }): ReactNode {
  return <NumberField min={1} max={SCENE_LIMITS.spacesAcross} {...field} />;
}

export function GridFields({ value, onChange }: Field<GridSpec>): ReactNode {
  return (
    <div className="field-pairs">
      <KindField value={value.kind} onChange={(kind) => onChange({ ...value, kind })} />
      <ScaleField value={value.feet} onChange={(feet) => onChange({ ...value, feet })} />
      <CountField label="Columns" value={value.columns} onChange={(columns) => onChange({ ...value, columns })} />
      <CountField label="Rows" value={value.rows} onChange={(rows) => onChange({ ...value, rows })} />
    </div>
  );
}
