import type { ReactNode } from "react";
import { useStore } from "zustand";
import { SHOT_WORDS } from "../../client/play/aiming/shots";
import type { Play } from "../../client/play/play";
import { TopBar } from "../kit/overlays/slots";
import { DoorsInReach, PickedDoor } from "./DoorBars";
import { MoveBar } from "./MoveBar";
import { ElsewhereBar, StairsBar } from "./StairsBar";
import "./play.css";

export default function Bars({ play }: { play: Play }): ReactNode {
  return (
    <>
      <ShadingKey play={play} />
      <PickedDoor play={play} />
      <DoorsInReach />
      <ElsewhereBar />
      <StairsBar />
      <MoveBar play={play} />
    </>
  );
}

/** Says what the shading of the spaces within reach means. */
function ShadingKey({ play }: { play: Play }): ReactNode {
  const shading = useStore(play.store, (state) => state.shading);
  if (!shading) return null;
  return (
    <TopBar label="Shading" className="shading-key small">
      <span className={`shade ${shading}`}>{SHOT_WORDS[shading]}</span>
    </TopBar>
  );
}
