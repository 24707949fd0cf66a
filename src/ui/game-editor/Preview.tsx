import { type ReactNode, useState } from "react";
import type { Choices, Sheet } from "../../rules/fields";
import type { Game } from "../../rules/game";
import type { Modifier } from "../../rules/report";
import { signed } from "../../rules/rolls";
import { Fields } from "../game/Fields";
import { BuildReview, SheetForm } from "../game/sheet/SheetForm";
import { percent } from "../game/wording";
import { binder, Select } from "../kit/forms/fields";
import { NumberField } from "../kit/forms/NumberField";
import { Notice } from "../kit/Notice";
import { type Fighter, fightersOf, type Tried, tryAction } from "./trial";

function Rows({ label, dice, rows }: { label: string; dice?: string; rows: readonly Modifier[] }): ReactNode {
  if (!dice && rows.length === 0) return null;
  return (
    <div>
      <dt className="muted">{label}</dt>
      <dd className="row wrap">
        {dice && <b>{dice}</b>}
        {rows.map(({ id, label, value }) => (
          <span key={id} className={value < 0 ? "tag bad" : "tag"}>
            {signed(value)} {label}
          </span>
        ))}
      </dd>
    </div>
  );
}

function Verdict({ preview, odds, expected }: Tried): ReactNode {
  const { band, modifiers, effect, notes = [] } = preview;
  const facts = [
    band !== undefined && `Range: ${typeof band === "number" ? `${band} feet` : band}`,
    expected?.harm && `${expected.harm.toFixed(2)} harm on average`,
    expected?.healing && `${expected.healing.toFixed(2)} healing on average`,
  ];
  return (
    <div className="card row wrap trial-verdict" role="status" aria-label="Trial">
      <dl className="stack grow">
        <Rows label="Roll" dice={preview.dice ?? (modifiers.length > 0 ? "d20" : "")} rows={modifiers} />
        {odds && <Rows label="Against" dice={odds.dice} rows={odds.defence} />}
        {effect && <Rows label="Amount" dice={effect.label} rows={effect.modifiers} />}
      </dl>
      {odds && <b className="trial-chance">{percent(odds.chance)}</b>}
      <p className="muted small">{[...notes, ...facts].filter(Boolean).join(" · ")}</p>
    </div>
  );
}

const named = (fighters: readonly Fighter[]): { value: string; label: string }[] =>
  fighters.map(({ id, name }) => ({ value: id, label: name }));

interface TrialProps {
  game: Game;
  options: Choices;
  fighters: readonly Fighter[];
  actor: Fighter;
  /** The control that chooses the actor. */
  children: ReactNode;
}

function Trial({ game, options, fighters, actor, children }: TrialProps): ReactNode {
  const [wanted, setWanted] = useState({ action: "", target: "", spaces: 1, cover: 0, choices: {} as Choices });
  const want = (change: Partial<typeof wanted>): void => setWanted({ ...wanted, ...change });
  const field = binder(wanted, want);
  const actions = game.actions(actor, options);
  const spec = actions.find(({ id }) => id === wanted.action) ?? actions.find(({ kind }) => kind === "attack");
  const { id: action, fields } = spec ?? actions[0];
  const target =
    fighters.find(({ id }) => id === wanted.target) ?? fighters.find(({ hero }) => hero !== actor.hero) ?? actor;
  const choices = Object.fromEntries(fields.map(({ key, initial }) => [key, wanted.choices[key] ?? initial]));
  const tried = tryAction(game, { ...wanted, actor, target, action, choices, options });
  return (
    <section className="stack" aria-label="Trial attack">
      <div className="trial-choices">
        {children}
        <Select
          label="Action"
          options={actions.map(({ id, label }) => ({ value: id, label }))}
          value={action}
          onChange={(action) => want({ action, choices: {} })}
        />
        <Select label="Target" options={named(fighters)} value={target.id} onChange={(target) => want({ target })} />
      </div>
      {tried.ok ? <Verdict {...tried} /> : <Notice tone="warn">{tried.message}</Notice>}
      <div className="trial-choices">
        <NumberField label="Spaces away" min={1} max={200} {...field("spaces")} />
        <NumberField label="Cover" min={0} max={20} {...field("cover")} />
      </div>
      <Fields fields={fields} values={choices} onChange={(choices) => want({ choices })} />
    </section>
  );
}

/** A trial attack over a live sheet. What is typed here is never saved. */
export function Preview({ game, options }: { game: Game; options: Choices }): ReactNode {
  const [edits, setEdits] = useState<Record<string, Sheet>>({});
  const [chosen, setChosen] = useState("");
  const fighters = fightersOf(game, options, edits);
  const actor = fighters.find(({ id }) => id === chosen) ?? fighters[0];
  const edit = (change: Sheet): void =>
    setEdits({ ...edits, [actor.id]: { ...edits[actor.id], ...game.follow(actor.sheet, change) } });
  return (
    <>
      <Trial {...{ game, options, fighters, actor }}>
        <Select label="Character" options={named(fighters)} value={actor.id} onChange={setChosen} />
      </Trial>
      <section className="stack" aria-label="Trial sheet">
        <h3>{actor.name}</h3>
        <BuildReview {...game.review(actor, options)} />
        <SheetForm gm sections={game.form(actor, options)} sheet={actor.sheet} onChange={edit} />
      </section>
    </>
  );
}
