import type { ReactNode } from "react";
import { SCENE_LIMITS } from "../../map/limits";
import { fromFeet, type Scale, toFeet } from "../../map/scale";
import { GRID_KINDS, type GridKind, type GridSpec, UNITS, type Unit } from "../../map/scene";
import { type FieldProps, Select } from "../kit/forms/fields";
import { NumberField } from "../kit/forms/NumberField";

export const KIND_NAMES: Readonly<Record<GridKind, string>> = {
  square: "Squares",
  "hex-pointy": "Hexes, pointy top",
  "hex-flat": "Hexes, flat top",
  none: "No grid",
};

const KINDS = GRID_KINDS.map((value) => ({ value, label: KIND_NAMES[value] }));
const UNIT_NAMES = UNITS.map((value) => ({ value, label: value }));
/** What a space most often is, in each unit. */
const USUAL: Readonly<Record<Unit, number>> = { feet: 5, yards: 2, metres: 1.5, miles: 1, kilometres: 1 };

type Field<Value> = Pick<FieldProps<Value>, "value" | "onChange">;

export function KindField(field: Field<GridKind> & { label?: string; className?: string }): ReactNode {
  return <Select label="Grid" options={KINDS} {...field} />;
}

/** A length that is still its unit's usual one becomes the next unit's. One that was typed is kept. */
export function ScaleField({ value: { feet, unit = "feet" }, onChange }: Field<Scale>): ReactNode {
  const length = fromFeet(feet, unit);
  const set = (long: number, to: Unit): void =>
    onChange({ feet: toFeet(long, to), unit: to === "feet" ? undefined : to });
  return (
    <div className="scale-field">
      <NumberField
        label="A space is"
        min={0.1}
        max={1_000}
        fractions
        value={length}
        onChange={(long) => set(long, unit)}
      />
      <Select
        label="Unit"
        options={UNIT_NAMES}
        value={unit}
        onChange={(to) => set(length === USUAL[unit] ? USUAL[to] : length, to)}
      />
    </div>
  );
}

export function CountField(field: Field<number> & { label: string; fractions?: boolean }): ReactNode {
  return <NumberField min={1} max={SCENE_LIMITS.spacesAcross} {...field} />;
}

export function GridFields({ value, onChange }: Field<GridSpec>): ReactNode {
  return (
    <div className="field-pairs">
      <CountField label="Columns" value={value.columns} onChange={(columns) => onChange({ ...value, columns })} />
      <CountField label="Rows" value={value.rows} onChange={(rows) => onChange({ ...value, rows })} />
      <KindField className="whole-row" value={value.kind} onChange={(kind) => onChange({ ...value, kind })} />
      <ScaleField value={value} onChange={(scale) => onChange({ ...value, ...scale })} />
    </div>
  );
}
