import type { ReactNode } from "react";
import type { Play } from "../../client/play/play";
import { DoorsInReach, PickedDoor } from "./DoorBars";
import { MoveBar } from "./MoveBar";
import { ShadingKey } from "./ShadingKey";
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
