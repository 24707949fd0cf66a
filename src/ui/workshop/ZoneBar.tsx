import { Pencil, Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { editedSceneOf } from "../../client/workshop/edit-mode";
import { ZONE_DIALOG, type ZoneTool, zoneInHand } from "../../client/workshop/ground/zones";
import { gameOf } from "../../table/game";
import { counted } from "../../words";
import { Button, IconButton } from "../kit/Button";
import { Checkbox, Select } from "../kit/forms/fields";
import { useRecord, useTable } from "../use-client";
import { BrushFields } from "./BrushFields";

export function ZoneBar({ tool }: { tool: ZoneTool }): ReactNode {
  const { mode, size, chosen } = useStore(tool.options);
  const edited = useTable(editedSceneOf);
  const settings = edited?.client.settings;
  const held = useTable(() => edited && zoneInHand(edited, chosen));
  const state = useRecord("zoneStates", held?.id ?? "");
  if (!edited || !settings) return null;
  const { client, ground, scene } = edited;
  const add = (): void => client.openDialog(ZONE_DIALOG);
  if (!held) {
    return (
      <>
        <p className="muted">
          A zone is a trap or a hazard: it asks whoever enters it for a roll, and harms or hinders them.
        </p>
        <Button variant="primary" icon={Plus} onPress={add}>
          New zone
        </Button>
      </>
    );
  }

  const zones = client.records.on("zones", scene);
  const choose = (id: string): void => {
    tool.options.setState({ chosen: id });
    const [first] = zones.get(id)?.spaces ?? [];
    if (first) client.camera?.bringIntoView(ground.grid.centre(first));
  };
  const { id, zone } = held;
  const game = gameOf(client.records);
  const check = game.checks(settings.gameOptions).find((spec) => spec.id === zone.check);
  const extent =
    zone.spaces.length > 0
      ? `on entering any of ${counted(zone.spaces.length, "space")}.`
      : "on entry. Paint where it lies.";
  return (
    <>
      <Select
        label="Zone"
        hideLabel
        className="workshop-zone"
        options={[...zones].map(([value, { name }]) => ({ value, label: name }))}
        value={id}
        onChange={choose}
      />
      <IconButton icon={Pencil} label="Edit zone" onPress={() => client.openDialog(ZONE_DIALOG, id)} />
      <IconButton
        icon={Trash2}
        label="Remove zone"
        onPress={() => client.editLayout([{ collection: "zones", id, after: undefined }])}
      />
      <IconButton icon={Plus} label="New zone" onPress={add} />
      <BrushFields value={{ mode, size }} onChange={tool.options.setState} />
      <Checkbox
        label="Players see it"
        value={state?.shown ?? false}
        onChange={(shown) => client.run({ type: "set-zone", zone: id, shown })}
      />
      {zone.once && state?.sprung && (
        <Button onPress={() => client.run({ type: "set-zone", zone: id, sprung: false })}>Sprung: set it again</Button>
      )}
      <p className="workshop-hint always">
        {check || !zone.check
          ? `${check?.label ?? "No roll"}, ${extent}`
          : `${game.name} has no such check. Edit the zone to choose one.`}
      </p>
    </>
  );
}
