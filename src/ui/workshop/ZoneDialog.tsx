import { type FormEvent, type ReactNode, useId, useState } from "react";
import { editedSceneOf } from "../../client/workshop/edit-mode";
import { saveZone, type ZoneTool } from "../../client/workshop/ground/zones";
import { SCENE_LIMITS } from "../../map/limits";
import type { Zone } from "../../map/scene";
import { gameOf } from "../../table/game";
import { Fields } from "../game/Fields";
import { Button } from "../kit/Button";
import { Checkbox, Select, TextArea, TextField } from "../kit/forms/fields";
import { Dialog } from "../kit/overlays/Dialog";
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
  const form = useId();
  const before = id === undefined ? undefined : client.records.get("zones", id);
  const [draft, setDraft] = useState<Draft>(before ?? {});
  const { settings } = client;
  if (!edited || !settings) return null;

  const game = gameOf(client.records);
  const terms = { checks: game.checks(settings.gameOptions), conditions: game.conditions ?? [] };
  const change = (patch: Draft): void => setDraft({ ...draft, ...patch });
  const check =
    draft.check === "" ? undefined : (terms.checks.find((spec) => spec.id === draft.check) ?? terms.checks[0]);
  const fields = check?.fields.filter(({ rollerChooses }) => !rollerChooses) ?? [];
  const values = (check?.id === (draft.check ?? check?.id) && draft.choices) || {};
  const rolls = check !== undefined && !check.automatic;
  const { name = "", text = "", failure = [], success = [], stops = rolls } = draft;
  const usualName = check?.label ?? "Zone";

  const save = (event: FormEvent): void => {
    event.preventDefault();
    if ([...failure, ...(rolls ? success : [])].some(faultIn)) return;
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
    if (!chosen) return;
    tool.options.setState(before ? { chosen } : { chosen, mode: "brush" });
    client.closeDialog();
  };
  const footer = (
    <Button variant="primary" type="submit" form={form}>
      {before ? "Save" : "Make and paint it"}
    </Button>
  );
  return (
    <Dialog title={before ? "Edit zone" : "New zone"} footer={footer} onClose={() => client.closeDialog()}>
      <form id={form} className="stack" onSubmit={save}>
        <TextField
          label="Name"
          hint="Only GMs see a zone and its name, until it is shown."
          autoFocus
          placeholder={usualName}
          maxLength={SCENE_LIMITS.nameLength}
          value={name}
          onChange={(typed) => change({ name: typed })}
        />
        <TextArea
          label="The players read"
          rows={2}
          maxLength={SCENE_LIMITS.zoneText}
          value={text}
          onChange={(typed) => change({ text: typed })}
        />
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
        <ZoneEffects
          {...terms}
          title={rolls ? "On a failure" : "Then"}
          effects={failure}
          onChange={(effects) => change({ failure: effects })}
        />
        {rolls && (
          <ZoneEffects
            {...terms}
            title="On a success"
            withHalf
            effects={success}
            onChange={(effects) => change({ success: effects })}
          />
        )}
        <div className="zone-switches">
          <Checkbox label="Stops the walker" value={stops} onChange={(on) => change({ stops: on })} />
          {SWITCHES.map(([key, label]) => (
            <Checkbox key={key} label={label} value={draft[key] ?? false} onChange={(on) => change({ [key]: on })} />
          ))}
        </div>
      </form>
    </Dialog>
  );
}
