import { Lamp, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { editedSceneOf } from "../../client/workshop/edit-mode";
import { type LightTool, lightOn, SMALLEST_LIGHT, setLight } from "../../client/workshop/pins/lights";
import { SCENE_LIMITS } from "../../map/limits";
import { type Light, TORCHLIGHT } from "../../map/scene";
import { Button, IconButton } from "../kit/Button";
import { Checkbox, type Option, Select } from "../kit/forms/fields";
import { LengthField } from "../kit/forms/LengthField";
import { Menu } from "../kit/overlays/Menu";
import { useTable } from "../use-client";

const COLORS: readonly Option<string>[] = [
  { value: "", label: "No tint" },
  { value: TORCHLIGHT, label: "Torchlight" },
  { value: "#fff1c2", label: "Daylight" },
  { value: "#ff5c47", label: "Embers" },
  { value: "#6fe08a", label: "Green" },
  { value: "#6db4ff", label: "Moonlight" },
  { value: "#c28bff", label: "Violet" },
];

export function LightBar({ tool }: { tool: LightTool }): ReactNode {
  const { next, selected = "" } = useStore(tool.options);
  const edited = useTable(editedSceneOf);
  const light = useTable(() => edited && lightOn(edited, selected));
  const tokens = useTable((client) => client.tokens);
  if (!edited) return null;
  const { radius, color = "" } = light ?? next;
  const save = (after: Light | undefined): unknown => setLight(edited, selected, after);
  const change = (patch: Partial<Pick<Light, "radius" | "color">>): void => {
    tool.options.setState({ next: { ...next, ...patch } });
    if (light) save({ ...light, ...patch });
  };
  const isImported = COLORS.every(({ value }) => value !== color);
  return (
    <>
      <LengthField
        label="Radius"
        className="workshop-radius"
        grid={edited.ground.grid}
        min={SMALLEST_LIGHT}
        max={SCENE_LIMITS.spacesAcross}
        value={radius}
        onChange={(radius) => change({ radius })}
      />
      <Select
        label="Colour"
        hideLabel
        options={isImported ? [...COLORS, { value: color, label: "As imported" }] : COLORS}
        value={color}
        onChange={(picked) => change({ color: picked || undefined })}
      />
      {light && (
        <>
          <Checkbox label="Off" value={light.off ?? false} onChange={(off) => save({ ...light, off })} />
          {!light.off && tokens.length > 0 && (
            <Menu
              trigger={<Button>Follow a token…</Button>}
              items={tokens.map(({ id, name }) => ({
                label: name,
                icon: Lamp,
                run: () => void edited.client.run({ type: "carry-light", token: id, light: selected }),
              }))}
            />
          )}
          <IconButton icon={Trash2} label="Delete light" shortcut="Delete" onPress={() => save(undefined)} />
        </>
      )}
      <p className="workshop-hint">
        Click to place a light. Drag one to move it, or its rim to resize it.
        {edited.client.scene?.lighting === "lit" && " Lights matter once the scene is dim or dark."}
      </p>
    </>
  );
}
