import { type ReactNode, useState } from "react";
import type { Plan } from "../../../client/game/acting";
import type { Field, Overrides } from "../../../rules/fields";
import type { Odds, Preview } from "../../../rules/game";
import type { Modifier } from "../../../rules/report";
import { GM_MODIFIER, modifier } from "../../../rules/rolls";
import type { AimedAt } from "../../../table/verdicts/aiming";
import { Select } from "../../kit/forms/fields";
import { NumberField } from "../../kit/forms/NumberField";
import { useClient } from "../../use-client";
import { Fields } from "../Fields";

export const MOST_OVERRIDE = 99;

export interface RollOptionsProps {
  fields: readonly Field[];
  plan: Plan;
  onChange(plan: Plan): void;
  preview?: Preview;
  odds?: Odds;
  targets?: readonly AimedAt[];
}

interface GroupProps {
  title: string;
  /** The name of the GM's own modifier in this group. */
  own?: string;
  modifiers: readonly Modifier[];
  onChange(change: Overrides): void;
}

function Group({ title, own = "Add to roll", modifiers, onChange }: GroupProps): ReactNode {
  if (modifiers.length === 0) return null;
  return (
    <fieldset className="roll-modifiers" aria-label={title}>
      <span aria-hidden className="eyebrow">
        {title}
      </span>
      {modifiers.map(({ id, label, value }) => (
        <NumberField
          key={id}
          label={label === "GM" ? own : label}
          min={-MOST_OVERRIDE}
          max={MOST_OVERRIDE}
          value={value}
          onChange={(typed) => onChange({ [id]: typed })}
        />
      ))}
    </fieldset>
  );
}

function changedFor(plan: Plan, target: string, change: Overrides): Plan {
  const { perTarget = [] } = plan;
  const overrides = { ...perTarget.find((each) => each.target === target)?.overrides, ...change };
  return { ...plan, perTarget: [...perTarget.filter((each) => each.target !== target), { target, overrides }] };
}

/** For the GM: every modifier of a roll, on both of its sides. An area shows one of its targets at a time. */
function RollModifiers({ plan, onChange, preview, odds, targets = [] }: RollOptionsProps): ReactNode {
  const [picked, setPicked] = useState<string>();
  const target = targets.find(({ token }) => token.id === picked) ?? targets.at(0);
  const changeAll = (change: Overrides): void => onChange({ ...plan, overrides: { ...plan.overrides, ...change } });
  const changeOne = (change: Overrides): void =>
    target ? onChange(changedFor(plan, target.token.id, change)) : changeAll(change);

  const rolled = preview?.modifiers ?? [];
  const isRolled = (id: string): boolean => rolled.some((each) => each.id === id);
  const own = (rolled.length === 0 && !preview?.dice) || isRolled(GM_MODIFIER) ? [] : [modifier(GM_MODIFIER, "GM", 0)];
  const fromMap = target?.preview.modifiers.filter(({ id }) => !isRolled(id)) ?? [];
  const { defence = [], reduction = [] } = target?.odds ?? odds ?? {};
  return (
    <>
      <Group title="Modifiers" modifiers={[...rolled, ...own]} onChange={changeAll} />
      {preview?.effect && (
        <Group
          title={preview.effect.label}
          own="Add to amount"
          modifiers={preview.effect.modifiers}
          onChange={changeAll}
        />
      )}
      {preview?.area && target && (
        <Select
          label="Change for one target"
          options={targets.map(({ token }) => ({ value: token.id, label: token.name }))}
          value={target.token.id}
          onChange={setPicked}
        />
      )}
      <Group title={`To reach ${target?.token.name}`} modifiers={fromMap} onChange={changeOne} />
      <Group
        title={target ? `Against ${target.token.name}` : "Against"}
        modifiers={[...defence, ...reduction]}
        onChange={changeOne}
      />
    </>
  );
}

const FACES = Array.from({ length: 21 }, (_, value) => ({
  value,
  label: value === 0 ? "Roll it for me" : String(value),
}));

/** A roll's own fields; for the GM, each of its modifiers too. */
export function RollOptions(roll: RollOptionsProps): ReactNode {
  const { isGm, settings } = useClient();
  const { fields, preview, plan, onChange } = roll;
  const rolls = preview !== undefined && preview.modifiers.length > 0;
  return (
    <div className="roll-options stack">
      <Fields fields={fields} values={plan.choices} onChange={(choices) => onChange({ ...plan, choices })} />
      {isGm && <RollModifiers {...roll} />}
      {rolls && (isGm || settings?.options.physicalDice) && (
        <Select
          className="real-die"
          label="A real d20 showed"
          options={FACES}
          value={plan.d20 ?? 0}
          onChange={(face) => onChange({ ...plan, d20: face || undefined })}
        />
      )}
    </div>
  );
}
