import { Plus, X } from "lucide-react";
import { type FormEvent, type ReactNode, useState } from "react";
import type { Rules } from "../../../client/game/acting";
import { ownSelection } from "../../../client/game/health";
import { conditionIcon, conditionsOf, sameName } from "../../../rules/conditions";
import { TEXT_LENGTH } from "../../../rules/shape";
import { Button } from "../../kit/Button";
import { TextField } from "../../kit/forms/fields";
import { NumberField } from "../../kit/forms/NumberField";
import { GameIcon } from "../../kit/TokenFace";
import { useClient, useTable, useUi } from "../../use-client";
import { badgeText } from "../wording";
import { SelectionCard } from "./SelectionCard";

const MOST_ROUNDS = 10_000;

/** Each is added or removed at once, for the whole selection. */
export function ConditionsCard({ rules: { game } }: { rules: Rules }): ReactNode {
  const client = useClient();
  useUi((state) => state.selection);
  const characters = useTable(ownSelection);
  const [typed, setTyped] = useState("");
  const [rounds, setRounds] = useState(0);
  const held = useTable(({ records }) => characters.map((id) => records.get("characters", id)?.conditions ?? []));
  const listed = conditionsOf(game);
  const others = new Map(held.flat().map((each) => [each.name.toLowerCase(), each]));
  for (const { name } of listed) others.delete(name.toLowerCase());

  const add = async (name: string): Promise<boolean> =>
    (await client.run({ type: "add-condition", characters, condition: { name, ...(rounds > 0 && { rounds }) } })).ok;
  const remove = (name: string): unknown => client.run({ type: "remove-condition", characters, name });
  const submit = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    const name = conditionsOf(game).find((each) => sameName(each.name, typed.trim()))?.name ?? typed.trim();
    if (name !== "" && (await add(name))) setTyped("");
  };
  return (
    <SelectionCard label="Conditions">
      <div className="condition-palette">
        {listed.map(({ name, hint }, index) => {
          const count = held.filter((all) => all.some((each) => sameName(each.name, name))).length;
          const everyone = count === held.length;
          return (
            <Button
              key={name}
              variant="quiet"
              title={hint}
              autoFocus={index === 0}
              aria-pressed={everyone || (count > 0 && "mixed")}
              onPress={() => (everyone ? remove(name) : add(name))}
            >
              <GameIcon icon={conditionIcon(game, name)} />
              <span className="truncate">{name}</span>
            </Button>
          );
        })}
      </div>
      <form className="effects-form labels-above row wrap" aria-label="Conditions" onSubmit={submit}>
        <TextField
          className="grow"
          label="Condition"
          placeholder="Any name"
          maxLength={TEXT_LENGTH.short}
          value={typed}
          onChange={setTyped}
        />
        <NumberField label="Rounds (0 is endless)" min={0} max={MOST_ROUNDS} value={rounds} onChange={setRounds} />
        <Button type="submit" icon={Plus} aria-label="Add condition" isDisabled={typed.trim() === ""}>
          Add
        </Button>
        {[...others.values()].map((condition) => (
          <Button
            key={condition.name}
            aria-label={`Remove ${badgeText(condition)}`}
            onPress={() => remove(condition.name)}
          >
            <GameIcon icon={conditionIcon(game, condition.name)} />
            {badgeText(condition)}
            <X size={15} />
          </Button>
        ))}
      </form>
    </SelectionCard>
  );
}
