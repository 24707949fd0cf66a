import "./game.css";
import { lazy, type ReactNode } from "react";
import { rulesOf } from "../../client/game/acting";
import type { TableClient } from "../../client/table-client";
import type { Feature } from "../feature";
import { WhenOpen } from "../kit/WhenOpen";
import { useClient, useRecords } from "../use-client";
import { ActionBar } from "./ActionBar";
import { AttackCard } from "./AttackCard";
import { gameActions } from "./actions";
import { FreshRolls } from "./FreshRolls";
import { PromptCard } from "./PromptCard";

const SheetDialog = lazy(async () => ({ default: (await import("./SheetDialog")).SheetDialog }));
const NewCharacterDialog = lazy(async () => ({ default: (await import("./NewCharacterDialog")).NewCharacterDialog }));
const CallCheckDialog = lazy(async () => ({ default: (await import("./CallCheckDialog")).CallCheckDialog }));
const DiceTray = lazy(async () => ({ default: (await import("./DiceTray")).DiceTray }));

function Overlay(): ReactNode {
  useRecords("settings");
  const rules = rulesOf(useClient());
  if (!rules) return null;
  // Keyed, so that a half-made sheet of one game is never read by another.
  const game = rules.game.id;
  return (
    <>
      <ActionBar />
      <AttackCard />
      <PromptCard />
      <FreshRolls />
      <WhenOpen name="sheet">{(id) => <SheetDialog key={game} id={id} rules={rules} />}</WhenOpen>
      <WhenOpen name="new-character">
        <NewCharacterDialog key={game} rules={rules} />
      </WhenOpen>
      <WhenOpen name="call-check">
        <CallCheckDialog key={game} rules={rules} />
      </WhenOpen>
      <WhenOpen name="dice">
        <DiceTray />
      </WhenOpen>
    </>
  );
}

export function gameFeature(client: TableClient): Feature {
  return { actions: gameActions(client), Overlay };
}
