import { type ReactNode, useState } from "react";
import { previewCheck, type Rules } from "../../client/game/acting";
import { isRefusal } from "../../refusal";
import type { Choices } from "../../rules/fields";
import type { Character } from "../../table/records/play";
import { Checkbox, Select } from "../kit/forms/fields";
import { SubmitDialog } from "../kit/overlays/Dialog";
import { useClient, useTable } from "../use-client";
import { Fields } from "./Fields";
import { Ticks } from "./Ticks";
import { percent } from "./wording";

export function CallCheckDialog({ rules }: { rules: Rules }): ReactNode {
  const client = useClient();
  const checks = rules.game.checks(rules.options);
  const [{ action, choices }, setCall] = useState<{ action: string; choices: Choices }>({
    action: checks[0].id,
    choices: {},
  });
  const [now, setNow] = useState(false);
  const spec = checks.find(({ id }) => id === action) ?? checks[0];

  const selected = client.ui.getState().selection;
  const candidates = useTable(({ tokens, records }) =>
    tokens.flatMap(
      (token) => ((token.hero || selected.includes(token.id)) && records.get("characters", token.id)) || [],
    ),
  );
  const seated = candidates.filter(({ seat }) => seat !== undefined);
  const likely = (seated.length > 0 ? seated : candidates).map(({ id }) => id);
  const [ticked, setTicked] = useState(selected.length > 0 ? selected : likely);

  const outlook = (character: Character): { able: boolean; hint?: string } => {
    const { preview, odds } = previewCheck(client, rules, character, { action: spec.id, choices, overrides: {} });
    return isRefusal(preview)
      ? { able: false, hint: preview.message }
      : { able: true, hint: odds && `${percent(odds.chance)} chance` };
  };
  const rows = useTable(() =>
    candidates.map((character) => ({ id: character.id, name: character.name, ...outlook(character) })),
  );
  const characters = rows.filter(({ id, able }) => able && ticked.includes(id)).map(({ id }) => id);
  return (
    <SubmitDialog
      title="Call for a check"
      footer={!spec.automatic && <Checkbox className="grow" label="Roll for them now" value={now} onChange={setNow} />}
      verb={spec.automatic ? "Apply" : now ? "Roll" : "Ask them to roll"}
      button={{ isDisabled: characters.length === 0 }}
      submit={() => client.run({ type: "call-check", characters, action: spec.id, choices, now })}
    >
      {checks.length > 1 && (
        <Select
          label="Check or hazard"
          options={checks.map(({ id, label }) => ({ value: id, label }))}
          value={spec.id}
          onChange={(id) => setCall({ action: id, choices: {} })}
        />
      )}
      <Ticks
        legend="Who"
        whenEmpty="No hero is on this scene. Select the tokens that should roll."
        rows={rows}
        ticked={characters}
        onTick={(id, on) => setTicked(on ? [...ticked, id] : ticked.filter((other) => other !== id))}
      />
      <Fields
        fields={spec.fields.filter((field) => !field.rollerChooses)}
        values={choices}
        onChange={(values) => setCall({ action, choices: values })}
      />
    </SubmitDialog>
  );
}
