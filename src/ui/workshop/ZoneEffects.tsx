import { X } from "lucide-react";
import { type ReactNode, useId } from "react";
import { SCENE_LIMITS } from "../../map/limits";
import type { ZoneEffect } from "../../map/scene";
import { isRefusal } from "../../refusal";
import { readRoll } from "../../rules/dice/formula";
import type { ActionSpec, ConditionSpec } from "../../rules/game";
import { Fields } from "../game/Fields";
import { IconButton } from "../kit/Button";
import { Select, TextField } from "../kit/forms/fields";
import { NumberField } from "../kit/forms/NumberField";

interface GameTerms {
  readonly checks: readonly ActionSpec[];
  readonly conditions: readonly ConditionSpec[];
}

/** What can be added, each as it starts. */
function choicesFor({ checks }: GameTerms, withHalf: boolean): { label: string; effect: ZoneEffect }[] {
  const hazards = checks.filter(({ id }) => id !== "harm" && id !== "heal");
  return [
    ...(withHalf ? [{ label: "Half the harm of a failure", effect: { kind: "half" } as const }] : []),
    { label: "Harm", effect: { kind: "harm", amount: "" } },
    { label: "Condition", effect: { kind: "add-condition", name: "" } },
    { label: "Lose the rest of the move", effect: { kind: "budget", budget: "move" } },
    { label: "Lose the action", effect: { kind: "budget", budget: "action" } },
    { label: "Healing", effect: { kind: "heal", amount: "" } },
    { label: "End a condition", effect: { kind: "remove-condition", name: "" } },
    ...hazards.map(({ id, label }) => ({ label, effect: { kind: "check", action: id, choices: {} } as const })),
  ];
}

function keyOf(effect: ZoneEffect): string {
  return effect.kind === "budget" ? effect.budget : effect.kind === "check" ? `check ${effect.action}` : effect.kind;
}

/** Why an effect can't be saved as it is typed. */
export function faultIn(effect: ZoneEffect): string | undefined {
  const roll = "amount" in effect && effect.amount !== "" && readRoll(effect.amount);
  return isRefusal(roll) ? roll.message : undefined;
}

interface RowProps extends GameTerms {
  label: string;
  effect: ZoneEffect;
  onChange(effect: ZoneEffect): void;
}

function EffectFields({ label, effect, checks, conditions, onChange }: RowProps): ReactNode {
  const list = useId();
  const fieldsOf = (action: string): ActionSpec["fields"] =>
    checks.find(({ id }) => id === action)?.fields.filter(({ rollerChooses }) => !rollerChooses) ?? [];
  if ("amount" in effect) {
    const [amount, ...others] = fieldsOf(effect.kind);
    return (
      <>
        <TextField
          label={label}
          required
          autoFocus={effect.amount === ""}
          placeholder={amount?.kind === "number" && amount.max < 100 ? `${amount.label}, such as 1` : "Such as 2d6"}
          maxLength={200}
          error={faultIn(effect)}
          value={effect.amount}
          onChange={(typed) => onChange({ ...effect, amount: typed })}
        />
        <Fields
          fields={others}
          values={effect.choices ?? {}}
          onChange={(choices) => onChange({ ...effect, choices })}
        />
      </>
    );
  }
  if ("name" in effect) {
    const { kind, name } = effect;
    return (
      <div className="row">
        <TextField
          label={label}
          className="grow"
          required
          autoFocus={name === ""}
          list={list}
          placeholder="Such as Prone"
          maxLength={SCENE_LIMITS.nameLength}
          value={name}
          onChange={(typed) => onChange({ ...effect, name: typed })}
        />
        <datalist id={list}>
          {conditions.map((condition) => (
            <option key={condition.name} value={condition.name} />
          ))}
        </datalist>
        {effect.kind === "add-condition" && (
          <NumberField
            label="Rounds, or 0"
            min={0}
            max={10_000}
            value={effect.rounds ?? 0}
            onChange={(rounds) => onChange({ kind, name, ...(rounds > 0 && { rounds }) })}
          />
        )}
      </div>
    );
  }
  return (
    <>
      <p>{label}</p>
      {effect.kind === "check" && (
        <Fields
          fields={fieldsOf(effect.action)}
          values={effect.choices}
          onChange={(choices) => onChange({ ...effect, choices })}
        />
      )}
    </>
  );
}

interface ListProps extends GameTerms {
  title: string;
  withHalf?: boolean;
  value: readonly ZoneEffect[];
  onChange(effects: ZoneEffect[]): void;
}

/** What follows from one result of a zone's roll. */
export function ZoneEffects({ title, withHalf = false, value: effects, onChange, ...terms }: ListProps): ReactNode {
  const choices = choicesFor(terms, withHalf);
  return (
    <fieldset className="stack zone-effects">
      <legend className="field-label">{title}</legend>
      {effects.map((effect, index) => {
        const label = choices.find((choice) => keyOf(choice.effect) === keyOf(effect))?.label ?? keyOf(effect);
        return (
          <div key={index} className="row">
            <div className="stack grow">
              <EffectFields
                {...terms}
                label={label}
                effect={effect}
                onChange={(changed) => onChange(effects.with(index, changed))}
              />
            </div>
            <IconButton icon={X} label={`Remove ${label}`} onPress={() => onChange(effects.toSpliced(index, 1))} />
          </div>
        );
      })}
      {effects.length < SCENE_LIMITS.zoneEffects && (
        <Select
          label={`${title}: add an effect`}
          hideLabel
          options={[{ value: -1, label: "Add an effect…" }, ...choices.map(({ label }, value) => ({ value, label }))]}
          value={-1}
          onChange={(picked) => onChange([...effects, choices[picked].effect])}
        />
      )}
    </fieldset>
  );
}
