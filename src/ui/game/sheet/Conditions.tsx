import { Plus, X } from "lucide-react";
import { type FormEvent, type ReactNode, useState } from "react";
import { TEXT_LENGTH } from "../../../rules/shape";
import type { Character } from "../../../table/records/play";
import { Button } from "../../kit/Button";
import { TextField } from "../../kit/fields";
import { NumberField } from "../../kit/NumberField";
import { useClient } from "../../use-client";
import { badgeText } from "../wording";

const MOST_ROUNDS = 10_000;

/** The GM's conditions of any name. Each is added or removed at once. */
export function Conditions({ character: { id, conditions } }: { character: Character }): ReactNode {
  const client = useClient();
  const [name, setName] = useState("");
  const [rounds, setRounds] = useState(0);
  const without = (unwanted: string): Character["conditions"] => conditions.filter((each) => each.name !== unwanted);
  const save = async (changed: Character["conditions"]): Promise<boolean> =>
    (await client.run({ type: "edit-characters", characters: [id], patch: { conditions: changed } })).ok;
  const add = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    const added = { name: name.trim(), ...(rounds > 0 && { rounds }) };
    if (added.name === "") return;
    if ((await client.run({ type: "add-condition", characters: [id], condition: added })).ok) setName("");
  };
  return (
    <form className="sheet-conditions row wrap" aria-label="Conditions" onSubmit={add}>
      <TextField
        className="grow"
        label="Condition"
        placeholder="Prone, Blessed…"
        maxLength={TEXT_LENGTH.short}
        value={name}
        onChange={setName}
      />
      <NumberField label="Rounds (0 is endless)" min={0} max={MOST_ROUNDS} value={rounds} onChange={setRounds} />
      <Button type="submit" icon={Plus} isDisabled={name.trim() === ""}>
        Add condition
      </Button>
      {conditions.map((condition) => (
        <Button
          key={condition.name}
          icon={X}
          aria-label={`Remove ${badgeText(condition)}`}
          onPress={() => save(without(condition.name))}
        >
          {badgeText(condition)}
        </Button>
      ))}
    </form>
  );
}
