import { BringToFront, Copy, EyeOff, Library, Lock, RotateCw, SendToBack, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { editedSceneOf } from "../../client/workshop/edit-mode";
import { layered, movedTo, propOn, scaled, setProp, turnedTo } from "../../client/workshop/props/editing";
import { type PropTool, takeProp } from "../../client/workshop/props/tool";
import { SCENE_LIMITS } from "../../map/limits";
import { type Prop, propName, SMALLEST_PROP } from "../../map/props/prop";
import { IconButton } from "../kit/Button";
import { binder, Checkbox, Toggle } from "../kit/forms/fields";
import { LengthField } from "../kit/forms/LengthField";
import { NameField } from "../kit/forms/NameField";
import { BottomBar } from "../kit/overlays/slots";
import { saveToLibrary } from "../library/saving";
import { useTable } from "../use-client";

const RULES = [
  ["cover", "Cover"],
  ["blocksWay", "Blocks the way"],
  ["blocksSight", "Blocks sight"],
  ["difficult", "Difficult"],
] as const;

/** All that can be done to the selected prop. */
export function SelectedProp({ tool }: { tool: PropTool }): ReactNode {
  const id = useStore(tool.options, ({ selected }) => selected ?? "");
  const edited = useTable(editedSceneOf);
  const prop = useTable(() => edited && propOn(edited, id));
  if (!edited || !prop) return null;
  const { grid } = edited.ground;
  const { locked, size, turn = 0 } = prop;
  const set = (after: Prop | undefined): void => void setProp(edited, id, after);
  const field = binder(prop, (change) => set({ ...prop, ...change }));
  const remove = (): void => set(undefined);
  const turnSquarely = (): void => {
    const turned = turnedTo(prop, 90 * Math.floor(turn / 90) + 90);
    set(Math.round(size[0] + size[1]) % 2 ? movedTo(edited, turned, prop.at, { alt: false }) : turned);
  };
  return (
    <BottomBar label="Selected prop" className="prop-bar">
      <div className="row wrap">
        <NameField
          label="Name that players read"
          key={id}
          hideLabel
          size={10}
          value={propName(prop)}
          save={(name) => set({ ...prop, name })}
        />
        <IconButton icon={RotateCw} label="Turn" shortcut="r" isDisabled={locked} onPress={turnSquarely} />
        <IconButton icon={BringToFront} label="Bring to the front" onPress={() => set(layered(edited, prop, 1))} />
        <IconButton icon={SendToBack} label="Send to the back" onPress={() => set(layered(edited, prop, -1))} />
        <IconButton icon={Copy} label="Put down copies" onPress={() => takeProp(edited.client, prop)} />
        <Toggle icon={Lock} label="Lock in place" {...field("locked", false)} />
        <Toggle icon={EyeOff} label="Hide from players" {...field("hidden", false)} />
        <IconButton
          icon={Library}
          label="Save to the host's library"
          onPress={() => saveToLibrary(edited.client, [{ from: "props", id }])}
        />
        <IconButton icon={Trash2} label="Delete prop" shortcut="Delete" isDisabled={locked} onPress={remove} />
      </div>
      <div className="row wrap">
        {RULES.map(([rule, label]) => (
          <Checkbox key={rule} label={label} {...field(rule, false)} />
        ))}
        <LengthField
          label="Width"
          grid={grid}
          min={SMALLEST_PROP}
          max={SCENE_LIMITS.propSize}
          isDisabled={locked}
          value={size[0]}
          onChange={(width) => set(scaled(prop, width / size[0]))}
        />
        <LengthField label="Light" grid={grid} min={0} max={SCENE_LIMITS.spacesAcross} {...field("light", 0)} />
      </div>
    </BottomBar>
  );
}
