import { ChevronRight } from "lucide-react";
import { type ReactNode, type Ref, useImperativeHandle, useState } from "react";
import { type Plan, previewCheck, rulesOf } from "../../../client/game/acting";
import { isRefusal } from "../../../refusal";
import type { Character, Prompt } from "../../../table/records/play";
import { isOffer } from "../../../table/verdicts/offers";
import { Button } from "../../kit/Button";
import { useTask } from "../../kit/use-task";
import { useClient, useTable } from "../../use-client";
import { termsOf } from "../wording";
import { ReactionCard } from "./ReactionCard";
import { RollCard } from "./RollCard";

interface Waiting {
  id: string;
  prompt: Prompt;
  character: Character;
}

interface Answering {
  /** Is given the way to roll the check that is shown, for its key. */
  answer: Ref<() => void>;
}

function CalledCheck({ id, prompt, character, tools, answer }: Waiting & Answering & { tools: ReactNode }): ReactNode {
  const client = useClient();
  const task = useTask();
  const [plan, setPlan] = useState<Plan>({ action: prompt.action, choices: prompt.choices, overrides: {} });
  const rules = useTable(rulesOf);
  const spec = rules?.game.checks(rules.options).find((check) => check.id === prompt.action);
  const { choices, overrides, d20 } = plan;
  const roll = (): void => task.run(() => client.run({ type: "answer-prompt", prompt: id, choices, overrides, d20 }));
  useImperativeHandle(answer, () => (task.busy ? () => {} : roll));
  const changed = { choices, overrides: { ...prompt.overrides, ...overrides } };
  const outlook = useTable(() => rules && spec && previewCheck(client, rules, character, { ...plan, ...changed }));
  const player = useTable(({ records }) => records.get("seats", character.seat ?? "")?.name ?? character.name);
  if (!rules || !spec || !outlook) return null;

  const { preview, odds } = outlook;
  const refused = isRefusal(preview);
  return (
    <RollCard
      label="Called check"
      actor={character.id}
      title={client.isGm ? `Waiting for ${player}: ${spec.label}` : `The GM asks ${character.name}: ${spec.label}`}
      subtitle={termsOf(spec.fields, choices)}
      fields={spec.fields.filter((field) => client.isGm || field.rollerChooses)}
      plan={plan}
      onChange={setPlan}
      preview={refused ? undefined : preview}
      odds={odds}
      hindrance={refused ? preview.message : undefined}
      busy={task.busy}
      verb={client.isGm ? `Roll for ${character.name}` : "Roll"}
      onRoll={roll}
      handOver={
        client.isGm ? { player, run: () => client.run({ type: "adjust-prompt", prompt: id, ...changed }) } : undefined
      }
      closeLabel="Dismiss"
      onClose={client.isGm || refused ? () => client.run({ type: "dismiss-prompt", prompt: id }) : undefined}
      tools={tools}
    />
  );
}

/** The checks and reactions that wait for this person, one at a time. The GM sees everyone's, their own first. */
export function PromptCard({ answer }: Answering): ReactNode {
  const client = useClient();
  const [skipped, setSkipped] = useState(0);
  const waiting = useTable(({ records }) =>
    [...records.all("prompts")].flatMap(([id, prompt]): Waiting[] => {
      const character = records.get("characters", prompt.character);
      return character && client.controls(character) ? [{ id, prompt, character }] : [];
    }),
  ).toSorted((a, b) => Number(a.character.seat !== undefined) - Number(b.character.seat !== undefined));
  if (waiting.length === 0) return null;

  const index = skipped % waiting.length;
  const next = waiting.length > 1 && (
    <Button
      variant="quiet"
      aria-label={`${index + 1} of ${waiting.length}: show the next`}
      onPress={() => setSkipped(index + 1)}
    >
      {index + 1} of {waiting.length} <ChevronRight size={15} />
    </Button>
  );
  const { id, prompt, character } = waiting[index];
  if (isOffer(prompt))
    return <ReactionCard key={id} id={id} offer={prompt} character={character} tools={next} answer={answer} />;
  // A change by the GM starts the card afresh.
  const key = JSON.stringify([id, prompt]);
  return <CalledCheck key={key} {...waiting[index]} tools={next} answer={answer} />;
}
