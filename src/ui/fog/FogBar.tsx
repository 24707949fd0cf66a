import { Brush, DoorClosed, Eye, EyeOff, RotateCcw, ScanEye, Square } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import type { FogTool } from "../../client/fog/fog-tool";
import { Button, IconButton } from "../kit/Button";
import { Segmented, Slider } from "../kit/forms/fields";
import { useClient, useTable } from "../use-client";
import { LIGHTINGS, RESET_DIALOG, resetFog, setLighting, VIEW_AS_DIALOG } from "./fog-choices";
import "./fog.css";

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
  const { reveal, shape, width } = useStore(tool.options);
  const scene = useTable(({ scene }) => scene);
  const set = tool.options.setState;
  return (
    <>
      <Segmented
        label="Reveal or hide"
        hideLabel
        options={WAYS}
        value={reveal ? "reveal" : "hide"}
        onChange={(way) => set({ reveal: way === "reveal" })}
      />
      <Segmented label="Shape" hideLabel compact options={SHAPES} value={shape} onChange={(shape) => set({ shape })} />
      {shape === "brush" && (
        <Slider
          label="Brush width"
          hideLabel
          className="brush-width"
          min={1}
          max={12}
          value={width}
          onChange={(width) => set({ width })}
        />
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
