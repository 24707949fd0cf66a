import { ArrowRightLeft, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { patchEnds, removeStairs, type StairTool } from "../../client/workshop/pins/stairs";
import { farEndOf } from "../../map/stairs";
import { IconButton } from "../kit/Button";
import { hintFor } from "../kit/device";
import { binder, Checkbox, Select } from "../kit/forms/fields";
import { NameField } from "../kit/forms/NameField";
import { useClient, useTable } from "../use-client";

const WAYS = [
  { value: "both", label: "Both ways" },
  { value: "out", label: "Only from here" },
  { value: "in", label: "Only to here" },
] as const;

export function StairBar({ tool }: { tool: StairTool }): ReactNode {
  const client = useClient();
  const { selected: id = "" } = useStore(tool.options);
  const end = useTable(({ records }) => records.get("stairs", id));
  const far = useTable(({ records }) => farEndOf(records.all("stairs"), id));
  const scenes = useTable(({ records }) => [...records.all("scenes").values()].sort((a, b) => a.order - b.order));
  const here = useTable(({ scene }) => scene?.id);
  if (!end)
    return (
      <p className="muted">
        {hintFor("Click", "Tap")} where the stairs begin, then where they come out. Drag an end to move it.
      </p>
    );

  const remove = (
    <IconButton icon={Trash2} label="Remove stairs" shortcut="Delete" onPress={() => removeStairs(client, id)} />
  );
  const { other = "" } = end;
  if (!far) {
    return (
      <>
        <p>Now {hintFor("click", "tap")} where they come out, on</p>
        <Select
          label="Scene of the other end"
          hideLabel
          options={scenes.map((scene) => ({ value: scene.id, label: scene.name }))}
          value={here ?? ""}
          onChange={(scene) => client.showScene(scene)}
        />
        {remove}
      </>
    );
  }
  const field = binder(end, (change) => patchEnds(client, { [id]: change }));
  const goToFar = (): void => {
    client.showScene(far.scene);
    tool.options.setState({ selected: other });
    if (client.ground) client.camera?.bringIntoView(client.ground.grid.centre(far.at));
  };
  return (
    <>
      <NameField
        key={id}
        label="Name that players read"
        hideLabel
        size={12}
        value={end.name}
        save={(name) => patchEnds(client, { [id]: { name } })}
      />
      <Select
        label="Way"
        hideLabel
        options={WAYS}
        value={end.arrivalOnly ? "in" : far.arrivalOnly ? "out" : "both"}
        onChange={(way) =>
          patchEnds(client, { [id]: { arrivalOnly: way === "in" }, [other]: { arrivalOnly: way === "out" } })
        }
      />
      <Checkbox label="Hidden" {...field("hidden", false)} />
      <IconButton icon={ArrowRightLeft} label="Go to the other end" onPress={goToFar} />
      {remove}
    </>
  );
}
