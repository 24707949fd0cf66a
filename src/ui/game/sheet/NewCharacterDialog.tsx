import { Dices, Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Rules } from "../../../client/game/acting";
import { addCopy } from "../../../client/library/adding";
import type { ReadyMade } from "../../../rules/game";
import { PARTY } from "../../../tokens/piece";
import { Button } from "../../kit/Button";
import { FileButton } from "../../kit/files";
import { Dialog } from "../../kit/overlays/Dialog";
import { TokenFace } from "../../kit/TokenFace";
import { useTask } from "../../kit/use-task";
import { useClient } from "../../use-client";
import { Identity, type Named } from "./Identity";
import { BuildReview, SheetForm } from "./SheetForm";

export function NewCharacterDialog({ rules: { game, options } }: { rules: Rules }): ReactNode {
  const client = useClient();
  const task = useTask();
  const [model, setModel] = useState<ReadyMade>();
  const [named, setNamed] = useState<Named>({ name: "", look: {} });
  const [sheet, setSheet] = useState(() => game.newSheet(true, options));

  const actor = { id: "new", hero: true, sheet };
  const review = game.review(actor, options);
  const name = named.name.trim();
  const ready = name !== "" && review.problems.length === 0;

  const startFrom = (made: ReadyMade | undefined): void => {
    const ownName = name !== "" && name !== model?.name;
    setModel(made);
    setNamed({ name: ownName ? name : (made?.name ?? ""), look: made ? { icon: made.icon } : {} });
    setSheet(made?.sheet ?? game.newSheet(true, options));
  };
  const create = (rolling: boolean): void =>
    task.run(async () => {
      const reply = await client.run({ type: "create-character", name, look: named.look, sheet });
      const character = reply.ok ? reply.ids?.[0] : undefined;
      if (character === undefined) return;
      if (rolling) await client.run({ type: "roll-sheet", character });
      client.select([character]);
      if (rolling) client.openDialog("edit-sheet", character);
      else client.closeDialog();
    });

  const bring = (file: File): void => task.run(async () => (await addCopy(client, file)) && client.closeDialog());

  const footer = (
    <>
      <BuildReview {...review} />
      {name === "" && <span className="muted small">Type a name.</span>}
      {review.unrolled && (
        <Button icon={Dices} isDisabled={!ready} isPending={task.busy} onPress={() => create(true)}>
          Create and roll scores
        </Button>
      )}
      <Button variant="primary" isDisabled={!ready} isPending={task.busy} onPress={() => create(false)}>
        Create
      </Button>
    </>
  );
  const heroes = game.readyMade.filter(({ hero }) => hero);
  return (
    <Dialog title={`New ${game.name} character`} size="wide" footer={footer}>
      <fieldset>
        <legend className="eyebrow">Start from</legend>
        <div className="ready-mades">
          {[undefined, ...heroes].map((made) => (
            <Button key={made?.id ?? ""} active={made === model} onPress={() => startFrom(made)}>
              {made && <TokenFace token={{ name: made.name, look: { icon: made.icon }, side: PARTY }} size={36} />}
              <span>
                {made?.name ?? "Scratch"}
                <span className="field-hint">{made?.about ?? "An even spread"}</span>
              </span>
            </Button>
          ))}
          <FileButton icon={Upload} isPending={task.busy} onFiles={([file]) => bring(file)}>
            <span>
              A file
              <span className="field-hint">Exported earlier</span>
            </span>
          </FileButton>
        </div>
      </fieldset>
      <Identity token={{ ...named, side: PARTY }} onChange={(change) => setNamed({ ...named, ...change })} />
      <SheetForm
        sections={game.form(actor, options)}
        gm={false}
        sheet={sheet}
        onChange={(change) => setSheet({ ...sheet, ...game.follow(sheet, change) })}
      />
    </Dialog>
  );
}
