import type { ReactNode } from "react";
import type { Choices, Field } from "../../../rules/fields";
import { GM_MODIFIER, signed } from "../../../rules/rolls";
import { Button } from "../../kit/Button";
import { useClient } from "../../use-client";
import type { RollOptionsProps } from "./RollOptions";

const GM_STEPS = [-2, -1, 1, 2];
const MOST_QUICK_CHOICES = 3;

/** A tick, or a short choice that is the roller's, such as advantage. */
export function isQuick(field: Field): boolean {
  if (field.when || field.gmOnly) return false;
  return (
    field.kind === "flag" ||
    (field.kind === "choice" && field.rollerChooses === true && field.choices.length <= MOST_QUICK_CHOICES)
  );
}

/** The usual changes to a roll, each one press. A second press takes it back. */
export function QuickChanges(props: RollOptionsProps & { withSteps: boolean; children: ReactNode }): ReactNode {
  const { fields, plan, onChange, preview, withSteps, children } = props;
  const { isGm } = useClient();
  const toggle = ({ key, initial, hint }: Field, label: string, value: Choices[string], off = initial): ReactNode => {
    const on = (plan.choices[key] ?? initial) === value;
    const press = (): void => onChange({ ...plan, choices: { ...plan.choices, [key]: on ? off : value } });
    return (
      <Button key={`${key} ${value}`} title={hint} active={on} onPress={press}>
        {label}
      </Button>
    );
  };
  const toggles = fields
    .filter(isQuick)
    .flatMap((field) =>
      field.kind === "choice"
        ? field.choices
            .filter(({ value }) => value !== field.initial)
            .map(({ label, value }) => toggle(field, label, value))
        : toggle(field, field.label, true, false),
    );
  const own = preview?.modifiers.find(({ id }) => id === GM_MODIFIER)?.value ?? 0;
  const steps = isGm && withSteps && preview && (preview.dice ?? preview.modifiers.length > 0) ? GM_STEPS : [];
  if (toggles.length + steps.length === 0 && !children) return null;
  return (
    <div className="roll-quick scrolls">
      {toggles}
      {steps.map((step) => (
        <Button
          key={step}
          className="icon-only"
          aria-label={`${signed(step)} to the roll`}
          active={own === step}
          onPress={() =>
            onChange({ ...plan, overrides: { ...plan.overrides, [GM_MODIFIER]: own === step ? 0 : step } })
          }
        >
          {signed(step)}
        </Button>
      ))}
      {children}
    </div>
  );
}
