import { type FormEvent, type ReactNode, useId, useState } from "react";
import { benchOf } from "../../client/workshop/edit-mode";
import { saveZone, type ZoneTool } from "../../client/workshop/ground/zones";
import { SCENE_LIMITS } from "../../map/limits";
import type { Choices } from "../../rules/fields";
import { gameOf } from "../../table/game";
import { Fields } from "../game/Fields";
import { Button } from "../kit/Button";
import { Dialog } from "../kit/Dialog";
import { Select, TextField } from "../kit/fields";
import { useClient, useTable } from "../use-client";

/** Without an `id`, it makes a new zone. */
export function ZoneDialog({ tool, id }: { tool: ZoneTool; id?: string }): ReactNode {
  const client = useClient();
  const bench = useTable(benchOf);
  const form = useId();
  const before = id === undefined ? undefined : client.records.get("zones", id);
  const [name, setName] = useState(before?.name ?? "");
  const [asks, setAsks] = useState<{ check?: string; choices: Choices }>(before ?? { choices: {} });
  const { settings } = client;
  if (!bench || !settings) return null;

  const checks = gameOf(settings).checks(settings.gameOptions);
  const check = checks.find((spec) => spec.id === asks.check) ?? checks[0];
  const values = check.id === (asks.check ?? check.id) ? asks.choices : {};
  const save = (event: FormEvent): void => {
    event.preventDefault();
    const choices = Object.fromEntries(check.fields.map(({ key, initial }) => [key, values[key] ?? initial]));
    const chosen = saveZone(bench, { name: name.trim() || check.label, check: check.id, choices }, id);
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
          hint="Only GMs see a zone and its name."
          autoFocus
          placeholder={check.label}
          maxLength={SCENE_LIMITS.nameLength}
          value={name}
          onChange={setName}
        />
        <Select
          label="On entry"
          options={checks.map((spec) => ({ value: spec.id, label: spec.label }))}
          value={check.id}
          onChange={(picked) => setAsks({ check: picked, choices: {} })}
        />
        <Fields fields={check.fields} values={values} onChange={(choices) => setAsks({ check: check.id, choices })} />
      </form>
    </Dialog>
  );
}
