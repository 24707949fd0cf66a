import "./game.css";
import { createRef, type ReactNode, type Ref } from "react";
import { rulesOf } from "../../client/game/acting";
import type { TableClient } from "../../client/table-client";
import type { Feature } from "../feature";
import { lazyDialog } from "../kit/overlays/lazy-dialog";
import { WhenOpen } from "../kit/overlays/WhenOpen";
import { useTable, useUi } from "../use-client";
import { ActionBar } from "./ActionBar";
import { AttackCard } from "./AttackCard";
import { gameActions } from "./actions";
import { FreshRolls } from "./rolls/FreshRolls";
import { PromptCard } from "./rolls/PromptCard";

const SheetCard = lazyDialog(async () => (await import("./sheet/SheetCard")).SheetCard);
const SheetDialog = lazyDialog(async () => (await import("./sheet/SheetDialog")).SheetDialog);
const NewCharacterDialog = lazyDialog(async () => (await import("./sheet/NewCharacterDialog")).NewCharacterDialog);
const CallCheckDialog = lazyDialog(async () => (await import("./CallCheckDialog")).CallCheckDialog);
const RestDialog = lazyDialog(async () => (await import("./RestDialog")).RestDialog);
const ConditionsCard = lazyDialog(async () => (await import("./effects/Conditions")).ConditionsCard);
const HealthCard = lazyDialog(async () => (await import("./effects/HealthCard")).HealthCard);
const DiceTray = lazyDialog(async () => (await import("./rolls/DiceTray")).DiceTray);

function Overlay({ answer }: { answer: Ref<() => void> }): ReactNode {
  const rules = useTable(rulesOf);
  const sheet = useUi((state) => state.sheet);
  if (!rules) return null;
  // Keyed, so that a half-made sheet of one game is never read by another.
  const game = rules.game.id;
  return (
    <>
      <ActionBar />
      <AttackCard />
      <PromptCard answer={answer} />
      <FreshRolls />
      {sheet && <SheetCard key={game} id={sheet} rules={rules} />}
      <WhenOpen name="edit-sheet">{(id) => <SheetDialog key={game} id={id} rules={rules} />}</WhenOpen>
      <WhenOpen name="new-character">
        <NewCharacterDialog key={game} rules={rules} />
      </WhenOpen>
      <WhenOpen name="call-check">
        <CallCheckDialog key={game} rules={rules} />
      </WhenOpen>
      <WhenOpen name="rest">
        <RestDialog rules={rules} />
      </WhenOpen>
      <WhenOpen name="conditions">
        <ConditionsCard game={rules.game} />
      </WhenOpen>
      <WhenOpen name="health">
        <HealthCard key={game} />
      </WhenOpen>
      <WhenOpen name="dice">
        <DiceTray />
      </WhenOpen>
    </>
  );
}

export function gameFeature(client: TableClient): Feature {
  const answer = createRef<() => void>();
  return { actions: gameActions(client, answer), Overlay: () => <Overlay answer={answer} /> };
}
