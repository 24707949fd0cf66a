import { isRefusal } from "../../refusal";
import { type Choices, type Field, type Section, type Sheet, shownFields } from "../../rules/fields";
import { type ActionSpec, type Actor, type Intent, NO_FOES, type Preview, type Track } from "../../rules/game";
import { signed, totalOf } from "../../rules/rolls";
import type { Rules } from "./acting";

export interface Fact {
  readonly label: string;
  readonly value: string;
}

/** A section of a sheet for reading: only what is set, and nothing that is shown elsewhere on the card. */
export interface Summary {
  readonly title: string;
  /** Short values, each a tile. */
  readonly tiles: readonly Fact[];
  /** Texts, and the rows of lists. */
  readonly lines: readonly Fact[];
}

const DEFENCE = "Defence";
const LONGEST_TILE = 12;
const FACE_TO_FACE = {
  spaces: 1,
  feet: 5,
  cover: 0,
  height: 0,
  ally: false,
  targetFoes: NO_FOES,
  targetHasHadTurn: true,
};

function intentOf({ options }: Rules, actor: Actor, action: string, choices: Choices): Intent {
  return { actor, action, choices, overrides: {}, foes: NO_FOES, inEncounter: false, options };
}

/** An action with no target and nobody near. A refused one has its reason. */
export function previewAlone(rules: Rules, actor: Actor, action: string, choices: Choices = {}): Preview | string {
  const preview = rules.game.preview(intentOf(rules, actor, action, choices));
  return isRefusal(preview) ? preview.message : preview;
}

/** What is rolled, as people say it: "+5", "1d8+1" or "DC 13". */
export function rollText({ dice = "d20", modifiers }: Preview): string {
  const total = totalOf(modifiers);
  if (dice === "") return modifiers.length > 0 ? `${modifiers[0].label} ${total}` : "";
  if (/^1?d20$/.test(dice)) return modifiers.length > 0 ? signed(total) : "";
  return dice + (total === 0 ? "" : signed(total));
}

/** Its effect and reach: "1d8+3 · 60 ft". */
export function effectText({ effect, area, band }: Preview): string {
  const bonus = totalOf(effect?.modifiers ?? []);
  const reach =
    typeof band === "number" ? band > 0 && `${band} ft` : band && (band === "melee" ? band : `${band} range`);
  return [
    effect && effect.label.replace(/^Damage /, "") + (bonus === 0 ? "" : signed(bonus)),
    area ? `${area.feet} ft ${area.shape}` : reach,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** What a plain attack on this character has to beat, unless its sheet has a figure for that. */
export function defenceOf(rules: Rules, actor: Actor): Fact | undefined {
  const { game, options } = rules;
  const own = game
    .form(actor, options)
    .flatMap(({ figures = [] }) => figures)
    .find(({ label }) => label === DEFENCE);
  if (own) return own;
  const foe = { id: "", hero: false, sheet: game.newSheet(false, options) };
  const attack = game.actions(foe, options).find(({ kind }) => kind === "attack");
  const odds = attack && game.odds(intentOf(rules, foe, attack.id, {}), { ...actor, situation: FACE_TO_FACE });
  if (!odds || (odds.defence.length === 0 && !odds.dice)) return undefined;
  const total = totalOf(odds.defence);
  const label = odds.defence.length === 1 && !odds.dice ? odds.defence[0].label : DEFENCE;
  return { label, value: odds.dice ? odds.dice + (total === 0 ? "" : signed(total)) : String(total) };
}

/** The choice that names a check, such as its skill. */
export function subjectOf({ kind, fields: [first] }: ActionSpec): Extract<Field, { kind: "choice" }> | undefined {
  return kind === "check" && first?.kind === "choice" ? first : undefined;
}

function textOf(field: Field, values: Sheet): string {
  const value = values[field.key];
  if (field.kind === "choice") return field.choices.find((choice) => choice.value === value)?.label ?? "";
  return field.kind === "flag" ? (value ? "Yes" : "") : String(value ?? "");
}

/** A row goes by its first field, and lists those that are dice or have been changed. */
function rowFact([first, ...rest]: readonly Field[], row: Sheet): Fact {
  const set = shownFields(rest, row).filter(
    (field) =>
      textOf(field, row) &&
      (row[field.key] !== field.initial || (field.kind === "text" && field.dice) || rest.length <= 2),
  );
  const said = (field: Field): string =>
    field.kind === "flag"
      ? field.label
      : field.kind === "text" && field.long
        ? textOf(field, row)
        : `${field.label}${field.kind === "choice" ? ":" : ""} ${textOf(field, row)}`;
  return { label: first.kind === "number" ? said(first) : textOf(first, row), value: set.map(said).join(" · ") };
}

/** The plain fields of a section that say something. */
function factsOf({ fields, swaps }: Section, sheet: Sheet): Fact[] {
  const plain = fields.filter((field) => field.kind !== "list");
  const allScores = fields.every((field) => field.kind === "number" && field.build);
  const tells = (field: Field): boolean => {
    const value = sheet[field.key];
    // Out of its place in the form, a label that two fields share means nothing.
    if (plain.some((other) => other !== field && other.label === field.label)) return false;
    // Scores that can be swapped have figures of their own, and a nought is news only among scores.
    if (field.kind === "number") return !swaps && (allScores || value !== 0);
    return field.kind === "text" && !field.dice ? value !== field.initial : value !== "none";
  };
  return shownFields(plain, sheet)
    .filter(tells)
    .map((field) => ({ label: field.label, value: textOf(field, sheet) }));
}

/** `shown` holds the labels that the card has above its sections. */
export function summaryOf(
  sections: readonly Section[],
  sheet: Sheet,
  tracks: readonly Track[],
  shown: readonly string[],
): Summary[] {
  const above = new Set([...shown, ...tracks.map(({ label }) => label)]);
  return sections
    .map((section) => {
      const { title, fields, figures = [] } = section;
      const all = [...figures, ...factsOf(section, sheet)].filter(
        ({ label, value }) => value !== "" && !above.has(label),
      );
      const rows = fields.flatMap((field) =>
        field.kind === "list" && field.row.length > 0
          ? (sheet[field.key] as readonly Sheet[]).map((row) => rowFact(field.row, row))
          : [],
      );
      const isTile = (fact: Fact): boolean =>
        fact.value.length <= LONGEST_TILE && all.find(({ label }) => label === fact.label) === fact;
      return { title, tiles: all.filter(isTile), lines: [...all.filter((fact) => !isTile(fact)), ...rows] };
    })
    .filter(({ tiles, lines }) => tiles.length + lines.length > 0);
}
