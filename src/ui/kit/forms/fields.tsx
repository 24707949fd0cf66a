import type { LucideIcon } from "lucide-react";
import { type ChangeEvent, type ComponentProps, createElement, type ReactNode, useId } from "react";
import { IconButton } from "../Button";

export interface FieldProps<Value> {
  label: string;
  /** Keeps the label for screen readers alone. */
  hideLabel?: boolean;
  hint?: string;
  isDisabled?: boolean;
  className?: string;
  value: Value;
  onChange(value: Value): void;
}

/** Several values, and the way to change some of them. */
export interface Editing<Values> {
  value: Values;
  onChange(change: Partial<Values>): void;
}

interface Binder<Values> {
  <Key extends keyof Values>(key: Key): Pick<FieldProps<Values[Key]>, "value" | "onChange">;
  /** `usual` shows while the value is absent. */
  <Key extends keyof Values>(
    key: Key,
    usual: NonNullable<Values[Key]>,
  ): Pick<FieldProps<NonNullable<Values[Key]>>, "value" | "onChange">;
}

/** Ties fields to the values that they edit: `<Checkbox label="Flying" {...field("flying")} />`. */
export function binder<Values>(values: Values, change: (change: Partial<Values>) => void): Binder<Values> {
  return <Key extends keyof Values>(key: Key, usual?: Values[Key]) => ({
    value: (values[key] ?? usual) as NonNullable<Values[Key]>,
    onChange: (value: Values[Key]) => change({ [key]: value } as unknown as Partial<Values>),
  });
}

interface ControlAttributes {
  id: string;
  disabled?: boolean;
  "aria-describedby"?: string;
}

interface LabelledProps extends Omit<FieldProps<never>, "value" | "onChange"> {
  error?: string;
  children(attributes: ControlAttributes): ReactNode;
}

export function Labelled(props: LabelledProps): ReactNode {
  const { label, hideLabel, hint, error, isDisabled, className = "", children } = props;
  const id = useId();
  const note = error ?? hint;
  return (
    <div className={`field ${className}`}>
      <label htmlFor={id} className={hideLabel ? "visually-hidden" : "field-label"}>
        {label}
      </label>
      {children({ id, disabled: isDisabled, "aria-describedby": note ? `${id}-note` : undefined })}
      {note && (
        <span id={`${id}-note`} className={error ? "field-error" : "field-hint"} role={error ? "alert" : undefined}>
          {note}
        </span>
      )}
    </div>
  );
}

type TextProps = FieldProps<string> &
  Omit<ComponentProps<"input">, "value" | "onChange"> & { error?: string; rows?: number };

/** With `rows`, it takes several lines. */
export function TextField(props: TextProps): ReactNode {
  const { label, hideLabel, hint, error, isDisabled, className, onChange, ...input } = props;
  return (
    <Labelled {...{ label, hideLabel, hint, error, isDisabled, className }}>
      {(attributes) =>
        createElement(input.rows ? "textarea" : "input", {
          className: "input",
          autoComplete: "off",
          ...input,
          ...attributes,
          onChange: (event: ChangeEvent<HTMLInputElement>) => onChange(event.target.value),
        })
      }
    </Labelled>
  );
}

export interface Option<Value> {
  readonly value: Value;
  readonly label: string;
  /** For `Segmented`: an icon, or a swatch of this colour. */
  readonly icon?: LucideIcon;
  readonly color?: string;
}

interface ChoiceProps<Value> extends Omit<FieldProps<Value>, "onChange"> {
  onChange(value: NoInfer<Value>): void;
  options: readonly Option<Value>[];
}

/** The browser's own list, which is the best one on a phone. */
export function Select<Value extends string | number>(props: ChoiceProps<Value>): ReactNode {
  const { options, value, onChange, ...field } = props;
  return (
    <Labelled {...field}>
      {(attributes) => (
        <select
          {...attributes}
          className="input"
          value={value}
          onChange={(event) => onChange(options[event.target.selectedIndex].value)}
        >
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

/** A few choices side by side. With `compact`, an option with an icon or a colour shows that alone. */
export function Segmented<Value extends string | number>(props: ChoiceProps<Value> & { compact?: boolean }): ReactNode {
  const { label, hideLabel, hint, isDisabled, className = "", options, value, compact, onChange } = props;
  const id = useId();
  return (
    <div className={`field ${className}`}>
      <span id={id} className={hideLabel ? "visually-hidden" : "field-label"}>
        {label}
      </span>
      <div role="radiogroup" aria-labelledby={id} className="segments">
        {options.map(({ icon: Icon, color, ...option }) => (
          <label key={option.value} className="segment" title={compact ? option.label : undefined}>
            {Icon && <Icon size={17} />}
            {color && <span className="swatch" style={{ background: color }} />}
            <span className={compact && (Icon || color) ? "visually-hidden" : undefined}>{option.label}</span>
            <input
              type="radio"
              name={id}
              disabled={isDisabled}
              checked={option.value === value}
              onChange={() => onChange(option.value)}
            />
          </label>
        ))}
      </div>
      {hint && <span className="field-hint">{hint}</span>}
    </div>
  );
}

export function Checkbox(props: FieldProps<boolean>): ReactNode {
  const { label, hideLabel, hint, isDisabled, className = "", value, onChange } = props;
  return (
    <label className={`check ${className}`}>
      <input
        type="checkbox"
        disabled={isDisabled}
        checked={value}
        onChange={(event) => onChange(event.target.checked)}
      />
      <span className={hideLabel ? "visually-hidden" : undefined}>
        {label}
        {hint && <span className="field-hint">{hint}</span>}
      </span>
    </label>
  );
}

export function Slider(props: FieldProps<number> & { min: number; max: number }): ReactNode {
  const { min, max, value, onChange, ...field } = props;
  return (
    <Labelled {...field}>
      {(attributes) => (
        <input
          {...attributes}
          {...{ min, max, value }}
          type="range"
          className="slider"
          onChange={(event) => onChange(event.target.valueAsNumber)}
        />
      )}
    </Labelled>
  );
}

/** A yes or no as an icon that stays pressed. */
export function Toggle({ value, onChange, ...button }: FieldProps<boolean> & { icon: LucideIcon }): ReactNode {
  return <IconButton {...button} active={value} onPress={() => onChange(!value)} />;
}
