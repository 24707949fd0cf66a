import equal from "fast-deep-equal";
import { isObject } from "../../collections";
import { refuse } from "../../refusal";
import type { Choices, Field, Json, ListField, Section, Sheet } from "../fields";
import { asText, suggestion } from "../formula/terms";
import type { Game, Review } from "../game";
import { initialsOf } from "../shape";
import { type Input, misfit } from "./fields";
import { type Frame, frameOf, type Subject } from "./frame";
import type { ListShape, Model, Shape } from "./model";
import type { GameData } from "./schema";

/** Starts the key of a value that the game has no field for just now. No field's name can. */
const PUT_BY = "~";

export function isPutBy(key: string): boolean {
  return key.startsWith(PUT_BY);
}

function startsFull({ kind, data }: Input): boolean {
  return kind === "track" && data.start === undefined;
}

/** Reads, checks, completes and lays out the sheets of one file. */
export class Sheets {
  readonly fields: readonly (Field | ListField)[];
  private readonly points;
  private readonly refusals;

  constructor(
    private readonly model: Model,
    { points = {}, refuse: refusals }: NonNullable<GameData["build"]>,
  ) {
    const { file, own, sheet } = model;
    this.fields = sheet.all.flatMap(({ key }): (Field | ListField)[] => {
      const [shape, input] = [model.lists.get(key), sheet.inputs.find((each) => each.key === key)];
      return shape ? [listField(shape)] : input ? [input.field] : [];
    });
    this.points = Object.entries(points).map(([label, { spent, of }]) => ({
      label,
      spent: file.number(["build", "points", label, "spent"], spent, own),
      of: file.number(["build", "points", label, "of"], of, own),
    }));
    this.refusals = file.labelled(["build", "refuse"], refusals, own, file.number);
  }

  parse(value: Json): ReturnType<Game["parseSheet"]> {
    const fault = this.faultIn(this.model.sheet, value);
    return fault ? refuse("bad-value", fault) : { ok: true, sheet: this.filled(value as Sheet) };
  }

  /** With a value for every field. A track that has none starts full, or where the file says. */
  filled(given: Sheet, options: Choices = {}): Sheet {
    return this.mapRecords(given, options, (shape, record, limit) => {
      const missing = shape.inputs.filter(({ key }) => !Object.hasOwn(record, key));
      return missing.map((input) => [input.key, startsFull(input) ? limit(input) : input.field.initial]);
    });
  }

  unhurt(sheet: Sheet): Sheet {
    return this.mapRecords(sheet, {}, (shape, _, limit) =>
      shape.inputs
        .filter(({ kind }) => kind === "track")
        .map((input) => [input.key, startsFull(input) ? limit(input) : input.field.initial]),
    );
  }

  /** A track that was full stays full when its limit changes, and one in a new row starts full. */
  follow(before: Sheet, change: Sheet): Sheet {
    const was = subjectOf(before, {});
    const after = this.mapRecords({ ...before, ...change }, {}, (shape, record, limit, row) => {
      const old = shape.list ? (before[shape.list.key] as readonly Sheet[] | undefined)?.[row] : before;
      const stays = (input: Input): boolean =>
        !old ||
        (old[input.key] === record[input.key] && old[input.key] === this.model.limitOf(shape, input).read(was, row));
      const shifted =
        shape.list &&
        (before[shape.list.key] as readonly Sheet[]).length > (change[shape.list.key] as readonly Sheet[])?.length;
      return shifted
        ? []
        : shape.inputs.filter((input) => startsFull(input) && stays(input)).map((input) => [input.key, limit(input)]);
    });
    return Object.fromEntries(
      Object.entries(after).filter(([key, value]) => key in change || !equal(value, before[key])),
    );
  }

  adopt(sheet: Sheet): Sheet {
    return this.filled(this.adopted(this.model.sheet, sheet));
  }

  form(subject: Subject): Section[] {
    const { model } = this;
    return model.sections.map(({ title, fields }) => {
      const shown = fields.filter(({ data }) => !data.hidden);
      return {
        title,
        fields: this.fields
          .filter((field) => shown.some(({ key }) => key === field.key))
          .map((field) => ({
            ...field,
            label: model.trackLabels.get(field.key)?.(frameOf({ id: "", now: subject })) ?? field.label,
          })),
        figures: shown
          .filter(({ kind }) => kind === "formula")
          .map((each) => ({ label: each.label, value: asText(model.cellOf(model.sheet, each).read(subject, 0)) })),
      };
    });
  }

  review(frame: Frame): Review {
    if (!frame.me.now.hero) return { budgets: [], problems: [] };
    const budgets = this.points.map(({ label, spent, of }) => ({
      label,
      of: of(frame),
      left: of(frame) - spent(frame),
    }));
    const problems = [
      ...budgets
        .filter(({ left }) => left < 0)
        .map(({ label, left, of }) => `${label}: ${-left} too many. You have ${of} to spend.`),
      ...this.refusals.filter(({ value }) => value(frame)).map(({ label }) => label(frame)),
    ];
    return { budgets, problems };
  }

  /** Sets values in the sheet and in each of its rows. Limits are those of the sheet as given. */
  private mapRecords(
    given: Sheet,
    options: Choices,
    values: (shape: Shape, record: Sheet, limit: (track: Input) => number, row: number) => [string, Json][],
  ): Sheet {
    const { model } = this;
    const lists = this.fields.filter((field) => field.kind === "list");
    const whole: Sheet = { ...Object.fromEntries(lists.map(({ key, initial }) => [key, initial])), ...given };
    const subject = subjectOf(whole, options);
    const mapped = (shape: Shape, record: Sheet, row: number): Sheet => {
      const limit = (track: Input): number => model.limitOf(shape, track).read(subject, row) as number;
      return { ...record, ...Object.fromEntries(values(shape, record, limit, row)) };
    };
    const rows = [...model.lists].map(([key, shape]) => [
      key,
      (whole[key] as readonly Sheet[]).map((row, i) => mapped(shape, row, i)),
    ]);
    return { ...mapped(model.sheet, whole, 0), ...Object.fromEntries(rows) };
  }

  private faultIn(shape: Shape, record: unknown): string | undefined {
    if (!isObject(record)) return "Expected named values.";
    for (const [key, value] of Object.entries(record)) {
      const fault = isPutBy(key) ? undefined : this.faultInValue(shape, key, value as Json);
      if (fault) return fault;
    }
    return undefined;
  }

  private faultInValue(shape: Shape, key: string, value: Json): string | undefined {
    const input = shape.inputs.find((each) => each.key === key);
    if (input) return misfit(this.model.file, input, value);
    const rows = shape.list ? undefined : this.model.lists.get(key);
    if (!rows)
      return `This game has no field called "${key.slice(0, 64)}" here.${suggestion(
        key,
        shape.inputs.map((each) => each.key),
      )}`;
    if (!Array.isArray(value) || value.length > rows.list.most)
      return `${rows.list.label} must be a list of at most ${rows.list.most}.`;
    return value.map((row) => this.faultIn(rows, row)).find(Boolean);
  }

  /** Each key has its values, the latest first. The first that fits is used, and the others are put by. */
  private adopted(shape: Shape, record: Sheet): Sheet {
    const keys = new Set(Object.keys(record).map((key) => (isPutBy(key) ? key.slice(1) : key)));
    const entries = [...keys].flatMap((key): [string, Json][] => {
      const rows = shape.list ? undefined : this.model.lists.get(key);
      const earlier = record[PUT_BY + key];
      const initial = rows ? [] : shape.inputs.find((each) => each.key === key)?.field.initial;
      const present = Object.hasOwn(record, key) ? [record[key]] : [];
      const kept: readonly Json[] = Array.isArray(earlier) ? earlier : [];
      // A value that nobody has touched gives way to one that was put by.
      const values = (equal(present[0], initial) ? [...kept, ...present] : [...present, ...kept]).map((value) =>
        rows && Array.isArray(value) && value.every(isObject)
          ? value.map((row) => this.adopted(rows, row as Sheet))
          : value,
      );
      const fitting = values.findIndex((value) => !this.faultInValue(shape, key, value));
      const others = values.filter((value, i) => i !== fitting && (fitting < 0 || !equal(value, initial)));
      return [
        ...(fitting < 0 ? [] : [[key, values[fitting]]]),
        ...(others.length > 0 ? [[PUT_BY + key, others]] : []),
      ] as [string, Json][];
    });
    return Object.fromEntries(entries);
  }
}

function subjectOf(sheet: Sheet, options: Choices): Subject {
  return { sheet, options, hero: true, conditions: [], size: 1, flying: false, known: new Map() };
}

function listField({ list, inputs }: ListShape): ListField {
  const { key, label, noun, most, data } = list;
  const row = inputs.filter((input) => !input.data.hidden).map(({ field }) => field);
  const initial = Array.from({ length: Math.min(most, Number(data.start) || 0) }, () => initialsOf(row));
  return {
    kind: "list",
    key,
    label,
    noun,
    row,
    initial,
    least: 0,
    most,
    hint: data.hint,
    gmOnly: data.gm,
    build: data.build,
  };
}
