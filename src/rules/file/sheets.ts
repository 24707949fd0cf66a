import equal from "fast-deep-equal";
import { isObject } from "../../collections";
import { refuse } from "../../refusal";
import type { Choices, Field, Json, ListField, Section, Sheet } from "../fields";
import { asText, suggestion } from "../formula/terms";
import type { CheckedSheet, Review } from "../game";
import { initialsOf } from "../shape";
import { type Input, misfit } from "./fields";
import { type Frame, frameOf, type Subject } from "./frame";
import type { ListShape, Model, Shape } from "./model";
import type { GameData } from "./schema";

/** Starts the key of a value that the game has no field for just now. No field's name can. */
const PUT_BY = "~";

function isPutBy(key: string): boolean {
  return key.startsWith(PUT_BY);
}

export function putByIn(sheet: Sheet): Sheet {
  return Object.fromEntries(Object.entries(sheet).filter(([key]) => isPutBy(key)));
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

  parse(value: Json): CheckedSheet {
    const fault = this.faultIn(this.model.sheet, value);
    return fault ? refuse("bad-value", fault) : { ok: true, sheet: this.filled(value as Sheet) };
  }

  /** With a value for every field. */
  filled(given: Sheet, options: Choices = {}): Sheet {
    return this.restarted(given, options, ({ key }, record) => !Object.hasOwn(record, key));
  }

  unhurt(sheet: Sheet): Sheet {
    return this.restarted(sheet, {}, ({ kind }) => kind === "track");
  }

  /** A track that was full stays full when its limit changes, and one in a new row starts full. */
  follow(before: Sheet, change: Sheet): Sheet {
    const was = subjectOf(before, {});
    const after = this.restarted({ ...before, ...change }, {}, (input, record, shape, row) => {
      const { key } = input;
      const rowsIn = (sheet: Sheet): readonly Sheet[] => (shape.list ? sheet[shape.list.key] : [sheet]) as Sheet[];
      const shifted = rowsIn(before).length > rowsIn(change)?.length;
      if (shifted || !startsFull(input)) return false;
      const old = rowsIn(before)[row];
      return !old || (old[key] === record[key] && old[key] === this.model.limitOf(shape, input).read(was, row));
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

  /** Gives the chosen fields, of the sheet and its rows, their first values. A full track's is its limit in `given`. */
  private restarted(
    given: Sheet,
    options: Choices,
    isChosen: (input: Input, record: Sheet, shape: Shape, row: number) => boolean,
  ): Sheet {
    const { model } = this;
    const lists = this.fields.filter((field) => field.kind === "list");
    const whole: Sheet = { ...Object.fromEntries(lists.map(({ key, initial }) => [key, initial])), ...given };
    const subject = subjectOf(whole, options);
    const mapped = (shape: Shape, record: Sheet, row: number): Sheet => {
      const start = (input: Input): Json =>
        startsFull(input) ? (model.limitOf(shape, input).read(subject, row) as number) : input.field.initial;
      const chosen = shape.inputs.filter((input) => isChosen(input, record, shape, row));
      return { ...record, ...Object.fromEntries(chosen.map((input) => [input.key, start(input)])) };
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
    const keys = shape.inputs.map((each) => each.key);
    if (!rows) return `This game has no field called "${key.slice(0, 64)}" here.${suggestion(key, keys)}`;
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
  const { hint, gm: gmOnly, build, start } = data;
  const row = inputs.filter((input) => !input.data.hidden).map(({ field }) => field);
  const initial = Array.from({ length: Math.min(most, Number(start) || 0) }, () => initialsOf(row));
  return { kind: "list", key, label, noun, row, initial, least: 0, most, hint, gmOnly, build };
}
