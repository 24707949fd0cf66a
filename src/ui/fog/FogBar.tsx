import { Brush, DoorClosed, Eye, EyeOff, Moon, RotateCcw, ScanEye, Square, Sun, SunDim } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import type { FogTool } from "../../client/fog/fog-tool";
import type { TableClient } from "../../client/table-client";
import type { FogStart, Scene } from "../../map/scene";
import { Button, IconButton } from "../kit/Button";
import { binder, Segmented, Slider } from "../kit/forms/fields";
import { useClient, useTable } from "../use-client";
import "./fog.css";

export const RESET_DIALOG = "reset-fog";
export const VIEW_AS_DIALOG = "view-as";

export const LIGHTINGS = [
  { value: "lit", label: "Lit", icon: Sun },
  { value: "dim", label: "Dim", icon: SunDim },
  { value: "dark", label: "Dark", icon: Moon },
] as const;

export function resetFog(client: TableClient, to: FogStart): void {
  const scene = client.scene?.id;
  if (scene) void client.run({ type: "reset-fog", scene, to });
}

export function setLighting(client: TableClient, lighting: Scene["lighting"]): void {
  const { scene } = client;
  if (scene) client.editLayout([{ collection: "scenes", id: scene.id, after: { ...scene, lighting } }]);
}

const WAYS = [
  { value: "reveal", label: "Reveal", icon: Eye },
  { value: "hide", label: "Hide", icon: EyeOff },
] as const;

const SHAPES = [
  { value: "brush", label: "Brush", icon: Brush },
  { value: "rectangle", label: "Rectangle", icon: Square },
  { value: "room", label: "Room", icon: DoorClosed },
] as const;

export function FogBar({ tool }: { readonly tool: FogTool }): ReactNode {
  const client = useClient();
  const options = useStore(tool.options);
  const scene = useTable(({ scene }) => scene);
  const field = binder(options, tool.options.setState);
  return (
    <>
      <Segmented
        label="Reveal or hide"
        hideLabel
        options={WAYS}
        value={options.reveal ? "reveal" : "hide"}
        onChange={(way) => tool.options.setState({ reveal: way === "reveal" })}
      />
      <Segmented label="Shape" hideLabel compact options={SHAPES} {...field("shape")} />
      {options.shape === "brush" && (
        <Slider label="Brush width" hideLabel className="brush-width" min={1} max={12} {...field("width")} />
      )}
      <Button onPress={() => resetFog(client, "uncovered")}>Reveal all</Button>
      <IconButton icon={RotateCcw} label="Reset the fog" onPress={() => client.openDialog(RESET_DIALOG)} />
      <IconButton icon={ScanEye} label="View as a player" onPress={() => client.openDialog(VIEW_AS_DIALOG)} />
      <Segmented
        label="Lighting"
        hideLabel
        options={LIGHTINGS}
        value={scene?.lighting ?? "lit"}
        onChange={(lighting) => setLighting(client, lighting)}
      />
      <p className="veil-key muted small">Hidden from players</p>
    </>
  );
}
