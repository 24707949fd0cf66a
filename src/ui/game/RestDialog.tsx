import { type ReactNode, useState } from "react";
import type { Rules } from "../../client/game/acting";
import { actorOf } from "../../table/game";
import { isParty } from "../../tokens/sides";
import { SubmitDialog } from "../kit/overlays/Dialog";
import { useClient, useTable } from "../use-client";
import { Ticks } from "./Ticks";

export function RestDialog({ rules: { game, options } }: { rules: Rules }): ReactNode {
  const client = useClient();
  const [picked, setPicked] = useState<Readonly<Record<string, boolean>>>({});
  const scene = client.scene?.id ?? "";
  const here = useTable(({ records }) =>
    [...records.all("characters").values()].filter(({ id }) => (records.get("tokens", id)?.scene ?? scene) === scene),
  );
  const rows = here
    .map((character) => {
      const { dead } = game.status(actorOf(character), options);
      return { ...character, able: !dead, hint: dead ? "Dead" : undefined, party: isParty(character) };
    })
    .sort((a, b) => Number(b.party) - Number(a.party));
  const resting = rows.filter(({ id, able, party }) => able && (picked[id] ?? party)).map(({ id }) => id);
  const rest = (): unknown => client.run({ type: "pass-time", scene, moment: "rest", resting });
  const tick = (id: string, on: boolean): void => setPicked({ ...picked, [id]: on });

  return (
    <SubmitDialog title="Take a night's rest" verb="Rest" button={{ isDisabled: resting.length === 0 }} submit={rest}>
      <Ticks legend="Who rests" whenEmpty="Nobody is on this scene." rows={rows} ticked={resting} onTick={tick} />
    </SubmitDialog>
  );
}
