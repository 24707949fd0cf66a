import { type ReactNode, useState } from "react";
import { editedSceneOf } from "../../client/workshop/edit-mode";
import { saveZone, type ZoneTool } from "../../client/workshop/ground/zones";
import { SCENE_LIMITS } from "../../map/limits";
import type { Zone } from "../../map/scene";
import { gameOf } from "../../table/game";
import { Fields } from "../game/Fields";
import { binder, Checkbox, Select, TextField } from "../kit/forms/fields";
import { SubmitDialog } from "../kit/overlays/Dialog";
import { useClient, useTable } from "../use-client";
import { faultIn, ZoneEffects } from "./ZoneEffects";

type Draft = Partial<Omit<Zone, "spaces">>;

const SWITCHES = [
  ["once", "Fires only once"],
  ["reveals", "Then shows itself"],
  ["groundOnly", "Flyers pass over it"],
] as const;

/** Without an `id`, it makes a new zone. */
export function ZoneDialog({ tool, id }: { tool: ZoneTool; id?: string }): ReactNode {
  const client = useClient();
  const edited = useTable(editedSceneOf);
  const before = id === undefined ? undefined : client.records.get("zones", id);
  const [draft, setDraft] = useState<Draft>(before ?? {});
  const { settings } = client;
  if (!edited || !settings) return null;

  const game = gameOf(client.records);
  const terms = { checks: game.checks(settings.gameOptions), conditions: game.conditions ?? [] };
  const change = (patch: Draft): void => setDraft({ ...draft, ...patch });
  const field = binder<Draft>(draft, change);
  const check =
    draft.check === "" ? undefined : (terms.checks.find((spec) => spec.id === draft.check) ?? terms.checks[0]);
  const fields = check?.fields.filter(({ rollerChooses }) => !rollerChooses) ?? [];
  const values = (check?.id === (draft.check ?? check?.id) && draft.choices) || {};
  const rolls = check !== undefined && !check.automatic;
  const { name = "", text = "", failure = [], success = [], stops = rolls } = draft;
  const usualName = check?.label ?? "Zone";

  const save = (): boolean => {
    if ([...failure, ...(rolls ? success : [])].some(faultIn)) return false;
    const zone = {
      name: name.trim() || usualName,
      check: check?.id ?? "",
      choices: Object.fromEntries(fields.map(({ key, initial }) => [key, values[key] ?? initial])),
      stops,
      ...(text.trim() && { text: text.trim() }),
      ...(failure.length > 0 && { failure }),
      ...(rolls && success.length > 0 && { success }),
      ...Object.fromEntries(SWITCHES.filter(([key]) => draft[key]).map(([key]) => [key, true])),
    };
    const chosen = saveZone(edited, zone, id);
    if (chosen) tool.options.setState(before ? { chosen } : { chosen, mode: "brush" });
    return chosen !== undefined;
  };
  const [title, verb] = before ? ["Edit zone", "Save"] : ["New zone", "Make and paint it"];

  return (
    <SubmitDialog isForm title={title} verb={verb} submit={save}>
      <TextField
        label="Name"
        hint="Only GMs see a zone and its name, until it is shown."
        autoFocus
        placeholder={usualName}
        maxLength={SCENE_LIMITS.nameLength}
        {...field("name", "")}
      />
      <TextField label="The players read" rows={2} maxLength={SCENE_LIMITS.zoneText} {...field("text", "")} />
      <Select
        label="On entry"
        options={[
          ...terms.checks.map((spec) => ({ value: spec.id, label: spec.label })),
          { value: "", label: "No roll" },
        ]}
        value={check?.id ?? ""}
        onChange={(picked) => change({ check: picked, choices: {} })}
      />
      <Fields fields={fields} values={values} onChange={(choices) => change({ check: check?.id, choices })} />
      <ZoneEffects {...terms} title={rolls ? "On a failure" : "Then"} {...field("failure", [])} />
      {rolls && <ZoneEffects {...terms} title="On a success" withHalf {...field("success", [])} />}
      <div className="zone-switches">
        <Checkbox label="Stops the walker" {...field("stops", rolls)} />
        {SWITCHES.map(([key, label]) => (
          <Checkbox key={key} label={label} {...field(key, false)} />
        ))}
      </div>
    </SubmitDialog>
  );
}
