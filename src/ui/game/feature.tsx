import "./game.css";
import { type ComponentType, createRef, type ReactNode, type Ref } from "react";
import { type Rules, rulesOf } from "../../client/game/acting";
import type { TableClient } from "../../client/table-client";
import type { Feature, FeatureDialog } from "../feature";
import { lazyDialog } from "../kit/overlays/lazy-dialog";
import { useTable, useUi } from "../use-client";
import { ActionBar } from "./ActionBar";
import { AttackCard } from "./AttackCard";
import { gameActions } from "./actions";
import { FreshRolls } from "./rolls/FreshRolls";
import { PromptCard } from "./rolls/PromptCard";

const SheetCard = lazyDialog(async () => (await import("./sheet/SheetCard")).SheetCard);

/** Keyed by the game, so that a half-made sheet of one game is never read by another. */
function gameDialog(load: () => Promise<ComponentType<{ rules: Rules; subject?: string }>>): FeatureDialog {
  const Body = lazyDialog(load);
  return function GameDialog({ subject }): ReactNode {
    const rules = useTable(rulesOf);
    return rules && <Body key={rules.game.id} rules={rules} subject={subject} />;
  };
}

const dialogs = {
  "edit-sheet": gameDialog(async () => (await import("./sheet/SheetDialog")).SheetDialog),
  "new-character": gameDialog(async () => (await import("./sheet/NewCharacterDialog")).NewCharacterDialog),
  "call-check": gameDialog(async () => (await import("./CallCheckDialog")).CallCheckDialog),
  rest: gameDialog(async () => (await import("./RestDialog")).RestDialog),
  conditions: gameDialog(async () => (await import("./effects/Conditions")).ConditionsCard),
  health: gameDialog(async () => (await import("./effects/HealthCard")).HealthCard),
  dice: lazyDialog(async () => (await import("./rolls/DiceTray")).DiceTray),
};

function Overlay({ answer }: { answer: Ref<() => void> }): ReactNode {
  const rules = useTable(rulesOf);
  const sheet = useUi((state) => state.sheet);
  if (!rules) return null;
  return (
    <>
      <ActionBar />
      <AttackCard />
      <PromptCard answer={answer} />
      <FreshRolls />
      {sheet && <SheetCard key={rules.game.id} id={sheet} rules={rules} />}
    </>
  );
}

export function gameFeature(client: TableClient): Feature {
  const answer = createRef<() => void>();
  return { actions: gameActions(client, answer), dialogs, Overlay: () => <Overlay answer={answer} /> };
}
