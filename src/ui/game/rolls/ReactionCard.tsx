import { type ReactNode, type Ref, useImperativeHandle, useState } from "react";
import { aimOffer, type Plan } from "../../../client/game/acting";
import { isRefusal } from "../../../refusal";
import type { Character } from "../../../table/records/play";
import type { Offer } from "../../../table/verdicts/offers";
import { Button } from "../../kit/Button";
import { BottomBar } from "../../kit/overlays/slots";
import { useTask } from "../../kit/use-task";
import { useClient, useRecord, useTable } from "../../use-client";
import { verbOf } from "../wording";
import { RollCard } from "./RollCard";

interface ReactionCardProps {
  id: string;
  offer: Offer;
  character: Character;
  tools: ReactNode;
  answer: Ref<() => void>;
}

function planFor(action: string): Plan {
  return { action, choices: {}, overrides: {} };
}

/** A reaction on offer. Nobody waits for it: it is taken, passed, or left to lapse. */
export function ReactionCard({ id, offer, character, tools, answer }: ReactionCardProps): ReactNode {
  const client = useClient();
  const task = useTask();
  const { label, target, actions } = offer.reaction;
  const [chosen, setChosen] = useState<Plan>();
  const options = useTable(() =>
    actions.flatMap((action) => {
      const aimed = aimOffer(client, id, offer, planFor(action));
      return aimed && !isRefusal(aimed) ? [aimed] : [];
    }),
  );
  const plan =
    chosen ?? planFor((options.find(({ objection }) => !objection) ?? options.at(0))?.spec.id ?? offer.action);
  const outlook = useTable(() => aimOffer(client, id, offer, plan));
  const foe = useRecord("tokens", target)?.name ?? "a foe now out of sight";
  const player = useRecord("seats", character.seat)?.name;
  const take = (): void => task.run(() => client.run({ type: "act", token: character.id, reaction: id, ...plan }));
  useImperativeHandle(answer, () => (task.busy ? () => {} : take));

  const aimed = isRefusal(outlook) ? undefined : outlook;
  const who = `${character.name} → ${foe}`;
  // A player's own choice shouldn't cover the GM's map.
  if (client.isGm && player && !chosen) {
    return (
      <BottomBar label="Reaction" className="reaction-waiting">
        <span className="grow small">
          <b>{label}</b> · {who}
        </span>
        {tools}
        <Button variant="quiet" onPress={() => setChosen(plan)}>
          Answer for {player}
        </Button>
      </BottomBar>
    );
  }
  return (
    <RollCard
      label="Reaction"
      className="reaction"
      actor={character.id}
      target={target}
      title={label}
      subtitle={aimed && (options.length > 1 || !aimed.spec.offeredOnly) ? `${who}: ${aimed.spec.label}` : who}
      others={
        options.length > 1
          ? () => options.map(({ spec: { id, label } }) => ({ label, run: () => setChosen(planFor(id)) }))
          : undefined
      }
      fields={aimed?.spec.offeredOnly ? [] : (aimed?.spec.fields.filter((field) => client.isGm || !field.gmOnly) ?? [])}
      plan={plan}
      onChange={setChosen}
      preview={aimed?.preview}
      // Odds that rest on a choice which this seat isn't told would be wrong.
      odds={client.isGm || !aimed?.spec.offeredOnly ? aimed?.odds : undefined}
      targets={aimed?.targets}
      hindrance={isRefusal(outlook) ? outlook.message : aimed?.refusal?.message}
      objection={aimed?.objection?.message}
      busy={task.busy}
      verb={aimed ? verbOf(aimed.spec, aimed.preview) : "Use"}
      onRoll={take}
      closeLabel="Pass"
      tools={
        <>
          {tools}
          <Button onPress={() => client.run({ type: "dismiss-prompt", prompt: id })}>Pass</Button>
        </>
      }
    />
  );
}
