import { Dices, Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Rules } from "../../../client/game/acting";
import type { Sheet } from "../../../rules/fields";
import { actorOf } from "../../../table/game";
import type { Character } from "../../../table/records/play";
import { isBuildFixed } from "../../../table/verdicts/knowledge";
import { Button } from "../../kit/Button";
import { Confirm, Dialog } from "../../kit/overlays/Dialog";
import { useClose, useDialog } from "../../kit/overlays/slots";
import { useTask } from "../../kit/use-task";
import { exportBundle } from "../../library/saving";
import { useClient, useRecord, useTable } from "../../use-client";
import { Identity, type Named } from "./Identity";
import { BuildReview, SheetForm } from "./SheetForm";

function OpenSheet({ character, rules: { game, options } }: { character: Character; rules: Rules }): ReactNode {
  const client = useClient();
  const task = useTask();
  // Only what was changed is kept, so that a wound taken while the sheet is open stays.
  const [edits, setEdits] = useState<Sheet>({});
  const [naming, setNaming] = useState<Partial<Named>>({});
  const [question, ask] = useDialog();
  const close = useClose();

  const { id } = character;
  const editable = client.controls(character);
  const buildFixed = useTable(({ isGm, records }) => editable && !isGm && isBuildFixed(records, id));
  const parsed = game.parseSheet({ ...character.sheet, ...edits });
  const actor = { ...actorOf(character), sheet: parsed.ok ? parsed.sheet : character.sheet };
  const review = game.review(actor, options);
  const edited = Object.keys(edits).length > 0;
  const changed = edited || Object.keys(naming).length > 0;
  const nameless = naming.name?.trim() === "";
  const accepted = client.isGm ? parsed : game.acceptEdit(character.sheet, actor.sheet, options, buildFixed);
  const savable = !nameless && parsed.ok && accepted.ok;
  // A player is told only what stops the save, not what the GM has allowed.
  const problems = accepted.ok ? (client.isGm ? review.problems : []) : [accepted.message];

  const discarding = (
    <Confirm title="Discard your changes?" verb="Discard" submit={close}>
      This sheet can't be saved as it is.
    </Confirm>
  );
  const rolling = (
    <Confirm title="Roll the scores?" verb="Roll" submit={() => client.run({ type: "roll-sheet", character: id })}>
      The rolls replace {character.name}'s scores. You may then swap them.
    </Confirm>
  );
  const save = (): void =>
    task.run(async () => {
      const patch = { ...naming, ...(edited && { sheet: actor.sheet }) };
      if ((await client.run({ type: "edit-characters", characters: [id], patch })).ok) close();
    });
  const leave = (): void => {
    if (!changed || task.busy) close();
    else if (savable) save();
    else ask(discarding);
  };

  if (!editable) return null;
  const footer = (
    <>
      <BuildReview {...review} problems={[...(nameless ? ["Type a name."] : []), ...problems]} />
      {game.rollSheet && actor.hero && !buildFixed && (review.unrolled || client.isGm) && (
        <Button icon={Dices} isDisabled={edited} onPress={() => ask(rolling)}>
          Roll scores
        </Button>
      )}
      {!changed && (
        <Button icon={Download} onPress={() => exportBundle(client, { from: "characters", id }, character.name)}>
          Export
        </Button>
      )}
      <Button onPress={close}>Cancel</Button>
      <Button variant="primary" isDisabled={changed && !savable} isPending={task.busy} onPress={leave}>
        Save
      </Button>
    </>
  );
  return (
    <Dialog title={`Edit ${character.name}`} size="wide" footer={footer} onClose={leave}>
      <Identity token={{ ...character, ...naming }} onChange={(change) => setNaming({ ...naming, ...change })} />
      {buildFixed && (
        <p className="muted">
          Scores, skills, class and level are fixed until the encounter ends. Gear can still change.
        </p>
      )}
      <SheetForm
        sections={game.form(actor, options)}
        gm={client.isGm}
        buildFixed={buildFixed}
        sheet={actor.sheet}
        onChange={(change) => setEdits({ ...edits, ...game.follow(actor.sheet, change) })}
      />
      {question}
    </Dialog>
  );
}

export function SheetDialog({ subject, rules }: { subject?: string; rules: Rules }): ReactNode {
  const character = useRecord("characters", subject);
  return character && <OpenSheet character={character} rules={rules} />;
}
