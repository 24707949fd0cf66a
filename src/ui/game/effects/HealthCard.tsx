import { type FormEvent, type ReactNode, useState } from "react";
import { changeSelected, type HealthChange, healthSpec, readAmount } from "../../../client/game/health";
import type { Choices } from "../../../rules/fields";
import { Button } from "../../kit/Button";
import { TextField } from "../../kit/forms/fields";
import { useTask } from "../../kit/use-task";
import { useClient, useTable, useUi } from "../../use-client";
import { Fields } from "../Fields";
import { SelectionCard } from "./SelectionCard";

/** Harm or healing, typed or rolled, for the whole selection. */
export function HealthCard(): ReactNode {
  const client = useClient();
  const task = useTask();
  useUi((state) => state.selection);
  const [typed, setTyped] = useState("");
  const [choices, setChoices] = useState<Choices>({});
  const [first, ...more] = useTable(() => healthSpec(client, "harm"))?.fields ?? [];
  const { kind: meant = "harm", amount } = readAmount(typed);

  const apply = (kind: HealthChange): void =>
    task.run(async () => {
      if (await changeSelected(client, kind, amount, kind === "harm" ? choices : {})) client.closeDialog();
    });
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (amount !== "") apply(meant);
  };
  const button = (kind: HealthChange, label: string): ReactNode => (
    <Button
      type={kind === meant ? "submit" : "button"}
      variant={kind === meant ? "primary" : "plain"}
      isDisabled={amount === ""}
      isPending={task.busy}
      onPress={kind === meant ? undefined : () => apply(kind)}
    >
      {label}
    </Button>
  );
  return (
    <SelectionCard label="Harm or heal">
      <form className="effects-form labels-above row" onSubmit={submit}>
        <TextField
          className="grow"
          label={first?.label ?? "Amount"}
          placeholder="7, 2d6+3, or +3 to heal"
          maxLength={200}
          autoFocus
          value={typed}
          onChange={setTyped}
          onKeyDown={(event) => event.key === "Escape" && client.closeDialog()}
        />
        {button("harm", "Harm")}
        {button("heal", "Heal")}
      </form>
      <Fields fields={more} values={choices} onChange={setChoices} />
    </SelectionCard>
  );
}
