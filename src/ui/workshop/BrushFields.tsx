import { Brush, Eraser, PaintBucket } from "lucide-react";
import type { ReactNode } from "react";
import type { PaintOptions } from "../../client/workshop/ground/painting";
import { binder, type Editing, type Option, Segmented, Select } from "../kit/forms/fields";

const MODES: readonly Option<PaintOptions["mode"]>[] = [
  { value: "brush", label: "Brush", icon: Brush },
  { value: "fill", label: "Fill", icon: PaintBucket },
  { value: "erase", label: "Eraser", icon: Eraser },
];

const SIZES = [1, 3, 5, 7].map((value) => ({ value, label: `${value} wide` }));

export function BrushFields({ value, onChange }: Editing<PaintOptions>): ReactNode {
  const field = binder(value, onChange);
  return (
    <>
      <Segmented label="Paint with" hideLabel className="workshop-modes" options={MODES} {...field("mode")} />
      <Select label="Brush size" hideLabel isDisabled={value.mode === "fill"} options={SIZES} {...field("size")} />
    </>
  );
}
