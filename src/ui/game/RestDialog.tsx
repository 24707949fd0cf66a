import { type ReactNode, useState } from "react";
import type { Rules } from "../../client/game/acting";
import { actorOf } from "../../table/game";
import { isParty } from "../../tokens/sides";
import { Button } from "../kit/Button";
import { Checkbox } from "../kit/forms/fields";
import { Dialog } from "../kit/overlays/Dialog";
import { useTask } from "../kit/use-task";
import { useClient, useTable } from "../use-client";

export function RestDialog({ rules: { game, options } }: { rules: Rules }): ReactNode {
  const client = useClient();
  const task = useTask();
  const [picked, setPicked] = useState<Readonly<Record<string, boolean>>>({});
  const scene = client.scene?.id ?? "";
  const here = useTable(({ records }) =>
    [...records.all("characters").values()].filter(({ id }) => (records.get("tokens", id)?.scene ?? scene) === scene),
  );
  const rows = here
    .map((character) => ({
      ...character,
      dead: game.status(actorOf(character), options).dead,
      party: isParty(character),
    }))
    .sort((a, b) => Number(b.party) - Number(a.party));
  const resting = rows.filter(({ id, dead, party }) => !dead && (picked[id] ?? party)).map(({ id }) => id);
  const rest = async (): Promise<void> => {
    if ((await client.run({ type: "pass-time", scene, moment: "rest", resting })).ok) client.closeDialog();
  };

  const footer = (
    <Button variant="primary" isDisabled={resting.length === 0} isPending={task.busy} onPress={() => task.run(rest)}>
      Rest
    </Button>
  );
  return (
    <Dialog title="Take a night's rest" footer={footer} onClose={() => client.closeDialog()}>
      <fieldset>
        <legend className="eyebrow">Who rests</legend>
        {rows.length === 0 && <p className="muted">Nobody is on this scene.</p>}
        <div className="columns">
          {rows.map(({ id, name, dead }) => (
            <Checkbox
              key={id}
              label={name}
              hint={dead ? "Dead" : undefined}
              isDisabled={dead}
              value={resting.includes(id)}
              onChange={(on) => setPicked({ ...picked, [id]: on })}
            />
          ))}
        </div>
      </fieldset>
    </Dialog>
  );
}
