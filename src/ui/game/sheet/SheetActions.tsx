import { type ReactNode, useState } from "react";
import { chooseAction, type Rules, takeAction } from "../../../client/game/acting";
import { effectText, previewAlone, rollText, subjectOf } from "../../../client/game/sheet-summary";
import type { Choices } from "../../../rules/fields";
import type { ActionSpec, Actor } from "../../../rules/game";
import type { TokenView } from "../../../table/view/records";
import { Button } from "../../kit/Button";
import { PHONE } from "../../kit/device";
import { useClient, useTable } from "../../use-client";
import { Fields } from "../Fields";

interface PlayProps {
  rules: Rules;
  actor: Actor;
  /** Absent, the actions can only be read. */
  token?: TokenView;
}

export function SheetPart({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="sheet-part" aria-label={title}>
      <h3 className="eyebrow">{title}</h3>
      {children}
    </section>
  );
}

/** Readies an action of the token's or, with `atOnce`, takes it. */
function usePlay(token: TokenView | undefined): (spec: ActionSpec, choices?: Choices, atOnce?: boolean) => void {
  const client = useClient();
  return (spec, choices, atOnce) => {
    if (!token) return;
    const { selection } = client.ui.getState();
    if (selection.length !== 1 || selection[0] !== token.id) client.select([token.id]);
    chooseAction(client, spec, choices);
    if (atOnce) void takeAction(client);
    else if (PHONE.matches) client.ui.setState({ sheet: undefined });
  };
}

/** A button for each thing that a check can be of, under the terms that they share. */
function Checks({ rules, actor, token, spec }: PlayProps & { spec: ActionSpec }): ReactNode {
  const play = usePlay(token);
  const [terms, setTerms] = useState<Choices>({});
  const inEncounter = useTable(({ records }) => records.all("encounters").has(token?.scene ?? ""));
  const subject = subjectOf(spec);
  if (!subject) return null;
  const shared = spec.fields.filter((field) => field !== subject && !field.gmOnly && field.kind !== "flag");
  return (
    <SheetPart title={spec.label}>
      {token && <Fields fields={shared} values={terms} onChange={setTerms} />}
      <div className="sheet-checks">
        {subject.choices.map(({ value, label }) => {
          const choices = { ...terms, [subject.key]: value };
          const preview = previewAlone(rules, actor, spec.id, choices);
          const refused = typeof preview === "string";
          // One that would spend part of a turn is shown first.
          const free = !refused && preview.band === undefined && !(inEncounter && Object.keys(preview.cost).length > 0);
          return (
            <Button
              key={value}
              variant="quiet"
              title={refused ? preview : undefined}
              isDisabled={!token || refused}
              onPress={() => play(spec, choices, free)}
            >
              <span>{label}</span> <b>{refused ? "" : rollText(preview)}</b>
            </Button>
          );
        })}
      </div>
    </SheetPart>
  );
}

/** A sheet's attacks, checks and other actions, each a button. */
export function SheetActions(props: PlayProps): ReactNode {
  const { rules, actor, token } = props;
  const play = usePlay(token);
  const specs = rules.game.actions(actor, rules.options).filter((spec) => !spec.gmOnly && !spec.offeredOnly);
  const attacks = specs.filter(({ kind }) => kind === "attack");
  const others = specs.filter((spec) => spec.kind !== "attack" && !subjectOf(spec) && token);
  return (
    <>
      {attacks.length > 0 && (
        <SheetPart title="Attack with">
          {attacks.map((spec) => {
            const preview = previewAlone(rules, actor, spec.id);
            const refused = typeof preview === "string";
            return (
              <Button
                key={spec.id}
                className="sheet-attack"
                isDisabled={!token || token.down}
                onPress={() => play(spec)}
              >
                <span className="grow">
                  {spec.label} <span className="field-hint">{refused ? preview : effectText(preview)}</span>
                </span>{" "}
                <b>{refused ? "" : rollText(preview)}</b>
              </Button>
            );
          })}
        </SheetPart>
      )}
      {specs.map((spec) => (
        <Checks key={spec.id} {...props} spec={spec} />
      ))}
      {others.length > 0 && (
        <SheetPart title="Other actions">
          <div className="sheet-others">
            {others.map((spec) => (
              <Button key={spec.id} onPress={() => play(spec)}>
                {spec.label}
              </Button>
            ))}
          </div>
        </SheetPart>
      )}
    </>
  );
}
