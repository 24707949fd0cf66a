import type { ReactNode } from "react";
import type { Profile } from "../../table/records/play";
import { type Option, Select } from "../kit/forms/fields";

type Chosen = NonNullable<Profile["temper"]>;

const TEMPERS: readonly Option<Chosen>[] = [
  { value: "usual", label: "Usual temper" },
  { value: "charge", label: "Charge" },
  { value: "skirmish", label: "Skirmish" },
  { value: "guard", label: "Guard" },
  { value: "flee", label: "Flee when hurt" },
];

interface Props {
  value?: Chosen;
  hideLabel?: boolean;
  onChange(temper: Chosen): void;
}

export function TemperField({ value = "usual", ...field }: Props): ReactNode {
  return <Select label="Temper" options={TEMPERS} value={value} {...field} />;
}
