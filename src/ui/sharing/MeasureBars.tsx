import { Circle, Cone, Minus, X } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useStore } from "zustand";
import type { RulerTool } from "../../client/measuring/ruler";
import { describeArea, ownTemplates, type TemplateTool, templateSizes } from "../../client/measuring/templates";
import { formatLength, type Scale } from "../../map/scale";
import { Button } from "../kit/Button";
import { hintFor } from "../kit/device";
import { binder, Checkbox, Segmented, Select } from "../kit/forms/fields";
import { Menu } from "../kit/overlays/Menu";
import { useClient, useTable } from "../use-client";

const SHAPES = [
  { value: "radius", label: "Radius", icon: Circle },
  { value: "line", label: "Line", icon: Minus },
  { value: "cone", label: "Cone", icon: Cone },
] as const;

export function RulerBar({ tool }: { tool: RulerTool }): ReactNode {
  const { shared, reading } = useStore(tool.options);
  return (
    <>
      <Checkbox label="Others see it" value={shared} onChange={(on) => tool.options.setState({ shared: on })} />
      <output className={reading ? undefined : "muted small"}>
        {reading ??
          hintFor("Drag, or click from point to point. Space adds a waypoint.", "Drag, or tap from point to point.")}
      </output>
      {reading && <Button onPress={() => tool.cancel()}>Clear</Button>}
    </>
  );
}

export function TemplateBar({ tool }: { tool: TemplateTool }): ReactNode {
  const client = useClient();
  const options = useStore(tool.options);
  const { shape, feet } = options;
  const scale: Scale = useTable(({ scene }) => scene?.grid) ?? { feet: 5 };
  const sizes = templateSizes(scale);
  const size = sizes.includes(feet) ? feet : sizes[2];
  useEffect(() => tool.options.setState({ feet: size }), [tool, size]);
  const field = binder({ ...options, feet: size }, tool.options.setState);
  const sizeOptions = sizes.map((value) => ({ value, label: formatLength(scale, value) }));
  const removals = useTable(({ records }) =>
    ownTemplates(client).map(([id, template]) => ({
      label: `${describeArea(scale, template)}, by ${records.get("seats", template.seat)?.name ?? "someone who left"}`,
      icon: X,
      run: () => void client.run({ type: "remove-template", template: id }),
    })),
  );
  return (
    <>
      <Segmented label="Shape" hideLabel options={SHAPES} {...field("shape")} />
      <Select label="Size" hideLabel options={sizeOptions} {...field("feet")} />
      <Checkbox label="Follows the token" {...field("follows")} />
      {removals.length > 0 ? (
        <Menu trigger={<Button>Remove…</Button>} items={removals} />
      ) : (
        <span className="muted small">
          {shape === "radius" ? hintFor("Click its middle.", "Tap its middle.") : "Drag from where it starts."}
        </span>
      )}
    </>
  );
}
