import "./sheet.css";
import { ChevronDown, ChevronRight, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { sum } from "../../../numbers";
import type { Choices, Field, ListField, Section, Sheet } from "../../../rules/fields";
import type { Review } from "../../../rules/game";
import { initialsOf } from "../../../rules/shape";
import { Button, IconButton } from "../../kit/Button";
import { Fields } from "../Fields";

interface SwapsProps {
  fields: readonly Field[];
  values: Choices;
  /** Gets the two values that have traded places. */
  onChange(change: Choices): void;
}

/** Values that can only trade places: press one, then another. */
function Swaps({ fields, values, onChange }: SwapsProps): ReactNode {
  const [held, setHeld] = useState<Field>();
  const press = (field: Field): void => {
    if (held && held.key !== field.key) onChange({ [held.key]: values[field.key], [field.key]: values[held.key] });
    setHeld(held ? undefined : field);
  };
  return (
    <fieldset className="sheet-swaps">
      <legend className="field-label" aria-live="polite">
        {held ? `Swap ${held.label} with which?` : "Your rolls. Press two to swap them."}
      </legend>
      {fields.map((field) => (
        <Button key={field.key} active={field.key === held?.key} onPress={() => press(field)}>
          {field.label} <b>{values[field.key]}</b>
        </Button>
      ))}
    </fieldset>
  );
}

interface SheetEditing {
  sheet: Sheet;
  /** Absent, the sheet can only be read. */
  onChange?(change: Sheet): void;
}

interface FormProps extends SheetEditing {
  /** Without it, the fields that only the GM sets are left out. */
  gm: boolean;
  buildFixed?: boolean;
}

/** A row with more fields than this is folded, when it has company. */
const MOST_UNFOLDED = 4;

function Rows({ field, sheet, onChange }: SheetEditing & { field: ListField }): ReactNode {
  const rows = sheet[field.key] as readonly Choices[];
  const folds = field.row.length > MOST_UNFOLDED;
  const [open, setOpen] = useState(rows.length === 1 ? 0 : undefined);
  const set = (changed: readonly Choices[]): void => {
    if (changed.length !== rows.length) setOpen(changed.length > rows.length ? rows.length : undefined);
    onChange?.({ [field.key]: changed });
  };
  const [first] = field.row;
  return (
    <>
      {rows.map((row, index) => (
        <fieldset key={index} className="sheet-row" aria-label={`${field.noun} ${index + 1}`}>
          <div className="row">
            {folds ? (
              <Button
                variant="quiet"
                className="grow"
                icon={open === index ? ChevronDown : ChevronRight}
                aria-expanded={open === index}
                onPress={() => setOpen(open === index ? undefined : index)}
              >
                <span className="truncate">
                  {(first.kind === "text" && row[first.key]) || `${field.noun} ${index + 1}`}
                </span>
              </Button>
            ) : (
              <span className="eyebrow grow">
                {field.noun} {index + 1}
              </span>
            )}
            {onChange && rows.length > field.least && (
              <IconButton
                icon={Trash2}
                label={`Remove ${field.noun} ${index + 1}`}
                onPress={() => set(rows.toSpliced(index, 1))}
              />
            )}
          </div>
          {(!folds || open === index) && (
            <Fields
              fields={field.row}
              values={row}
              isDisabled={() => !onChange}
              onChange={(values) => set(rows.with(index, values))}
            />
          )}
        </fieldset>
      ))}
      {onChange && rows.length < field.most && (
        <Button variant="quiet" className="sheet-add" icon={Plus} onPress={() => set([...rows, initialsOf(field.row)])}>
          Add {field.noun}
        </Button>
      )}
    </>
  );
}

function SheetSection({ section, gm, buildFixed, sheet, onChange }: FormProps & { section: Section }): ReactNode {
  const { title, fields, figures = [], swaps } = section;
  const isFixed = (field: Field | ListField): boolean => !onChange || Boolean(buildFixed && field.build);
  const plain = fields.filter((field): field is Field => field.kind !== "list");
  const swapped = plain.filter(({ key }) => swaps?.includes(key));
  return (
    <section className="sheet-section stack" aria-label={title}>
      <h3 className="eyebrow">{title}</h3>
      {/* The figures of scores that can be swapped would only say each again. */}
      {figures.length > 0 && !swaps && (
        <dl className="sheet-figures">
          {figures.map(({ label, value }) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
      {onChange && swapped.length > 0 && !swapped.some(isFixed) && (
        <Swaps fields={swapped} values={sheet as Choices} onChange={onChange} />
      )}
      <Fields
        fields={plain.filter((field) => gm || !swapped.includes(field))}
        values={sheet as Choices}
        isDisabled={isFixed}
        onChange={(values, key) => onChange?.({ [key]: values[key] })}
      />
      {fields.map(
        (field) =>
          field.kind === "list" && (
            <Rows key={field.key} field={field} sheet={sheet} onChange={isFixed(field) ? undefined : onChange} />
          ),
      )}
    </section>
  );
}

/** Where to split the sections into two columns. A list counts as one row, so that adding another moves nothing. */
function middleOf(sections: readonly Section[]): number {
  const heights = sections.map(
    ({ fields }) => 2 + sum(fields.map((field) => (field.kind === "list" ? 2 + field.row.length : 1))),
  );
  return heights.findLastIndex((height, index) => sum(heights.slice(0, index)) + height / 2 <= sum(heights) / 2) + 1;
}

/** A game's form over a sheet. */
export function SheetForm({ sections, ...form }: FormProps & { sections: readonly Section[] }): ReactNode {
  const shown = sections
    .map((section) => ({ ...section, fields: section.fields.filter((field) => form.gm || !field.gmOnly) }))
    .filter(({ fields, figures }) => fields.length > 0 || figures?.length);
  const half = middleOf(shown);
  return (
    <div className="sheet-form">
      {Object.entries({ left: shown.slice(0, half), right: shown.slice(half) }).map(([side, column]) => (
        <div key={side} className="stack">
          {column.map((section) => (
            <SheetSection key={section.title} section={section} {...form} />
          ))}
        </div>
      ))}
    </div>
  );
}

/** The points left, and why the build is illegal. It stays in view, in a dialog's foot. */
export function BuildReview({ budgets, problems, advice = [] }: Review): ReactNode {
  return (
    <div className="build-review" role="status">
      <div className="row wrap">
        {budgets.map(({ label, left, of }) => (
          <span key={label} className={`tag ${left < 0 ? "bad" : left > 0 ? "accent" : ""}`}>
            {label}: {left < 0 ? `${-left} over` : `${left} of ${of} left`}
          </span>
        ))}
      </div>
      {problems.map((problem) => (
        <p key={problem} className="field-error">
          {problem}
        </p>
      ))}
      {problems.length === 0 && advice.length > 0 && <p className="field-hint">{advice.join(" ")}</p>}
    </div>
  );
}
