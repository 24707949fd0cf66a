import { Circle, Eraser, EyeOff, Lock, PaintBucket, Pencil, Slash, Square, Trash2, Type } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import type { DrawTool } from "../../client/drawing/draw-tool";
import { IconButton } from "../kit/Button";
import { Segmented, Select } from "../kit/forms/fields";
import { useClient, useRecord, useUi } from "../use-client";

const NIBS = [
  { value: "pen", label: "Pen", icon: Pencil },
  { value: "line", label: "Line", icon: Slash },
  { value: "rectangle", label: "Rectangle", icon: Square },
  { value: "ellipse", label: "Ellipse", icon: Circle },
  { value: "text", label: "Text", icon: Type },
  { value: "eraser", label: "Eraser", icon: Eraser },
] as const;

const COLORS = Object.entries({
  Red: "#d9382f",
  Yellow: "#f2c037",
  Green: "#2f9e5f",
  Blue: "#2f7fe0",
  Black: "#22242a",
  White: "#ffffff",
}).map(([label, color]) => ({ value: color, label, color }));

const WIDTHS = [
  { value: 0.04, label: "Fine" },
  { value: 0.07, label: "Medium" },
  { value: 0.16, label: "Thick" },
];

export function DrawBar({ tool }: { tool: DrawTool }): ReactNode {
  const client = useClient();
  const scene = useUi((state) => state.scene) ?? "";
  const locked = useRecord("sceneStates", scene)?.sketchLocked === true;
  const { nib, color, width, filled, secret } = useStore(tool.options);
  const set = tool.options.setState;
  if (tool.locked) return <span role="status">The GM has locked drawing on this scene.</span>;
  return (
    <>
      <Segmented
        label="Draw with"
        hideLabel
        compact
        options={NIBS}
        value={nib}
        onChange={(value) => set({ nib: value })}
      />
      <Segmented
        label="Colour"
        hideLabel
        compact
        options={COLORS}
        value={color}
        onChange={(value) => set({ color: value })}
      />
      <input
        type="color"
        className="input any-colour"
        aria-label="Any colour"
        title="Any colour"
        value={color}
        onChange={(event) => set({ color: event.target.value })}
      />
      <IconButton icon={PaintBucket} label="Fill shapes" active={filled} onPress={() => set({ filled: !filled })} />
      <Select label="Thickness" hideLabel options={WIDTHS} value={width} onChange={(value) => set({ width: value })} />
      {client.isGm && (
        <div className="row">
          <IconButton
            icon={EyeOff}
            label="Private: only GMs see these"
            active={secret}
            onPress={() => set({ secret: !secret })}
          />
          <IconButton
            icon={Lock}
            label="Lock: players can't draw"
            active={locked}
            onPress={() => client.run({ type: "lock-sketch", scene, locked: !locked })}
          />
          <IconButton
            icon={Trash2}
            label={secret ? "Clear private drawings" : "Clear the sketch"}
            onPress={() => tool.clear()}
          />
        </div>
      )}
    </>
  );
}
