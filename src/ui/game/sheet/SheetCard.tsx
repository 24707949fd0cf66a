import "./sheet-card.css";
import { Pencil, Tags, X } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import type { Rules } from "../../../client/game/acting";
import { defenceOf, type Fact, summaryOf } from "../../../client/game/sheet-summary";
import { actorOf } from "../../../table/game";
import type { Character } from "../../../table/records/play";
import { Button, IconButton } from "../../kit/Button";
import { TokenFace } from "../../kit/TokenFace";
import { useClient, useRecord, useTable } from "../../use-client";
import { NextRollField } from "../rolls/NextRoll";
import { SheetActions, SheetPart } from "./SheetActions";
import { Vitals } from "./Vitals";

function Facts({ facts, className }: { facts: readonly Fact[]; className: string }): ReactNode {
  if (facts.length === 0) return null;
  return (
    <dl className={className}>
      {facts.map(({ label, value }, index) => (
        <div key={index}>
          <dt>{label}</dt> <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function OpenCard({ character, rules }: { character: Character; rules: Rules }): ReactNode {
  const client = useClient();
  const card = useRef<HTMLElement>(null);
  const { id, name } = character;
  const token = useTable(({ tokens }) => tokens.find((each) => each.id === id && client.controls(each)));
  useEffect(() => {
    const opener = document.activeElement;
    card.current?.focus();
    if (client.selected[0]) client.bringIntoView(client.selected[0]);
    return () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    };
  }, [client]);

  const { game, options } = rules;
  const actor = actorOf(character);
  const { tracks, conditions, down } = game.status(actor, options);
  const defence = defenceOf(rules, actor);
  const shown = [defence?.label ?? "", ...game.actions(actor, options).map(({ label }) => label)];
  const editable = client.controls(character);
  const openConditions = (): void => {
    client.select([id]);
    client.openDialog("conditions");
  };
  return (
    <section ref={card} tabIndex={-1} data-covers-map aria-label={`${name}'s sheet`} className="sheet-card floating">
      <div className="sheet-head row">
        <TokenFace token={character} size={32} />
        <h2 className="grow">{name}</h2>
        {token && <IconButton icon={Tags} label="Change conditions" onPress={openConditions} />}
        {editable && (
          <Button variant="quiet" icon={Pencil} onPress={() => client.openDialog("edit-sheet", id)}>
            Edit
          </Button>
        )}
        <IconButton icon={X} label="Close the sheet" onPress={() => client.ui.setState({ sheet: undefined })} />
      </div>
      <Vitals
        tracks={tracks}
        down={down}
        conditions={[...conditions, ...character.conditions]}
        owner={editable ? id : undefined}
        spelledOut
      >
        {defence && (
          <span className="vital">
            <span className="muted">{defence.label}</span> <b>{defence.value}</b>
          </span>
        )}
      </Vitals>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div key={id} className="sheet-body" tabIndex={0}>
        <SheetActions rules={rules} actor={actor} token={token} />
        {summaryOf(game.form(actor, options), actor.sheet, tracks, shown).map(({ title, tiles, lines }) => (
          <SheetPart key={title} title={title}>
            <Facts facts={tiles} className="sheet-tiles" />
            <Facts facts={lines} className="sheet-lines" />
          </SheetPart>
        ))}
        {client.isGm && <NextRollField character={id} />}
      </div>
    </section>
  );
}

/** A sheet to play from, beside the map. It turns to whichever token is selected next. */
export function SheetCard({ id, rules }: { id: string; rules: Rules }): ReactNode {
  const client = useClient();
  const character = useRecord("characters", id);
  const gone = !character;
  useEffect(() => void (gone && client.ui.setState({ sheet: undefined })), [client, gone]);
  useEffect(
    () =>
      client.ui.subscribe(({ selection, sheet }, before) => {
        const turns = sheet && selection !== before.selection && selection.length === 1;
        if (turns && client.records.get("characters", selection[0])) client.ui.setState({ sheet: selection[0] });
      }),
    [client],
  );
  return character && <OpenCard character={character} rules={rules} />;
}
