import { Circle, Cone, Minus, X } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useStore } from "zustand";
import type { RulerTool } from "../../client/measuring/ruler";
import { describeArea, ownTemplates, type TemplateTool, templateSizes } from "../../client/measuring/templates";
import { formatLength, type Scale } from "../../map/scale";
import { Button } from "../kit/Button";
import { hintFor } from "../kit/device";
import { Checkbox, Segmented, Select } from "../kit/forms/fields";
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
  const { shape, feet, follows } = useStore(tool.options);
  const scale: Scale = useTable(({ scene }) => scene?.grid) ?? { feet: 5 };
  const sizes = templateSizes(scale);
  const size = sizes.includes(feet) ? feet : sizes[2];
  useEffect(() => tool.options.setState({ feet: size }), [tool, size]);
  const removals = useTable(({ records }) =>
    ownTemplates(client).map(([id, template]) => ({
      label: `${describeArea(scale, template)}, by ${records.get("seats", template.seat)?.name ?? "someone who left"}`,
      icon: X,
      run: () => void client.run({ type: "remove-template", template: id }),
    })),
  );
  return (
    <>
      <Segmented
        label="Shape"
        hideLabel
        options={SHAPES}
        value={shape}
        onChange={(value) => tool.options.setState({ shape: value })}
      />
      <Select
        label="Size"
        hideLabel
        options={sizes.map((value) => ({ value, label: formatLength(scale, value) }))}
        value={size}
        onChange={(value) => tool.options.setState({ feet: value })}
      />
      <Checkbox label="Follows the token" value={follows} onChange={(on) => tool.options.setState({ follows: on })} />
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
