import { Circle, Eraser, EyeOff, Lock, PaintBucket, Pencil, Slash, Square, Trash2, Type } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import type { DrawTool } from "../../client/drawing/draw-tool";
import { IconButton } from "../kit/Button";
import { binder, Segmented, Select, Toggle } from "../kit/forms/fields";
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
  const options = useStore(tool.options);
  const field = binder(options, tool.options.setState);
  const lock = (on: boolean): unknown => client.run({ type: "lock-sketch", scene, locked: on });
  if (tool.locked) return <span role="status">The GM has locked drawing on this scene.</span>;

  return (
    <>
      <Segmented label="Draw with" hideLabel compact options={NIBS} {...field("nib")} />
      <Segmented label="Colour" hideLabel compact options={COLORS} {...field("color")} />
      <input
        type="color"
        className="input any-colour"
        aria-label="Any colour"
        title="Any colour"
        value={options.color}
        onChange={(event) => tool.options.setState({ color: event.target.value })}
      />
      <Toggle icon={PaintBucket} label="Fill shapes" {...field("filled")} />
      <Select label="Thickness" hideLabel options={WIDTHS} {...field("width")} />
      {client.isGm && (
        <div className="row">
          <Toggle icon={EyeOff} label="Private: only GMs see these" {...field("secret")} />
          <Toggle icon={Lock} label="Lock: players can't draw" value={locked} onChange={lock} />
          <IconButton
            icon={Trash2}
            label={options.secret ? "Clear private drawings" : "Clear the sketch"}
            onPress={() => tool.clear()}
          />
        </div>
      )}
    </>
  );
}
